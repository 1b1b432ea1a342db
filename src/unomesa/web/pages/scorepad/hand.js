// The keys for one hand: a tap for each card in it, or the digits of its total.

import { cardFace } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { recall, remember } from "../../session/storage.js";
import { attempt, segmented } from "../../ui/controls.js";
import { html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { redraw } from "../../ui/navigation.js";
import { isSumKey, sumOf, withKey } from "./sum.js";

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
  const usual = cards.length ? "cards" : total ? "total" : recall("counting", "cards");
  const [counting, setCounting] = useState(usual);
  const way = knocked_out ? "out" : counting;
  const sum = worthOf(hand, kinds) ?? 0;
  // A ref, since the next key may come before the next drawing.
  const memory = useRef({ typed: /** @type {string | null} */ (null), beforeOut: {} }).current;
  const set = (/** @type {Partial<Hand>} */ to) => [change({ player, ...to }), redraw()];
  /** The hand stays as it is until a key is tapped. @param {string} to */
  function countBy(to) {
    if (to === way) return;
    if (to === "out") {
      memory.beforeOut = hand;
      set({ knocked_out: true });
      return;
    }
    if (knocked_out) set(memory.beforeOut);
    remember("counting", to);
    setCounting(to);
  }
  /** @param {string} card */
  function addCard(card) {
    memory.typed = null;
    set({ cards: [...cards, card] });
  }
  /** @param {string} key */
  function type(key) {
    const typed = withKey(memory.typed, key, sum);
    if (sumOf(typed) > MOST_POINTS) return;
    memory.typed = typed;
    setCounting("total");
    set({ total: Math.max(0, sumOf(typed)) });
  }
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey) return;
      const onTop = [...document.querySelectorAll("dialog[open]")].pop()?.contains(strip.current);
      if (!onTop || (key === " " && !(target instanceof HTMLHeadingElement))) return;
      if (way === "total" ? isSumKey(key) : /^\d$/.test(key) && !cards.length) type(key);
      else if (key === "Enter" && target instanceof HTMLHeadingElement) attempt(proceed);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(
    () => strip.current?.scrollTo(strip.current.scrollWidth, 0),
    [cards.length, memory.typed],
  );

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
        onClick=${() => addCard(card)}>${cardFace(card, null, side)}</button>`,
  );
  const digitKeys = [..."123456789+0"].map(
    (digit) => html`<button class="button" onClick=${() => type(digit)}>${digit}</button>`,
  );
  const ways = ["cards", "total", ...(mercy ? ["out"] : [])];
  const working = total === Math.max(0, sumOf(memory.typed ?? "")) && memory.typed?.match(/\D/);
  const how = total ? t("pad.typed", { total }) : t("pad.how");
  const shown = {
    cards: held.length ? held : html`<p class="soft fine">${how}</p>`,
    total: html`${working && html`<span class="pad-working">${memory.typed} =</span>`}<output>${sum}</output>`,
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
