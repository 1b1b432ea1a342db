// "Can I play this, and what happens?" The engine answers.

import { COLORS, cardFace, suit } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { api } from "../../session/api.js";
import { language, loadArea, t } from "../../session/i18n.js";
import { loadEditions } from "../../table/index.js";
import { cardName, colorName } from "../../table/scene.js";
import { button, caption, segmented, toggle } from "../../ui/controls.js";
import { classes, html, useState } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { prepare, useLoaded } from "../loading.js";

/** @import { RuleSet, Verdict } from "../../session/wire.js" */
/** @typedef {"top" | "cards" | "others"} Row */

const MOST = { top: 1, cards: 8, others: 8 };
const UNTIL_COLOR = ["WC", "WL"];

/** @param {string} card */
const drawsOf = (card) => Number(card.split("+")[1] ?? 0);

/** @param {RuleSet} ruleSet @param {number} [players] four, unless given */
export async function settle(ruleSet, players) {
  await Promise.all([prepare("rules/keys", "rules/argument"), loadArea("argument")]);
  if (ruleSet.cards.some((kind) => kind.new)) await loadEditions();
  const body = () => html`<${Argument} ruleSet=${ruleSet} players=${players} />`;
  openSheet(() => ({ title: t("argument.title"), kind: "argument", body: body() }));
}

const START = {
  top: /** @type {string[]} */ ([]),
  cards: /** @type {string[]} */ ([]),
  others: /** @type {string[]} */ ([]),
  /** In force, if the top card is a Wild. */
  color: "R",
  penalty: /** @type {number | undefined} */ (undefined),
  when: "turn",
  last: false,
};

/** @param {{ruleSet: RuleSet, players?: number}} props */
function Argument({ ruleSet: { rules, cards: kinds }, players }) {
  const [moment, setMoment] = useState(START);
  const [[row, place], point] = useState(/** @type {[Row, number]} */ (["top", 0]));
  const [color, setColor] = useState("R");
  const [side, setSide] = useState(/** @type {"light" | "dark"} */ ("light"));
  const set = (/** @type {Partial<typeof START>} */ change) => setMoment({ ...moment, ...change });
  const twoSided = kinds.some((kind) => kind.side);
  const facing = twoSided ? side : null;

  const body = { ...moment, top: moment.top[0], rules, players, side };
  const ready = moment.top.length > 0 && moment.cards.length > 0;
  /** @type {() => Promise<Verdict | null>} */
  const ask = async () => (ready ? api("/rulings", { body }) : null);
  const { value, latest, error } = useLoaded(ask, language() + JSON.stringify(body));

  /** @param {string} card */
  function pick(card) {
    const cards = Object.assign([...moment[row]], { [place]: card });
    set(row === "top" ? { top: cards, color, penalty: undefined } : { [row]: cards });
    if (row === "top") point(["cards", 0]);
  }
  function takeAway() {
    set({ [row]: moment[row].filter((_, other) => other !== place) });
    point(["cards", 0]);
  }
  /** @param {Row} name */
  function slots(name) {
    const where = t(`argument.${name}`);
    const cards = [...moment[name], ""].slice(0, MOST[name]).map((card, at) => {
      const label = card ? `${where}: ${cardName(card, facing)}` : t("argument.add", { where });
      return html`
        <button class="slot" aria-label=${label} aria-pressed=${name === row && at === place}
          onClick=${() => point([name, at])}>
          ${card ? cardFace(card, name === "top" ? moment.color : null, facing) : icon("plus")}
        </button>`;
    });
    return html`<div><p class="soft">${where}</p><div class="spread">${cards}</div></div>`;
  }
  /** @param {"light" | "dark"} to */
  function turnOver(to) {
    if (to === side) return;
    setSide(to);
    setMoment(START);
    point(["top", 0]);
  }

  const offered = kinds.filter((kind) => (kind.side ?? side) === side);
  const keys = offered.map(({ card: red }) => {
    const card = red.replace(/^R/, color);
    return html`
      <button aria-label=${cardName(card, facing)} onClick=${() => pick(card)}>
        ${cardFace(card, row === "top" ? color : null, facing)}
      </button>`;
  });
  const swatch = (/** @type {string} */ one) =>
    html`<span data-color=${one} data-side=${facing} role="img" aria-label=${colorName(one, facing)}>${suit(one, facing)}</span>`;
  const held = row !== "top" && moment[row][place];
  const remove = held && t("argument.remove", { card: cardName(held, facing) });
  const [top = ""] = moment.top;
  const setPenalty = (/** @type {number} */ penalty) => set({ penalty });
  const step = Math.min(...offered.map(({ card }) => drawsOf(card) || Infinity));
  const owed = UNTIL_COLOR.includes(top)
    ? toggle({ key: "owed", name: t("argument.unserved"), on: moment.penalty !== 0 }, (on) =>
        setPenalty(Number(on)),
      )
    : (drawsOf(top) > 0 || (rules.deflect && /^.[SR]$/.test(top))) &&
      pendingCards(moment.penalty ?? drawsOf(top), step, setPenalty);
  const details = [
    moment.when !== "turn" && t(`argument.when.${moment.when}`),
    moment.last
      ? t("argument.last")
      : moment.others.map((card) => cardName(card, facing)).join(", "),
  ].filter(Boolean);
  /** The keys must not fill a place that is folded away. @param {any} event */
  const fold = ({ target }) => !target.open && row === "others" && point(["cards", 0]);
  const whens = ["turn", "drawn", "off_turn"];
  return html`
    ${twoSided && segmented(t("argument.side"), ["light", "dark"], (one) => t(`argument.side.${one}`), side, turnOver)}
    <div class="slots">${slots("top")}${slots("cards")}</div>
    <p class="verdict" role="status">${error ? error.message : verdict(ready ? (value ?? latest) : null)}</p>
    ${owed}
    <div class="stack choosing">
      ${segmented(t("argument.color"), COLORS, swatch, color, setColor)}
      <div class="card-keys" data-many=${offered.length > 15}>${keys}</div>
    </div>
    ${remove && button(remove, takeAway, { icon: "close", kind: "quiet small" })}
    <details class="disclosure" onToggle=${fold}>
      <summary>${caption(t("argument.more"), details.join(" · "))}</summary>
      <div class="stack">
        ${segmented(
          t("argument.when"),
          whens,
          (one) => t(`argument.when.${one}`),
          moment.when,
          (when) => set({ when }),
        )}
        ${toggle({ key: "last", name: t("argument.last"), on: moment.last }, (last) => set({ last }))}
        ${!moment.last && html`<div class="slots">${slots("others")}</div>`}
      </div>
    </details>`;
}

/** @param {Verdict | null} [answer] */
function verdict(answer) {
  if (!answer) return html`<span class="soft">${t("argument.how")}</span>`;
  const word = t(answer.allowed ? "argument.yes" : "argument.no");
  return html`<b class=${classes(answer.allowed && "allowed")}>${word}</b> ${answer.text}`;
}

/** @param {number} count @param {number} by @param {(count: number) => void} change */
function pendingCards(count, by, change) {
  const label = t("argument.pending");
  /** @param {"less" | "more"} way @param {number} to */
  const step = (way, to) =>
    button(t(`pages.rules.${way}`, { label }), () => change(to), {
      icon: way === "less" ? "minus" : "plus",
      kind: "round",
      off: to < 0 || to > 99,
    });
  return html`
    <div class="setting">
      <span class="caption">${label}</span>
      <div class="stepper" data-repeats>${step("less", count - by)}<output>${count}</output>${step("more", count + by)}</div>
    </div>`;
}
