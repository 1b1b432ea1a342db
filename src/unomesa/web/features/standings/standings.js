// A table's history: who has won most, and how each match went.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { listed, t } from "../../session/i18n.js";
import { dayName, leagueOf, results } from "../../session/league.js";
import { button, once } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { classes, html, useState } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { openFile } from "../files.js";
import { prepare, useLoaded } from "../loading.js";
import { openDate, openPad } from "./amending.js";
import { legend, playersOf, scoreChart } from "./chart.js";
import { league, periodPicker } from "./league.js";
import { totals as finalScores, openPastScores } from "./past-scores.js";

/** @import { Connection } from "../../session/connection.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { League, LeagueMatch, PastMatch, PlayerTotal, Standings } from "../../session/wire.js" */
/** @import { Markup } from "../../ui/html.js" */

/** @param {Session} session */
export async function openStandings(session) {
  await prepare("standings/standings");
  openSheet(() => {
    const { latest: value, instead, retry } = useLoaded(() => results(session.front, "standings"));
    if (!session.state) return null;
    const kept = session.state.title;
    const body = value
      ? html`<${kept ? Kept : Passing} session=${session} ...${value} reload=${retry} />`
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
  const played = matches.filter(({ rounds }) => rounds.length).reverse();
  if (!played.length) return nothingYet();
  const keep = async () => (await import("../kept.js")).openKept(session);
  return [
    totals(players),
    session.can("configure") && button(t("pages.keep"), keep, { icon: "star" }),
    played.map((match, place) => history(match, place === 0, charted(session.front, match))),
    exportButton(session.front),
  ];
}

/** Only the latest `matches` come with their rounds' scores. @param {Standings & {session: Session, reload: () => void}} props */
function Kept({ session, matches, reload }) {
  const { front } = session;
  const [period, setPeriod] = useState("");
  const [earlier, setEarlier] = useState(/** @type {League[]} */ ([]));
  const { latest, error, instead, retry } = useLoaded(() => leagueOf(front, { period }), period);
  if (!latest || error) return instead;
  const goingOn = matches.filter(({ ended_at }) => !ended_at);
  const host = session.can("strike");
  function changed() {
    setEarlier([]);
    retry();
    reload();
  }
  const names = latest.people.filter(({ retired }) => !retired).map(({ name }) => name);
  const pick = (/** @type {(file: File) => unknown} */ scores) => openFile("scores", { scores });
  const addPast =
    host &&
    button(t("kept.past"), () => openPastScores(host, names, pick, changed), { icon: "plus" });
  if (!latest.months.length && !goingOn.length) return [nothingYet(), addPast];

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
    const kind = "small";
    const watch = () => replay(front, { match: number, round: 1 });
    return history(match, false, [
      whole ? charted(front, whole) : finalScores(match),
      !whole && match.kept === "record" && button(t("pages.replay"), watch, { icon: "eye", kind }),
      host && [
        match.kept === "pad" &&
          button(t("kept.league.correct"), () => openPad(session, match, changed), {
            icon: "pencil",
            kind,
          }),
        button(t("kept.league.date"), () => openDate(session, match, changed), {
          icon: "clock",
          kind,
        }),
        button(t(struck ? "kept.league.unstrike" : "kept.league.strike"), strike, { kind }),
      ],
    ]);
  }
  return [
    latest.months.length > 0 && [periodPicker(latest.months, period, choose), league(latest)],
    html`<h3>${t("kept.league.matches")}</h3>`,
    goingOn.map((match) => history(match, true, charted(front, match))),
    past.map(entry),
    pages[pages.length - 1].more && button(t("kept.league.earlier"), more, { icon: "down" }),
    addPast,
    exportButton(front),
  ];
}

const nothingYet = () =>
  html`<p class="trouble">${icon("trophy")}${t("features.standings.empty")}</p>`;

/** @param {Connection} connection */
function exportButton(connection) {
  async function save() {
    const file = await results(connection, "standings.csv", {}, { blob: true });
    download(`uno-${connection.code}.csv`, file);
  }
  return button(t("features.standings.export"), save, { icon: "download" });
}

/** @param {Connection} connection @param {{match: number, round: number}} which */
const replay = async (connection, which) =>
  (await import("../replay/replay.js")).openReplay(connection, which);

/** @param {Connection} connection @param {PastMatch} match */
const charted = (connection, match) => [
  match.winners.length > 0 && finalScores(match),
  scoreChart(match),
  legend(match),
  byRound(connection, match),
];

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
  const { number, ended_at, day, names, winners, real_cards, struck } = match;
  const champions = listed(winners.map((seat) => names[seat]));
  const unwon = t(ended_at ? "features.standings.no_winner" : "features.standings.going_on");
  const outcome = winners.length
    ? html`<span class="chip gold">${icon("trophy")}<bdi>${champions}</bdi></span>`
    : html`<span class="chip">${unwon}</span>`;
  const ahead = names.filter((_, index) => match.head_starts?.[index]);
  const notes = [
    day && dayName(day),
    real_cards && t("kept.league.real_cards"),
    ahead[0] && t("pages.head_start.marked", { names: listed(ahead) }),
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
    return html`<tr><th scope="row">${past.kept === "record" ? opener : round}</th>${cells}</tr>`;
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
