// Getting a place back on a device that does not have it: by saying who one is, or by a code.

import { avatar } from "../../art/avatar.js";
import { api, refusedAs } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { notePass } from "../../session/passes.js";
import { claimPlayer, claimSeat, ownerSecret, recoverSeat } from "../../session/tickets.js";
import { ask, digitsOf, question, SEAT_CODE_DIGITS } from "../../ui/ask.js";
import { button } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { closeSheets, go, openSheet, reopen } from "../../ui/navigation.js";
import { byFace, whoIsAway } from "./away.js";

/** @import { Session } from "../../session/session.js" */
/** @import { State } from "../../session/wire.js" */

/** @param {string} typed */
const seatCodeIn = (typed) => digitsOf(typed).slice(-SEAT_CODE_DIGITS);

/** @param {Session} session @param {string} typed */
export async function useSeatCode(session, typed) {
  await session.reclaim((await claimSeat(session.code, seatCodeIn(typed))).token);
  closeSheets();
}

/** @param {Session} session */
function codeField(session) {
  const [label, verb] = [t("pages.seat_code.label"), t("pages.continue")];
  return question({ kind: "code", label, verb }, (typed) => useSeatCode(session, typed));
}

/** @param {Session} session */
export const openComingBack = (session) =>
  openSheet(() => {
    const body = html`
      <p class="soft">${t("pages.join.claim_about")}</p>
      ${codeField(session)}${session.state && whoIsAway(session.state, (who) => thatIsMe(session, who))}`;
    return { title: t("pages.join.claim"), kind: "asking", body };
  }, true);

/** At once, when the host says yes, or by a code for the host. @param {State} state @param {number} player */
function wayBack({ status, seats, lasting_host, from_afar, key }, player) {
  if (player === lasting_host) return ownerSecret() ? "now" : "host";
  if (from_afar || key === null) return "afar";
  return status === "playing" && seats.some((seat) => seat.player === player) ? "asked" : "now";
}

/** @param {Session} session @param {number} player @param {boolean} [beside] those at this device stay */
async function comeBack(session, player, beside) {
  const { code, state } = session;
  const { token } = await (player === state.lasting_host
    ? claimSeat(code, (await recoverSeat(code, player)).seat_code)
    : claimPlayer(code, player));
  await (beside ? session.add(token) : session.reclaim(token));
  closeSheets();
}

/**
 * Someone has tapped a face. Where faces are the way in, that is enough.
 * @param {Session} session
 * @param {{player: number, name: string}} who
 * @param {boolean} [beside] for one more player at this device
 */
export function thatIsMe(session, who, beside) {
  const enough = byFace(session.state) && wayBack(session.state, who.player) === "now";
  return enough ? comeBack(session, who.player, beside) : isThatYou(session, who);
}

/**
 * @param {Session} session
 * @param {{player: number, name: string}} who is away
 * @param {() => unknown} [otherwise] what a namesake does instead
 */
export function isThatYou(session, who, otherwise) {
  const { player, name } = who;
  openSheet((close) => {
    if (!session.state) return null;
    const way = wayBack(session.state, player);
    const yes = () => comeBack(session, player);
    async function no() {
      await otherwise?.();
      close();
    }
    const body = html`
      <div class="row portrait">${avatar(who)}<p>${t(`pages.back.${way}`, { name })}</p></div>
      ${way === "host" ? codeField(session) : button(t("pages.back.yes", { name }), yes, { kind: "primary" })}
      ${button(t("pages.back.no"), no)}`;
    return { title: t("pages.back.title"), kind: "asking", body };
  }, true);
}

/** A locked table takes its watch code, or a seat code. @param {Session} session */
export function askPass({ code }) {
  const [title, about] = [t("pages.locked.enter"), t("pages.locked.enter_about")];
  const [label, verb] = [t("pages.locked.code"), t("pages.continue")];
  ask({ kind: "code", title, about, label, verb }, async (typed) => {
    const digits = seatCodeIn(typed);
    notePass(code, null, digits);
    try {
      await api(`/tables/${code}`);
    } catch (error) {
      if (!refusedAs(error, "locked")) throw error;
      return goToSeat(code, digits);
    }
    await reopen();
  });
}

/** @param {string} code @param {string} seatCode */
async function goToSeat(code, seatCode) {
  const { token } = await claimSeat(code, seatCode);
  await go(`/t/${code}`, { claimed: token });
}

/** Digits that name no table may be a seat code, with its table's in front or without. @param {string} digits */
export async function followSeatCode(digits) {
  const [code, seatCode] = [digits.slice(0, -SEAT_CODE_DIGITS), digits.slice(-SEAT_CODE_DIGITS)];
  if (code) return goToSeat(code, seatCode);
  const [title, about] = [t("pages.back.which"), t("pages.back.which_about")];
  const [label, verb] = [t("pages.code"), t("pages.continue")];
  ask({ kind: "code", title, about, label, verb }, (typed) => goToSeat(digitsOf(typed), seatCode));
}
