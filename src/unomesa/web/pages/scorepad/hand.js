// The keys for one hand: a tap for each card in it, or the digits of its total.

import { cardFace } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { recall, remember } from "../../session/storage.js";
import { attempt, segmented } from "../../ui/controls.js";
import { html, useLayoutEffect, useRef } from "../../ui/html.js";
import { redraw } from "../../ui/navigation.js";

/** @import { CardKind, Hand } from "../../session/wire.js" */

const MOST_POINTS = 9999;

/** @param {string} card @param {CardKind[]} kinds */
const kindOf = (card, kinds) =>
  kinds.find((kind) => kind.card === (card[0] === "W" ? card : `R${card.slice(1)}`));

/** A running total, from the values that the room gave. Only it knows a knock-out's. @param {Hand} hand @param {CardKind[]} kinds */
export function worthOf({ cards, total, knocked_out }, kinds) {
  const values = (cards ?? []).map((card) => kindOf(card, kinds)?.points ?? 0);
  return knocked_out ? null : (total ?? values.reduce((sum, value) => sum + value, 0));
}

/**
 * @param {{hand: Hand, kinds: CardKind[], mercy: boolean, change: (hand: Hand) => unknown,
 *   proceed: () => unknown}} props
 */
export function HandKeys({ hand, kinds, mercy, change, proceed }) {
  const { player, total, knocked_out } = hand;
  const cards = hand.cards ?? [];
  const usual = recall("counting", "cards");
  const way = knocked_out
    ? "out"
    : cards.length
      ? "cards"
      : Number.isInteger(total)
        ? "total"
        : usual;
  const set = (/** @type {Partial<Hand>} */ to) => [change({ player, ...to }), redraw()];
  /** @param {string} to */
  function countBy(to) {
    if (to === way) return;
    if (to !== "out") remember("counting", to);
    const sum = worthOf(hand, kinds);
    if (to === "out") set({ knocked_out: true });
    else if (sum !== 0 || total === 0) set(to === "total" && sum ? { total: sum } : {});
  }
  /** @param {string} key a digit, or "Backspace" */
  function type(key) {
    const sum = way === "total" ? (total ?? 0) : 0;
    const next = key === "Backspace" ? Math.floor(sum / 10) : sum * 10 + Number(key);
    if (next <= MOST_POINTS) set({ total: next });
  }
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey) return;
      if (/^\d$/.test(key) ? !cards.length : key === "Backspace" && way === "total") type(key);
      else if (key === "Enter" && target instanceof HTMLHeadingElement) attempt(proceed);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => strip.current?.scrollTo(strip.current.scrollWidth, 0), [cards.length]);

  const held = cards.map((card, place) => {
    const { name = card, side } = kindOf(card, kinds) ?? {};
    const takeAway = () => set({ cards: cards.filter((_, other) => other !== place) });
    return html`
      <button aria-label=${t("argument.remove", { card: name })} onClick=${takeAway}>
        ${cardFace(card, null, side)}
      </button>`;
  });
  const cardKeys = kinds.map(
    ({ card, name, side, points }) => html`
      <button key=${card} aria-label=${name} title=${t("pages.points", { count: points })}
        data-points=${`${points}` === card.slice(1) ? null : points}
        onClick=${() => set({ cards: [...cards, card] })}>${cardFace(card, null, side)}</button>`,
  );
  const digitKeys = [..."1234567890"].map(
    (digit) => html`<button class="button" onClick=${() => type(digit)}>${digit}</button>`,
  );
  const ways = ["cards", "total", ...(mercy ? ["out"] : [])];
  const shown = {
    cards: held.length ? held : html`<p class="soft fine">${t("pad.how")}</p>`,
    total: html`<output>${total ?? 0}</output>`,
    out: html`<p class="soft fine">${t("pad.knocked_out")}</p>`,
  }[way];
  const keys =
    way === "total"
      ? html`
        <div class="pad-keys digit-keys">
          ${digitKeys}
          <button class="button" aria-label=${t("pages.tv.erase")} onClick=${() => type("Backspace")}>${icon("back")}</button>
        </div>`
      : html`<div class="pad-keys card-keys" data-many=${kinds.length > 15}>${cardKeys}</div>`;
  return html`
    ${segmented(t("pad.way"), ways, (name) => t(`pad.way.${name}`), way, countBy)}
    <div class="pad-held" ref=${strip}>${shown}</div>
    ${keys}`;
}
