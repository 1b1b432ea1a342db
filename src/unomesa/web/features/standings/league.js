// A kept table's league: the ranking, the records, and who beats whom.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { language, listed, t } from "../../session/i18n.js";
import { caption, segmented } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";

/** @import { League } from "../../session/wire.js" */

/** @param {string} period "2026-12", "2026", or "" for all time */
function periodName(period) {
  const [year, month] = period.split("-").map(Number);
  if (!month) return period || t("kept.league.all");
  const format = new Intl.DateTimeFormat(language(), { month: "long", year: "numeric" });
  return format.format(new Date(year, month - 1));
}

/**
 * All time, a year or a month; and then which.
 * @param {string[]} months those that have matches, the latest first
 * @param {string} period
 * @param {(period: string) => void} choose
 */
export function periodPicker(months, period, choose) {
  const years = [...new Set(months.map((month) => month.slice(0, 4)))];
  /** @type {Record<string, string[]>} */
  const spans = { month: months, year: years, all: [""] };
  const span = period.includes("-") ? "month" : period ? "year" : "all";
  const label = (/** @type {string} */ name) => t(`kept.league.${name}`);
  const options = spans[span].map((one) => html`<option value=${one}>${periodName(one)}</option>`);
  const which = html`
    <select aria-label=${label(span)} value=${period}
      onChange=${(/** @type {any} */ { target }) => choose(target.value)}>${options}</select>`;
  const pick = (/** @type {string} */ name) => choose(spans[name][0]);
  return [segmented(label("period"), Object.keys(spans), label, span, pick), period && which];
}

/** @param {League} league */
export function league(league) {
  if (!league.players.length) return html`<p class="trouble">${t("kept.league.empty")}</p>`;
  return [ranking(league), records(league), headToHead(league)];
}

/** @param {League} league */
function ranking({ players, champions }) {
  const columns = ["wins", "points", "place", "rating"].map((name) => `kept.league.${name}`);
  const head = ["features.standings.player", ...columns].map(
    (key) => html`<th scope="col">${t(key)}</th>`,
  );
  const figure = new Intl.NumberFormat(language(), { minimumFractionDigits: 2 });
  const average = new Intl.NumberFormat(language(), { maximumFractionDigits: 1 });
  const rows = players.map((who) => {
    const { player, name, wins, matches, rating, streak, retired } = who;
    const [points, place] = [Math.round(who.average_points), who.average_place].map(average.format);
    const notes = [
      streak > 1 && t("kept.league.streak", { count: streak }),
      retired && t("kept.league.retired"),
    ];
    const face = { ...who, crown: champions.includes(player) };
    return html`
      <tr class=${classes(wins && rating === players[0].rating && "leads")}>
        <th scope="row">
          <span class="row">${avatar(face)}${caption(name, notes.filter(Boolean).join(" · "))}</span>
        </th>
        <td><b>${wins}</b> <small class="soft">${t("features.standings.of", { count: matches })}</small></td>
        <td>${points}</td><td>${place}</td><td class="soft">${figure.format(rating)}</td>
      </tr>`;
  });
  const crowned = players
    .filter(({ player }) => champions.includes(player))
    .map(({ name }) => name);
  const crown = t("kept.league.champion", { names: listed(crowned), count: crowned.length });
  return html`
    <div class="standings-rounds" tabindex="0" role="group" aria-label=${t("pages.league")}>
      <table class="standings-totals league"><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>
    </div>
    <p class="soft fine">${t("kept.league.rating_about")}</p>
    ${crowned.length > 0 && html`<p class="callout row">${icon("crown")}${crown}</p>`}`;
}

/** @param {League} league */
function records({ players, records }) {
  const [{ player, best_streak: count }] = [...players].sort(
    (a, b) => b.best_streak - a.best_streak,
  );
  const rows = [...(count > 1 ? [{ record: "streak", player, count }] : []), ...records].map(
    ({ record, player, count }) => {
      const who = players.find((one) => one.player === player);
      const feat = who && t(`kept.record.${record}_by`, { name: who.name, count });
      return (
        who && html`<li class="row">${avatar(who)}${caption(t(`kept.record.${record}`), feat)}</li>`
      );
    },
  );
  return (
    rows.length > 0 && html`<div><h3>${t("kept.records")}</h3><ul class="feats">${rows}</ul></div>`
  );
}

/** @param {League} league */
function headToHead({ players, head_to_head: pairs }) {
  /** @type {(one: number, other: number) => number | undefined} */
  const wins = (one, other) =>
    pairs.find((pair) => pair.player === one && pair.other === other)?.wins;
  const rows = players.map((one) => {
    const cells = players.map((other) => {
      const [won, lost = 0] = [wins(one.player, other.player), wins(other.player, one.player)];
      if (won === undefined) return html`<td />`;
      return html`<td class=${classes(won > lost && "won")}>${won}–${lost}</td>`;
    });
    return html`<tr><th scope="row"><bdi>${one.name}</bdi></th>${cells}</tr>`;
  });
  const head = players.map(({ name }) => html`<th scope="col"><bdi>${name}</bdi></th>`);
  const title = t("kept.league.head_to_head");
  const table = html`
    <div>
      <h3>${title}</h3>
      <div class="standings-rounds" tabindex="0" role="group" aria-label=${title}>
        <table><thead><tr><td />${head}</tr></thead><tbody>${rows}</tbody></table>
      </div>
    </div>`;
  return pairs.length > 0 && table;
}
