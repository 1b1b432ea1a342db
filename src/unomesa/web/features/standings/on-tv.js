// Between matches, a shared screen shows how the league stands.

import { avatar } from "../../art/avatar.js";
import { t } from "../../session/i18n.js";
import { leagueOf } from "../../session/league.js";
import { html } from "../../ui/html.js";
import { prepare, useLoaded } from "../loading.js";

const SHOWN = 8;
const CHANGES = ["added", "merged", "renamed", "corrected", "undone", "won"];

export const loadLeagueOnTv = () => prepare("standings/standings").then(() => LeagueOnTv);

let changedAt = 0;

/** @param {{session: import("../../session/session.js").Session}} props */
function LeagueOnTv({ session: { front, state } }) {
  // A strike or a new date is announced to nobody: it is a state with no event.
  const quiet = !state.events.length && state.status === "finished";
  if (quiet || state.events.some(({ notice }) => CHANGES.includes(notice ?? "")))
    changedAt = state.seq;
  const { latest } = useLoaded(() => leagueOf(front), `${state.match} ${changedAt}`);
  if (!latest?.players.length) return null;
  const people = latest.players.slice(0, SHOWN).map(
    (who) => html`
      <li key=${who.player}>
        ${avatar({ ...who, crown: latest.champions.includes(who.player) })}
        <span>
          <b><bdi>${who.name}</bdi></b>
          <small>${t("kept.league.won", { count: who.wins, matches: who.matches })}</small>
        </span>
      </li>`,
  );
  return html`<section class="league-on-tv"><h2>${t("pages.league")}</h2><ol>${people}</ol></section>`;
}
