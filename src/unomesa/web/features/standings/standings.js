// A table's history: who has won most, and how each match went.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { api } from "../../session/api.js";
import { language, listed, t } from "../../session/i18n.js";
import { leagueOf } from "../../session/league.js";
import { button, once } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { classes, html, useState } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { prepare, useLoaded } from "../loading.js";
import { legend, playersOf, scoreChart } from "./chart.js";
import { league, periodPicker } from "./league.js";

/** @import { Connection } from "../../session/connection.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { League, LeagueMatch, PastMatch, PlayerTotal, Standings } from "../../session/wire.js" */
/** @import { Markup } from "../../ui/html.js" */

/** @param {Session} session */
export async function openStandings(session) {
  const { code, token } = session.front;
  await prepare("standings/standings");
  openSheet(() => {
    const { value, instead } = useLoaded(() => api(`/tables/${code}/standings`, { token }));
    if (!session.state) return null;
    const kept = session.state.title;
    const body = value
      ? html`<${kept ? Kept : Passing} session=${session} ...${value} />`
      : instead;
    return {
      title: t(kept ? "pages.league" : "features.standings.title"),
      kind: "standings",
      body,
    };
  });
}

/** @param {Standings & {session: Session}} props */
function Passing({ session, players, matches }) {
  const played = matches.filter(({ rounds }) => rounds.length).sort((a, b) => b.number - a.number);
  if (!played.length) return nothingYet();
  const keep = async () => (await import("../kept.js")).openKept(session);
  return [
    totals(players),
    session.can("configure") && button(t("pages.keep"), keep, { icon: "star" }),
    played.map((match, place) => history(match, place === 0, charted(session.front, match))),
    exportButton(session.front),
  ];
}

/** Only the latest `matches` come with their rounds' scores. @param {Standings & {session: Session}} props */
function Kept({ session, matches }) {
  const { front } = session;
  const [period, setPeriod] = useState("");
  const [earlier, setEarlier] = useState(/** @type {League[]} */ ([]));
  const { latest, error, instead, retry } = useLoaded(() => leagueOf(front, { period }), period);
  if (!latest || error) return instead;
  const goingOn = matches.filter(({ ended_at }) => !ended_at);
  if (!latest.months.length && !goingOn.length) return nothingYet();

  const pages = [latest, ...earlier];
  const past = pages.flatMap((page) => page.matches);
  async function more() {
    const before = `${past[past.length - 1].number}`;
    setEarlier([...earlier, await leagueOf(front, { period, before })]);
  }
  /** @param {string} chosen */
  function choose(chosen) {
    setEarlier([]);
    setPeriod(chosen);
  }
  /** @param {LeagueMatch} match */
  function entry(match) {
    const { number, struck } = match;
    const whole = matches.find((one) => one.number === number && one.rounds.length);
    async function strike() {
      await session.send({ type: "strike", match: number, struck: !struck });
      match.struck = !struck; // an earlier page is not asked for again
      retry();
    }
    return history(match, false, [
      whole ? charted(front, whole) : finalScores(front, match),
      session.can("strike") &&
        button(t(struck ? "kept.league.unstrike" : "kept.league.strike"), strike, {
          kind: "small",
        }),
    ]);
  }
  return [
    latest.months.length > 0 && [periodPicker(latest.months, period, choose), league(latest)],
    html`<h3>${t("kept.league.matches")}</h3>`,
    goingOn.map((match) => history(match, true, charted(front, match))),
    past.map(entry),
    pages[pages.length - 1].more && button(t("kept.league.earlier"), more, { icon: "down" }),
    exportButton(front),
  ];
}

const nothingYet = () =>
  html`<p class="trouble">${icon("trophy")}${t("features.standings.empty")}</p>`;

/** @param {Connection} connection */
function exportButton({ code, token }) {
  async function save() {
    download(`uno-${code}.csv`, await api(`/tables/${code}/standings.csv`, { token, blob: true }));
  }
  return button(t("features.standings.export"), save, { icon: "download" });
}

/** @param {Connection} connection @param {{match: number, round: number}} which */
const replay = async (connection, which) =>
  (await import("../replay/replay.js")).openReplay(connection, which);

/** @param {Connection} connection @param {PastMatch} match */
const charted = (connection, match) => [
  scoreChart(match),
  legend(match),
  byRound(connection, match),
];

/** @param {Connection} connection @param {LeagueMatch} match */
function finalScores(connection, { number: match, names, scores, real_cards }) {
  const chips = names.map(
    (name, seat) => html`<li class="chip"><bdi>${name}</bdi> ${scores[seat] ?? "–"}</li>`,
  );
  const open = () => replay(connection, { match, round: 1 });
  return html`
    <ul class="changes">${chips}</ul>
    ${!real_cards && button(t("pages.replay"), open, { icon: "eye", kind: "small" })}`;
}

/** @param {PlayerTotal[]} players best first */
function totals(players) {
  const head = ["player", "matches_won", "rounds_won"].map(
    (name) => html`<th scope="col">${t(`features.standings.${name}`)}</th>`,
  );
  const rows = players.map((player) => {
    const { name, matches, matches_won, rounds_won } = player;
    const leads = matches_won > 0 && matches_won === players[0].matches_won;
    const of = t("features.standings.of", { count: matches });
    return html`
      <tr class=${classes(leads && "leads")}>
        <th scope="row">
          <span class="row">${avatar(player)}<bdi>${name}</bdi>${leads && icon("crown")}</span>
        </th>
        <td><b>${matches_won}</b> ${matches > 0 && html`<small class="soft">${of}</small>`}</td>
        <td><b>${rounds_won}</b></td>
      </tr>`;
  });
  return html`
    <table class="standings-totals"><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`;
}

/** @param {PastMatch | LeagueMatch} match @param {boolean} open @param {Markup} inside */
function history(match, open, inside) {
  const { number, ended_at, names, winners, real_cards } = match;
  const struck = "struck" in match && match.struck;
  const day = new Intl.DateTimeFormat(language(), { dateStyle: "medium" });
  const champions = listed(winners.map((seat) => names[seat]));
  const unwon = t(ended_at ? "features.standings.no_winner" : "features.standings.going_on");
  const outcome = winners.length
    ? html`<span class="chip gold">${icon("trophy")}<bdi>${champions}</bdi></span>`
    : html`<span class="chip">${unwon}</span>`;
  const notes = [
    ended_at && day.format(ended_at * 1000),
    real_cards && t("kept.league.real_cards"),
    struck && t("kept.league.struck"),
  ];
  return html`
    <details key=${number} class=${classes("disclosure standings-match", struck && "struck")} open=${open}>
      <summary>
        <span>
          ${t("features.standings.match", { number })}
          <small class="soft">${notes.filter(Boolean).join(" · ")}</small>
        </span>
        ${outcome}
      </summary>
      ${inside}
    </details>`;
}

/**
 * The chart's numbers, each round with a way into its replay.
 * @param {Connection} connection
 * @param {PastMatch} past
 */
function byRound(connection, past) {
  const { number: match, rounds } = past;
  const everyone = playersOf(past);
  const star = html`${icon("star")}<span class="sr-only">${t("features.replay.winner")}</span>`;
  const rows = rounds.map(({ winners, scores, players }, place) => {
    const round = place + 1;
    const open = once(() => replay(connection, { match, round }));
    const label = t("features.standings.replay", { number: round });
    const cells = everyone.map(({ player }) => {
      const seat = players.indexOf(player);
      const score = scores[seat] ?? "–";
      return winners.includes(seat)
        ? html`<td class="won">${star}${score}</td>`
        : html`<td>${score}</td>`;
    });
    const opener = html`
      <button class="button small" aria-label=${label} title=${label} onClick=${open}>
        ${icon("play")}${round}
      </button>`;
    return html`<tr><th scope="row">${past.real_cards ? round : opener}</th>${cells}</tr>`;
  });
  const head = [t("features.standings.round"), ...everyone.map(({ name }) => name)].map(
    (name) => html`<th scope="col"><bdi>${name}</bdi></th>`,
  );
  return html`
    <div class="standings-rounds">
      <table>
        <caption class="sr-only">${t("features.standings.numbers")}</caption>
        <thead><tr>${head}</tr></thead>
        <tbody>${rows}</tbody>
      </table>
    </div>`;
}
