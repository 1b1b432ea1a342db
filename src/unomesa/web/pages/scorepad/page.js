// The scorepad, for a game with real cards: the scores so far, and a tap on whoever has won.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { openArgument, ruleSetAt } from "../../features/rules/rulings.js";
import { t, teamLetter } from "../../session/i18n.js";
import { button, once } from "../../ui/controls.js";
import { classes, html, useLayoutEffect } from "../../ui/html.js";
import { roundName, topBar } from "../frame.js";
import { openInvite } from "../inviting/invite.js";
import { clearRound, handsOwed, openNextRound } from "./entry.js";
import { dealerPicker, openPlayers } from "./players.js";
import { loadPad, rounds } from "./rounds.js";
import { Setup } from "./setup.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Pad, Seated } from "../../session/wire.js" */

export const loadScorepad = () => loadPad().then(() => scorepad);

/** @param {Session} session */
function scorepad(session) {
  const { pad } = session.state;
  return pad
    ? html`<${Scores} session=${session} pad=${pad} />`
    : html`<${Setup} session=${session} />`;
}

/** @param {{session: Session, pad: Pad}} props */
function Scores({ session, pad }) {
  const { seats, rules, prompt, last_round } = session.state;
  useLayoutEffect(() => void ruleSetAt(session).catch(() => null), []); // so that the keys are ready
  const round = pad.rounds.length + (pad.full ? 0 : 1);
  const details = [
    roundName(round, rules),
    rules.target && t(`scores.goal_${rules.scoring}`, { target: Number(rules.target) }),
    last_round && t("pad.last_round"),
  ];
  const begun = pad.winner !== null || pad.hands.length > 0;
  const chooseDealer = (/** @type {number | null} */ player) =>
    player !== null && session.send({ type: "first_dealer", player });
  const kind = "tile";
  const tools = html`
    <div class="tiles">
      ${button(t("argument.title"), () => openArgument(session), { icon: "help", kind })}
      ${button(t("pages.players"), () => openPlayers(session), { icon: "people", kind })}
      ${button(t("pad.follow"), () => openInvite(session), { icon: "link", kind })}
    </div>`;
  return html`
    <div class=${classes("page pad", seats.length > 6 && "crowded")}>
      ${topBar(session, "p")}
      <div class="columns">
        <div class="stack">
          <header>
            <p class="soft">${details.filter(Boolean).join(" · ")}</p>
            <h1>${prompt}</h1>
          </header>
          <ol class="pad-players">${seats.map((seat) => line(session, pad, seat))}</ol>
          ${session.can("first_dealer") && dealerPicker(seats, pad.dealer, chooseDealer)}
          ${begun && session.can("enter") && button(t("pad.clear"), () => clearRound(session, pad), { icon: "close", kind: "quiet small" })}
        </div>
        <div class="stack">${!session.tv && tools}${rounds(session)}</div>
      </div>
      ${!session.tv && html`<footer class="next-step">${nextStep(session, pad)}</footer>`}
    </div>`;
}

/** @param {Session} session @param {Pad} pad @param {Seated} seat */
function line(session, pad, seat) {
  const { player, name, score, team, out } = seat;
  const last = pad.rounds[pad.rounds.length - 1];
  const gained = last?.gained?.[last.players.indexOf(player)];
  const held = pad.hands.find((hand) => hand.player === player);
  const won = pad.winner === player;
  const notes = [
    team !== null && t("pages.team", { team: teamLetter(team) }),
    out && t("pages.role.out"),
    player === pad.dealer && t("pad.deals"),
    won ? t("pad.went_out") : held && t("pad.holds", { count: held.worth }),
  ];
  const inside = html`
    ${avatar({ ...seat, mood: won ? "happy" : "calm" })}
    <span class="caption">
      <b><bdi>${name}</bdi></b><span class="soft">${notes.filter(Boolean).join(" · ")}</span>
    </span>
    ${won && icon("star")}${Boolean(gained) && html`<span class="chip gold">+${gained}</span>`}
    <strong>${score}</strong>`;
  const { target } = session.state.rules;
  const looks = {
    class: classes("pad-player", won && "won", out && "out"),
    style: { "--progress": target ? Math.min(1, score / Number(target)) : 0 },
  };
  const label = html`<span class="sr-only">${t("pad.won_label", { name })}</span>`;
  return html`
    <li key=${player}>
      ${
        session.can("enter") && !out
          ? html`<button ...${looks} onClick=${once(() => openNextRound(session, player))}>${label}${inside}</button>`
          : html`<div ...${looks}>${inside}</div>`
      }
    </li>`;
}

/** @param {Session} session @param {Pad} pad */
function nextStep(session, { winner, full }) {
  const { you, seats } = session.state;
  const kind = "primary big";
  if (full) {
    const crown = () => session.send({ type: "crown" });
    return session.can("crown") && button(t("pages.finish.crown"), crown, { icon: "crown", kind });
  }
  if (!session.can("enter")) {
    const sit = () => session.send({ type: "sit" });
    return you && session.can("sit") && button(t("pad.join"), sit, { icon: "plus", kind });
  }
  if (winner === null) return html`<p>${t("pad.tap_winner")}</p>`;
  const scorer = session.can("score");
  if (!scorer && !handsOwed(session, seats, winner).length)
    return html`<p>${t("pad.counting")}</p>`;
  const carryOn = () => openNextRound(session, winner);
  return button(t(scorer ? "pad.carry_on" : "pad.my_hand"), carryOn, { icon: "cards", kind });
}
