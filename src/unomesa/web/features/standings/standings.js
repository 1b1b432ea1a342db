// A table's history: who has won most, and how each match went.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { api } from "../../session/api.js";
import { language, listed, t } from "../../session/i18n.js";
import { h } from "../../ui/dom.js";
import { download, sheet, toast } from "../../ui/ui.js";
import { prepare, showLoaded } from "../loading.js";
import { legend, scoreChart } from "./chart.js";

/** @import { Connection } from "../../session/connection.js" */
/**
 * @typedef {{name: string, bot: string | null, matches: number, matches_won: number, rounds_won: number}} Total
 * @typedef {object} Match
 * @property {number} number
 * @property {number | null} ended_at
 * @property {string[]} names
 * @property {number[]} winners
 * @property {{winners: number[], scores: number[]}[]} rounds
 */

/** @param {Connection} connection */
export async function openStandings(connection) {
  const { code, token } = connection;
  await prepare("standings/standings");
  const { content } = sheet({
    title: t("features.standings.title"),
    body: null,
    kind: "standings",
  });
  await showLoaded(content, async () => {
    /** @type {{players: Total[], matches: Match[]}} */
    const { players, matches } = await api(`/tables/${code}/standings`, { token });
    const played = matches
      .filter(({ rounds }) => rounds.length)
      .sort((a, b) => b.number - a.number);
    if (!played.length)
      return h("p", { class: "trouble" }, icon("trophy"), t("features.standings.empty"));
    return [
      totals(players),
      ...played.map((match, place) => history(connection, match, place === 0)),
      h(
        "button",
        { class: "button", on: { click: () => save(connection) } },
        icon("download"),
        t("features.standings.export"),
      ),
    ];
  });
}

/** @param {Connection} connection */
function save({ code, token }) {
  // Reading the reply as text drops the mark that tells a spreadsheet its encoding.
  api(`/tables/${code}/standings.csv`, { token, text: true }).then(
    (rows) => download(`uno-${code}.csv`, `\ufeff${rows}`),
    ({ message }) => toast(message),
  );
}

/** @param {Total[]} players best first */
function totals(players) {
  const columns = ["player", "matches_won", "rounds_won"];
  const rows = players.map((player) => {
    const leads = player.matches_won > 0 && player.matches_won === players[0].matches_won;
    return h(
      "tr",
      { class: [leads && "leads"] },
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "row" },
          avatar(player),
          h("bdi", null, player.name),
          leads && icon("crown"),
        ),
      ),
      h(
        "td",
        null,
        h("b", null, player.matches_won),
        " ",
        player.matches > 0 &&
          h("small", { class: "soft" }, t("features.standings.of", { count: player.matches })),
      ),
      h("td", null, h("b", null, player.rounds_won)),
    );
  });
  return h(
    "table",
    { class: "standings-totals" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        columns.map((name) => h("th", { scope: "col" }, t(`features.standings.${name}`))),
      ),
    ),
    h("tbody", null, rows),
  );
}

/** @param {Connection} connection @param {Match} match @param {boolean} open */
function history(connection, match, open) {
  const { number, ended_at, names, winners } = match;
  const day = new Intl.DateTimeFormat(language(), { dateStyle: "medium" });
  const outcome = winners.length
    ? h(
        "span",
        { class: "chip gold" },
        icon("trophy"),
        h("bdi", null, listed(winners.map((seat) => names[seat]))),
      )
    : h(
        "span",
        { class: "chip" },
        t(ended_at ? "features.standings.no_winner" : "features.standings.going_on"),
      );
  return h(
    "details",
    { class: "disclosure standings-match", open },
    h(
      "summary",
      null,
      h(
        "span",
        null,
        t("features.standings.match", { number }),
        ended_at && h("small", { class: "soft" }, day.format(ended_at * 1000)),
      ),
      outcome,
    ),
    scoreChart(match),
    legend(match),
    byRound(connection, match),
  );
}

/** The chart's numbers, each round with a way into its replay. @param {Connection} connection @param {Match} match */
function byRound(connection, { number: match, names, rounds }) {
  const rows = rounds.map(({ winners, scores }, place) => {
    const round = place + 1;
    const click = async () =>
      (await import("../replay/replay.js")).openReplay(connection, { match, round });
    const label = t("features.standings.replay", { number: round });
    return h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { class: "button small", "aria-label": label, title: label, on: { click } },
          icon("play"),
          round,
        ),
      ),
      scores.map((score, seat) =>
        h(
          "td",
          { class: [winners.includes(seat) && "won"] },
          winners.includes(seat) && [
            icon("star"),
            h("span", { class: "sr-only" }, t("features.replay.winner")),
          ],
          score,
        ),
      ),
    );
  });
  const head = [t("features.standings.round"), ...names].map((name) =>
    h("th", { scope: "col" }, h("bdi", null, name)),
  );
  return h(
    "div",
    { class: "standings-rounds" },
    h(
      "table",
      null,
      h("caption", { class: "sr-only" }, t("features.standings.numbers")),
      h("thead", null, h("tr", null, head)),
      h("tbody", null, rows),
    ),
  );
}
