// The players, around the table in playing order.

import { avatar } from "../../art/avatar.js";
import { cardFace, otherSide } from "../../art/card.js";
import { AID_ICONS, icon } from "../../art/icons.js";
import { listed, t, teamLetter } from "../../session/i18n.js";
import { html } from "../../ui/html.js";
import { box, element, render } from "../elements.js";
import { cardName, colorName, isPartner, ownSeat } from "../scene.js";
import { ring } from "./layout.js";
import { shortNames } from "./names.js";

/** @import { Mood } from "../../art/avatar.js" */
/** @import { Icon } from "../../art/icons.js" */
/** @import { Scene, Size } from "../scene.js" */

const BACKS_SHOWN = 7;
const MOOD_MS = 2600;

/** How a seat has left this round, if it has. @param {Scene} scene @param {number} seat */
function leftAs({ view: { finished = [], knocked_out = [] } }, seat) {
  if (finished.includes(seat)) return t("table.place", { place: finished.indexOf(seat) + 1 });
  return knocked_out.includes(seat) && t("table.knocked_out");
}

/**
 * What is special about a seat, each with a picture and words.
 * @param {Scene} scene
 * @param {number} seat
 */
function marksOf(scene, seat) {
  const { bot, present, stand_in, delay, aids, head_start } = scene.seats[seat];
  /** @type {[Icon, string][]} */
  const marks = [];
  if (stand_in) marks.push(["bot", "stand_in"]);
  else if (!bot && !present) marks.push(["away", "away"]);
  else if (delay > 0) marks.push(["signal", "slow"]);
  if (scene.view.out.includes(seat) && !leftAs(scene, seat)) marks.push(["eye", "out"]);
  if (head_start) marks.push(["cards", "head_start"]);
  for (const aid of aids) if (AID_ICONS[aid]) marks.push([AID_ICONS[aid], aid]);
  return marks;
}

/**
 * The card that a seat last played, with any colour that it named, or that it drew.
 * @param {Scene} scene @param {number} seat
 */
function lastMove({ last_moves = [], view: { side } }, seat) {
  const [card, color] = last_moves[seat]?.split(":") ?? [];
  if (!card) return null;
  if (card === "draw") return { words: t("table.last_drew"), sign: icon("draw") };
  const name = cardName(card, side) + (color ? ` (${colorName(color, side)})` : "");
  return { words: t("table.last_played", { card: name }), sign: cardFace(card, color, side) };
}

/** A seat in words: all that its picture shows. @param {Scene} scene @param {number} seat */
function describe(scene, seat) {
  const { view, seats } = scene;
  const { name, score, team } = seats[seat];
  const partner = isPartner(scene, seat);
  const backs = view.backs?.[seat].map((card) => cardName(card, otherSide(view.side))) ?? [];
  const facts = [
    !view.out.includes(seat) && t("table.cards", { count: view.counts[seat] }),
    leftAs(scene, seat),
    t("table.points", { count: score }),
    view.turn === seat && t("table.on_turn"),
    lastMove(scene, seat)?.words,
    team !== null && t(partner ? "table.partner" : "table.team", { team: teamLetter(team) }),
    ...marksOf(scene, seat).map(([, mark]) => t(`table.mark.${mark}`)),
    backs.length > 0 && t("table.back", { cards: listed(backs) }),
  ];
  return `${name}: ${facts.filter(Boolean).join(", ")}`;
}

/** @param {Scene} scene @param {number} seat @param {string} name @param {Mood} [feeling] */
function picture(scene, seat, name, feeling) {
  const { view } = scene;
  const player = scene.seats[seat];
  const { score, team } = player;
  const count = view.counts[seat];
  const place = (view.finished?.indexOf(seat) ?? -1) + 1;
  const knockedOut = view.knocked_out?.includes(seat);
  const mood = knockedOut ? "out" : (feeling ?? (place ? "happy" : count === 1 ? "sly" : "calm"));
  const shown = Math.min(count, BACKS_SHOWN);
  const backs = Array.from({ length: shown }, (_, i) => {
    const back = view.backs?.[seat][i];
    const face = back && cardFace(back, null, otherSide(view.side));
    return html`<i class=${back ? null : "plain"} style=${{ "--lean": i - (shown - 1) / 2 }}>${face}</i>`;
  });
  const marks = marksOf(scene, seat).map(
    ([name, mark]) => html`<i data-mark=${mark}>${icon(name)}</i>`,
  );
  const side =
    team !== null &&
    html`<b class="place-team" style=${{ "--team": team }}>${teamLetter(team)}</b>`;
  return html`
    <div class="place-portrait">
      <div class="place-backs">${backs}</div>
      ${avatar({ ...player, mood })}
      <div class="place-last">${lastMove(scene, seat)?.sign}</div>
      <div class="place-marks">${marks}</div>
      ${count > 0 && html`<b class="place-count">${count}</b>`}${side}
      ${(place > 0 || knockedOut) && html`<b class="place-left" data-place=${place}>${place ? t("table.place_short", { place }) : "KO"}</b>`}
    </div>
    <div class="place-plate">
      <bdi>${name}</bdi>
      <span>${t("table.pts", { count: score })}</span>
    </div>`;
}

/** One player's place. It stays in the page for the whole match, so that it can glide. */
class Place {
  #picture = element(html`<div class="place-picture" aria-hidden="true" />`);
  #words = box("span", "sr-only");
  element = box("li", "place", this.#picture, this.#words);
  name = "";
  /** @type {Mood | undefined} */
  #mood;
  #moodTimer = 0;
  #drawn = "";
  redraw = () => {};

  /** @param {number} seat @param {(seat: number) => void} tap */
  constructor(seat, tap) {
    this.element.dataset.seat = String(seat);
    this.element.addEventListener("click", () => tap(seat));
  }

  /** @param {Scene} scene @param {number} seat @param {boolean} target */
  show(scene, seat, target) {
    const { view, seats } = scene;
    const { classList } = this.element;
    classList.toggle("on-turn", view.turn === seat);
    classList.toggle("last-card", view.counts[seat] === 1);
    const out = view.out.includes(seat) && !view.finished?.includes(seat);
    classList.toggle("absent", out || !(seats[seat].present || seats[seat].bot));
    classList.toggle("won", view.winner === seat);
    classList.toggle("target", target);
    const words = describe(scene, seat);
    if (words !== this.#words.textContent) this.#words.textContent = words;
    this.redraw = () => {
      const subject = JSON.stringify([words, seats[seat], view.side, this.name, this.#mood]);
      if (subject !== this.#drawn)
        render(picture(scene, seat, this.name, this.#mood), this.#picture);
      this.#drawn = subject;
    };
    this.redraw();
  }

  /** Make a face for a moment. @param {Mood} [mood] */
  feel(mood) {
    clearTimeout(this.#moodTimer);
    this.#mood = mood;
    this.redraw();
    if (mood) this.#moodTimer = setTimeout(() => this.feel(), MOOD_MS);
  }
}

export class Seats {
  /** Everyone around the felt. */
  element = box("ol", "places");
  /** One's own place, which is beside the hand. */
  own = box("ol", "own-place");
  /** @type {Place[]} */
  #places = [];
  /** @type {number[]} clockwise, from the near side */
  #order = [];
  #nearTaken = false;
  /** @type {Scene["seats"]} */
  #people = [];
  /** @type {{subject: string, layout: ReturnType<typeof ring>} | undefined} */
  #arranged;

  /** @param {(seat: number) => void} tap */
  constructor(tap) {
    this.tap = tap;
  }

  /** @param {number} seat */
  at(seat) {
    return this.#places[seat]?.element;
  }

  /** @param {number} seat @param {Mood} mood */
  feel(seat, mood) {
    this.#places[seat]?.feel(mood);
  }

  /** @param {Scene} scene @param {number[]} targets The seats that a tap would choose. */
  show(scene, targets) {
    const { length } = scene.seats;
    const me = ownSeat(scene);
    const seats = scene.seats.map((_, step) => ((scene.view.seat ?? 0) + step) % length);
    this.#places = scene.seats.map((_, seat) => this.#places[seat] ?? new Place(seat, this.tap));
    for (const seat of seats) this.#places[seat].show(scene, seat, targets.includes(seat));
    const around = seats.filter((seat) => seat !== me);
    seatIn(
      this.element,
      around.map((seat) => this.at(seat)),
    );
    seatIn(this.own, me === null ? [] : [this.at(me)]);
    this.element.setAttribute("aria-label", t("table.players"));
    this.#order = scene.rules.clockwise ? seats : [seats[0], ...seats.slice(1).reverse()];
    this.#nearTaken = me === null;
    this.#people = scene.seats;
  }

  /** @param {Size} area @param {number} largest An avatar's width. @param {number} largestPile */
  arrange(area, largest, largestPile) {
    const options = { largest, largestPile, nearTaken: this.#nearTaken };
    const subject = JSON.stringify([
      area,
      options,
      this.#order,
      this.#people.map(({ name }) => name),
    ]);
    if (subject === this.#arranged?.subject) return this.#arranged.layout;
    const layout = ring(area, this.#order.length - 1, options);
    this.#arranged = { subject, layout };
    layout.seats.forEach(({ x, y }, index) => {
      const { style } = this.at(this.#order[index]);
      style.setProperty("--x", `${x}px`);
      style.setProperty("--y", `${y}px`);
    });
    this.element.style.setProperty("--avatar", `${layout.avatar}px`);
    this.element.classList.toggle("roomy", layout.roomy);
    this.#name(layout.avatar, layout.box.width);
    return layout;
  }

  /** @param {number} avatar @param {number} width of a seat */
  #name(avatar, width) {
    const size = Math.max(11, avatar * (this.element.matches(".roomy") ? 0.26 : 0.34));
    this.element.style.setProperty("--name", `${size}px`);
    for (const [seat, name] of shortNames(this.#people, (width * 0.96) / size - 0.5).entries()) {
      this.#places[seat].name = name;
      this.#places[seat].redraw();
    }
  }
}

/**
 * Touch the list only if it has changed, since that would restart every animation in it.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} places
 */
function seatIn(list, places) {
  const same =
    places.length === list.children.length && places.every((p, i) => p === list.children[i]);
  if (!same) list.replaceChildren(...places);
}
