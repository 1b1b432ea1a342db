// Getting a place back on a device that does not have it: by saying who one is, or by a code.

import { avatar } from "../art/avatar.js";
import { api, refusedAs } from "../session/api.js";
import { t } from "../session/i18n.js";
import { notePass } from "../session/passes.js";
import { claimPlayer, claimSeat, ownerSecret, recoverSeat } from "../session/tickets.js";
import { ask, digitsOf, question, SEAT_CODE_DIGITS } from "../ui/ask.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { closeSheets, go, openSheet, reopen } from "../ui/navigation.js";
import { whoIsAway } from "./away.js";

/** @import { Session } from "../session/session.js" */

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
      ${codeField(session)}${session.state && whoIsAway(session.state, (who) => isThatYou(session, who))}`;
    return { title: t("pages.join.claim"), kind: "asking", body };
  }, true);

/**
 * @param {Session} session
 * @param {{player: number, name: string}} who is away
 * @param {() => unknown} [otherwise] what a namesake does instead
 */
export function isThatYou(session, who, otherwise) {
  const { code } = session;
  const { player, name } = who;
  openSheet((close) => {
    if (!session.state) return null;
    const { status, seats, lasting_host } = session.state;
    const isHost = player === lasting_host;
    const inPlay = status === "playing" && seats.some((seat) => seat.player === player);
    const way = isHost ? (ownerSecret() ? "now" : "host") : inPlay ? "asked" : "now";
    async function yes() {
      const ticket = isHost
        ? claimSeat(code, (await recoverSeat(code, player)).seat_code)
        : claimPlayer(code, player);
      await session.reclaim((await ticket).token);
      closeSheets();
    }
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
