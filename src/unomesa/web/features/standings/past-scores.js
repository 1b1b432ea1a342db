// A family's old scores come into its league: pasted, from a file, or typed.

import { icon } from "../../art/icons.js";
import { api, refusedAs, UserError } from "../../session/api.js";
import { listed, t } from "../../session/i18n.js";
import { dayName, results } from "../../session/league.js";
import { myTables } from "../../session/tickets.js";
import { button, once } from "../../ui/controls.js";
import { classes, html, useState } from "../../ui/html.js";
import { go, openSheet } from "../../ui/navigation.js";
import { toast } from "../../ui/notices.js";
import { prepare, useLoaded } from "../loading.js";

/** @import { Visitor } from "../../session/league.js" */
/** @import { Imported, SheetMatch } from "../../session/wire.js" */

const SHOWN = 100;
const patience = 120_000;

/** @param {Event} event */
const fieldsOf = ({ currentTarget }) =>
  new FormData(/** @type {HTMLFormElement} */ (currentTarget));

/** A form's listener, which is given its fields. @param {(fields: FormData) => unknown} use */
export const submitted = (use) => (/** @type {Event} */ event) => {
  const fields = fieldsOf(event);
  return once(() => use(fields))(event);
};

/** @param {string} day */
export const dayField = (day) => html`
  <label class="field">
    ${t("kept.past.date")}
    <input type="date" name="day" required min="1971-01-01" max="2199-12-31" defaultValue=${day} />
  </label>`;

/**
 * @param {Visitor} host
 * @param {string[]} names of the table's people
 * @param {(use: (file: File) => unknown) => unknown} pick asks for a file
 * @param {() => unknown} added
 */
export function openPastScores(host, names, pick, added) {
  openSheet((close) => {
    /** @param {Blob} sheet @param {() => void} [closeForm] */
    const read = (sheet, closeForm) =>
      openPreview(host, sheet, () => {
        closeForm?.();
        close();
        return added();
      });
    const [first = "Ana", second = "Luis"] = names;
    const example = `${t("kept.past.date")}, ${first}, ${second}\n2024-01-31, 512, 340`;
    const body = html`
      <form class="stack" onSubmit=${submitted((fields) => read(new Blob([`${fields.get("cells")}`])))}>
        <label class="stack">
          <span class="soft">${t("kept.past.about")}</span>
          <textarea name="cells" rows="5" required wrap="off" spellcheck=${false} placeholder=${example} />
        </label>
        <button class="button primary">${t("pages.continue")}</button>
      </form>
      <div class="pair">
        ${button(t("pages.home.record"), () => pick(read), { icon: "upload" })}
        ${button(t("kept.past.type"), () => openOneMatch(names, read), { icon: "pencil" })}
      </div>`;
    return { title: t("kept.past"), kind: "standings", body };
  }, true);
}

/** It becomes a sheet of one row. @param {string[]} names @param {(sheet: Blob, close: () => void) => unknown} read */
function openOneMatch(names, read) {
  openSheet((close) => {
    const [others, setOthers] = useState(Math.max(0, 2 - names.length));
    const rows = [...names, ...Array(others).fill("")].map(
      (name, place) => html`
        <div class="field" key=${place}>
          <input name="name" aria-label=${t("pages.rules.name")} placeholder=${t("pages.rules.name")}
            defaultValue=${name} readonly=${Boolean(name)} autocomplete="off" />
          <input name="score" type="number" inputmode="numeric" min="0" max="99999" placeholder="–"
            aria-label=${`${t("kept.past.total")} ${name}`} />
        </div>`,
    );
    /** @param {FormData} fields */
    function send(fields) {
      const scores = fields.getAll("score");
      const people = fields.getAll("name").filter((_, place) => scores[place] !== "");
      if (people.length < 2 || people.some((name) => !`${name}`.trim())) {
        throw new UserError({ code: "too_few", message: t("kept.past.too_few") });
      }
      const quoted = people.map((name) => `"${`${name}`.replaceAll('"', '""')}"`);
      const totals = scores.filter((score) => score !== "");
      return read(new Blob([`date,${quoted}\n${fields.get("day")},${totals}`]), close);
    }
    const body = html`
      <form class="stack" onSubmit=${submitted(send)}>
        ${dayField("")}<p class="soft">${t("kept.past.type_about")}</p>${rows}
        ${button(t("kept.past.someone"), () => setOthers(others + 1), { icon: "plus", kind: "quiet" })}
        <button class="button primary">${t("pages.continue")}</button>
      </form>`;
    return { title: t("kept.past.type"), kind: "standings", body };
  }, true);
}

/** What was read, for the host to confirm. @param {Visitor} host @param {Blob} body @param {(count: number) => unknown} added */
function openPreview(host, body, added) {
  openSheet((close) => {
    const [dates, setDates] = useState("");
    /** @type {(preview: boolean) => Promise<Imported>} */
    const send = (preview) =>
      results(
        host,
        "league/import",
        { preview: `${preview}`, ...(dates && { dates }) },
        { body, patience },
      );
    const { value, error, instead } = useLoaded(() => send(true), dates);
    async function add() {
      const { added: count } = await send(false);
      close();
      await added(count);
    }
    const question = html`
      <p>${error?.message}</p>
      <div class="pair">
        ${["dmy", "mdy"].map((order) => button(t(`kept.past.${order}`), () => setDates(order), { key: order }))}
      </div>`;
    const asked = refusedAs(error, "ambiguous_dates") ? question : instead;
    return {
      title: t("kept.past.read"),
      kind: "standings",
      body: value ? preview(value, add) : asked,
    };
  }, true);
}

/** @param {Imported} read @param {() => unknown} add */
function preview({ added, skipped, new_people, matches }, add) {
  const newFirst = [...matches].sort((one, other) => Number(one.known) - Number(other.known));
  const people = { names: listed(new_people), count: new_people.length };
  const more = matches.length - SHOWN;
  return html`
    ${skipped > 0 && html`<p>${t("kept.past.skipped", { count: skipped })}</p>`}
    ${new_people.length > 0 && html`<p>${t("kept.past.people", people)}</p>`}
    ${added > 0 && button(t("kept.past.add", { count: added }), add, { icon: "check", kind: "primary" })}
    <ul class="past-matches">${newFirst.slice(0, SHOWN).map(row)}</ul>
    ${more > 0 && html`<p class="soft">${t("kept.past.more", { count: more })}</p>`}`;
}

/** @param {SheetMatch} match */
const row = ({ day, known, ...match }) => html`
  <li class=${classes(known && "soft")}>
    <b>${dayName(day)}</b>${known && html` · ${t("kept.past.known")}`}${totals(match)}
  </li>`;

/** Everyone's total in a match. @param {Pick<SheetMatch, "names" | "scores" | "winners"> & {places?: number[]}} match */
export function totals({ names, scores, winners, places }) {
  const order = [...names.keys()].sort((one, other) => (places ? places[one] - places[other] : 0));
  const chips = order.map((index) => {
    const won = winners.includes(index);
    const cup = html`${icon("trophy")}<span class="sr-only">${t("features.replay.winner")}</span>`;
    return html`<li class=${classes("chip", won && "gold")}>${won && cup}<bdi>${names[index]}</bdi> ${scores[index]}</li>`;
  });
  return html`<ul class="changes">${chips}</ul>`;
}

/** For a sheet that was opened away from any league. @param {File} file */
export async function chooseLeague(file) {
  await prepare("standings/standings");
  const kept = myTables().filter(({ title }) => title);
  if (!kept.length) throw new UserError({ code: "no_league", message: t("kept.past.no_league") });
  /** @param {(typeof kept)[0]} table */
  async function choose({ code, tokens }) {
    const [anyone] = Object.values(tokens);
    const { lasting_host: host } = await api(`/tables/${code}`, { token: anyone });
    openPreview({ code, token: tokens[host] ?? anyone }, file, async (count) => {
      await go(`/t/${code}`);
      toast(t("kept.past.added", { count }));
    });
  }
  if (kept.length === 1) return choose(kept[0]);
  const tables = kept.map((one) => button(one.title ?? "", () => choose(one), { key: one.code }));
  openSheet(() => ({
    title: t("kept.past"),
    body: [html`<p>${t("kept.past.which")}</p>`, tables],
  }));
}
