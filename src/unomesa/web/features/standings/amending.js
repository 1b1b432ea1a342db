// The host puts a past match right: its date, or a round of its scorepad.

import { api } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { useLoaded } from "../loading.js";
import { dayField, submitted } from "./past-scores.js";

/** @import { Session } from "../../session/session.js" */
/** @import { LeagueMatch, PadRound, PastPad } from "../../session/wire.js" */

/** @param {Session} session @param {LeagueMatch} match @param {() => unknown} changed */
export function openDate(session, { number: match, day }, changed) {
  openSheet((close) => {
    /** @param {FormData} fields */
    async function save(fields) {
      await session.send({ type: "date", match, day: `${fields.get("day")}` });
      close();
      changed();
    }
    const body = html`
      <form class="stack" onSubmit=${submitted(save)}>
        ${dayField(day ?? "")}<button class="button primary">${t("pages.save")}</button>
      </form>`;
    return { title: t("kept.league.date"), kind: "standings", body };
  }, true);
}

/** @param {Session} session @param {LeagueMatch} match @param {() => unknown} changed */
export function openPad(session, { number: match }, changed) {
  const [route, token] = [`/tables/${session.code}/league/pad`, session.can("strike")?.token];
  openSheet((close) => {
    /** @type {() => Promise<PastPad>} */
    const load = () => api(`${route}?match=${match}`, { token });
    const { value: pad, instead } = useLoaded(load);
    /** @param {PastPad} pad @param {PadRound} sheet @param {number} round */
    function form({ people }, sheet, round) {
      const nameOf = (/** @type {number} */ player) =>
        people.find((one) => one.player === player)?.name;
      /** @param {FormData} fields */
      async function save(fields) {
        const winner = Number(fields.get("winner"));
        const hands = sheet.players
          .filter((player) => player !== winner)
          .map((player) => handOf(sheet, player, Number(fields.get(`${player}`))));
        // Until the rematch its pad is on the table, where a correction may set it going again.
        if (match === session.state.match)
          await session.send({ type: "score", round, winner, hands });
        else await api(route, { body: { match, round, winner, hands }, token });
        close();
        changed();
      }
      const options = sheet.players.map(
        (player) =>
          html`<option value=${player} selected=${player === sheet.winner}>${nameOf(player)}</option>`,
      );
      const hands = sheet.players.map(
        (player) => html`
          <label class="field">
            <bdi>${nameOf(player)}</bdi>
            <input name=${player} type="number" inputmode="numeric" min="0" max="9999"
              defaultValue=${sheet.hands.find((hand) => hand.player === player)?.worth ?? 0} />
          </label>`,
      );
      return html`
        <details class="disclosure">
          <summary>${t("kept.league.round", { round, name: nameOf(sheet.winner) ?? "" })}</summary>
          <form class="stack" onSubmit=${submitted(save)}>
            <label class="field">${t("kept.league.went_out")}<select name="winner">${options}</select></label>
            <p class="soft">${t("kept.league.hands")}</p>${hands}
            <button class="button primary">${t("pages.save")}</button>
          </form>
        </details>`;
    }
    const body = pad ? pad.rounds.map((sheet, place) => form(pad, sheet, place + 1)) : instead;
    return { title: t("kept.league.correct"), kind: "standings", body };
  }, true);
}

/** A hand whose total has not changed keeps its cards. @param {PadRound} sheet @param {number} player @param {number} total */
function handOf({ hands }, player, total) {
  const { worth, ...hand } = hands.find((one) => one.player === player) ?? { player, worth: 0 };
  return worth === total ? hand : { player, total };
}
