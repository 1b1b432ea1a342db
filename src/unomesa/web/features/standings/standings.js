// A table's history: who has won most, and how each match went.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { api } from "../../session/api.js";
import { language, listed, t } from "../../session/i18n.js";
import { button, once } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { classes, html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { prepare, useLoaded } from "../loading.js";
import { legend, playersOf, scoreChart } from "./chart.js";

/** @import { Connection } from "../../session/connection.js" */
/** @import { PastMatch, PlayerTotal, Standings } from "../../session/wire.js" */

/** @param {Connection} connection */
export async function openStandings(connection) {
  const { code, token } = connection;
  await prepare("standings/standings");
  openSheet(() => {
    const { value, instead } = useLoaded(() => api(`/tables/${code}/standings`, { token }));
    const body = value ? standings(connection, value) : instead;
    return { title: t("features.standings.title"), kind: "standings", body };
  });
}

/** @param {Connection} connection @param {Standings} standings */
function standings(connection, { players, matches }) {
  const { code, token } = connection;
  const played = matches.filter(({ rounds }) => rounds.length).sort((a, b) => b.number - a.number);
  if (!played.length) {
    return html`<p class="trouble">${icon("trophy")}${t("features.standings.empty")}</p>`;
  }
  async function save() {
    const rows = await api(`/tables/${code}/standings.csv`, { token, text: true });
    // Reading the reply as text drops the mark that tells a spreadsheet its encoding.
    download(`uno-${code}.csv`, `\ufeff${rows}`);
  }
  return [
    totals(players),
    played.map((match, place) => history(connection, match, place === 0)),
    button(t("features.standings.export"), save, { icon: "download" }),
  ];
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

/** @param {Connection} connection @param {PastMatch} match @param {boolean} open */
function history(connection, match, open) {
  const { number, ended_at, names, winners } = match;
  const day = new Intl.DateTimeFormat(language(), { dateStyle: "medium" });
  const champions = listed(winners.map((seat) => names[seat]));
  const unwon = t(ended_at ? "features.standings.no_winner" : "features.standings.going_on");
  const outcome = winners.length
    ? html`<span class="chip gold">${icon("trophy")}<bdi>${champions}</bdi></span>`
    : html`<span class="chip">${unwon}</span>`;
  return html`
    <details class="disclosure standings-match" open=${open}>
      <summary>
        <span>
          ${t("features.standings.match", { number })}
          ${ended_at && html`<small class="soft">${day.format(ended_at * 1000)}</small>`}
        </span>
        ${outcome}
      </summary>
      ${scoreChart(match)}${legend(match)}${byRound(connection, match)}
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
    const replay = async () =>
      (await import("../replay/replay.js")).openReplay(connection, { match, round });
    const label = t("features.standings.replay", { number: round });
    const cells = everyone.map(({ player }) => {
      const seat = players.indexOf(player);
      const score = scores[seat] ?? "–";
      return winners.includes(seat)
        ? html`<td class="won">${star}${score}</td>`
        : html`<td>${score}</td>`;
    });
    return html`
      <tr>
        <th scope="row">
          <button class="button small" aria-label=${label} title=${label} onClick=${once(replay)}>
            ${icon("play")}${round}
          </button>
        </th>
        ${cells}
      </tr>`;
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
