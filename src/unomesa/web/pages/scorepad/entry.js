// Entering a round, or correcting one: a hand at a time, and then the sum.

import { avatar } from "../../art/avatar.js";
import { ruleSetAt } from "../../features/rules/rulings.js";
import { t } from "../../session/i18n.js";
import { attempt, button, confirm } from "../../ui/controls.js";
import { html, useState } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { HandKeys, worthOf } from "./hand.js";

/** @import { Session } from "../../session/session.js" */
/** @import { CardKind, Hand, Pad, PadHand, Seated, Watcher } from "../../session/wire.js" */
/** @typedef {(Seated | Watcher) & Partial<Seated>} Someone */

/** @param {Session} session @param {number[]} players @returns {Someone[]} */
export function playersOn({ state }, players) {
  const everyone = [...state.seats, ...state.watchers];
  return players.flatMap((player) => everyone.find((one) => one.player === player) ?? []);
}

/** Whose hands this device may enter. A partner's counts for nothing. @param {Session} session @param {Someone[]} people @param {number} winner */
export function handsOwed(session, people, winner) {
  const team = people.find(({ player }) => player === winner)?.team ?? null;
  const losers = people.filter(
    (one) => one.player !== winner && (team === null || one.team !== team),
  );
  return losers.filter(({ player }) => session.can("score") || session.of(player));
}

/** @param {Session} session */
const stillIn = ({ state }) => state.seats.filter(({ out }) => !out);

/** A hand as it is sent. @param {PadHand} hand @returns {Hand} */
const entered = ({ worth: _, ...hand }) => hand;

/** Each tap is stored and shown to everyone, so a reload loses none. @param {Session} session @param {number} winner */
export async function openNextRound(session, winner) {
  const round = (session.state.pad?.rounds.length ?? 0) + 1;
  const { cards: kinds } = await ruleSetAt(session);
  attempt(() => session.send({ type: "enter", round, winner }));
  if (!session.can("score") && !handsOwed(session, stillIn(session), winner).length) return;
  /** @type {Map<number, Hand>} typed here, and not yet back from the server */
  const unsent = new Map();

  /** @param {Hand} hand */
  async function change(hand) {
    unsent.set(hand.player, hand);
    await session.amend(() => ({ type: "enter", round, hand }));
    if (unsent.get(hand.player) === hand) unsent.delete(hand.player);
  }
  openSheet((close) => {
    const pad = session.state?.pad;
    if (pad?.rounds.length !== round - 1 || !session.can("enter")) return null;
    const hands = [...unsent.values(), ...pad.hands.map(entered)];
    const props = { session, round, winner, kinds, hands, change, close };
    const name = playersOn(session, [winner])[0]?.name ?? "";
    const body = html`<${Hands} ...${props} people=${stillIn(session)} />`;
    return { title: t("pad.wins", { name, round }), kind: "pad-entry", body };
  });
}

/** Take back a winner who was tapped by mistake. @param {Session} session @param {Pad} pad */
export function clearRound(session, { rounds, hands }) {
  const clear = () =>
    session.amend(() => ({ type: "enter", round: rounds.length + 1, clear: true }));
  const lost = hands.some(({ player }) => session.can("score") || session.of(player));
  const question = { title: t("pad.clear"), text: t("pad.clear_about"), verb: t("pad.clear_verb") };
  return lost ? confirm(question, clear) : clear();
}

/** @param {Session} session @param {number} round */
export async function openCorrection(session, round) {
  const { cards: kinds } = await ruleSetAt(session);
  const sheets = session.state.pad?.rounds ?? [];
  const { players } = sheets[round - 1];
  let { winner } = sheets[round - 1];
  let hands = sheets[round - 1].hands.map(entered);
  /** @param {Hand} hand */
  function change(hand) {
    hands = [hand, ...hands];
  }
  const crown = (/** @type {any} */ { target }) =>
    attempt(() => {
      winner = Number(target.value);
    });
  const [title, verb] = [t("pad.undo_title", { round }), t("pad.undo")];
  const undo = () =>
    confirm({ title, text: t("pad.undo_about"), verb }, () =>
      session.send({ type: "undo", round, rounds: sheets.length }),
    );
  openSheet((close) => {
    if (session.state?.pad?.rounds.length !== sheets.length || !session.can("undo")) return null;
    const people = playersOn(session, players);
    const props = { session, round, winner, people, kinds, hands, change, close };
    const options = people.map(
      ({ player, name }) => html`<option value=${player}>${name}</option>`,
    );
    const body = html`
      <label class="row pad-choice">
        ${t("pad.winner")}<select value=${winner} onChange=${crown}>${options}</select>
      </label>
      <${Hands} key=${winner} ...${props} />`;
    const tools = button(title, undo, { icon: "trash", kind: "round quiet danger" });
    return { title: t("pad.correct", { round }), kind: "pad-entry", tools, body };
  });
}

/**
 * @param {{session: Session, round: number, winner: number, people: Someone[], kinds: CardKind[],
 *   hands: Hand[], change: (hand: Hand) => unknown, close: () => void}} props
 *   a player's first hand in `hands` is the one that counts
 */
function Hands({ session, round, winner, people, kinds, hands, change, close }) {
  const owed = handsOwed(session, people, winner);
  const handOf = (/** @type {number} */ player) => hands.find((hand) => hand.player === player);
  const blank = owed.filter(({ player }) => !handOf(player));
  const [chosen, choose] = useState((blank[0] ?? owed[0])?.player);
  const current = owed.find(({ player }) => player === chosen) ?? owed[0];
  if (!current) return null;
  const hand = handOf(current.player) ?? { player: current.player };
  const next = blank.find((one) => one !== current);
  const scorer = session.can("score");

  async function proceed() {
    if (!handOf(current.player)) attempt(() => change(hand));
    if (next) return choose(next.player);
    const all = owed.map(({ player }) => handOf(player) ?? { player });
    async function addUp() {
      if (scorer) await session.amend(() => ({ type: "score", round, winner, hands: all }));
      close();
    }
    const odd = all.find(({ total }) => (total ?? 0) > (session.state.pad?.dearest_hand ?? 0));
    if (!odd) return addUp();
    choose(odd.player);
    const [{ name }] = playersOn(session, [odd.player]);
    const title = t("pad.odd_title", { name, total: odd.total ?? 0 });
    confirm({ title, text: t("pad.odd_about"), verb: t("pad.odd_keep") }, addUp);
  }
  const tabs = owed.map((who) => {
    const held = handOf(who.player);
    const { worth } = session.state.pad?.hands.find((one) => one.player === who.player) ?? {};
    return html`
      <button key=${who.player} aria-pressed=${who === current} onClick=${() => choose(who.player)}>
        ${avatar(who)}<bdi>${who.name}</bdi><b>${held ? (worthOf(held, kinds) ?? worth ?? "✕") : "…"}</b>
      </button>`;
  });
  const verb = next ? t("pad.next", { name: next.name }) : t(scorer ? "pad.add_up" : "pages.done");
  const keys = { hand, kinds, mercy: Boolean(session.state.rules.mercy), proceed };
  return html`
    <div class="pad-hands" role="group" aria-label=${t("pad.whose")}>${tabs}</div>
    <${HandKeys} key=${current.player} ...${keys} change=${(/** @type {Hand} */ hand) => attempt(() => change(hand))} />
    ${button(verb, proceed, { icon: next ? "next" : "check", kind: "primary big", key: "proceed" })}`;
}
