// One player's sheet: who they are, the help they have, and what the host can do about them.

import { avatar } from "../../art/avatar.js";
import { cardFace, otherSide } from "../../art/card.js";
import { AID_ICONS, icon } from "../../art/icons.js";
import { botLevels } from "../../features/rules/options.js";
import { onDevice } from "../../session/address.js";
import { t, teamLetter } from "../../session/i18n.js";
import { isElsewhere, isReachable } from "../../session/invitations.js";
import { prefs } from "../../session/prefs.js";
import { cardName } from "../../table/scene.js";
import { button, caption, confirm, segmented, toggle } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { closeSheets, go, openSheet } from "../../ui/navigation.js";
import { openSeatCode } from "../inviting/invite.js";
import { isOwner } from "./profile.js";

/** @import { Icon } from "../../art/icons.js" */
/** @import { Seated, State, Watcher } from "../../session/wire.js" */
/** @import { Connection } from "../../session/connection.js" */
/** @import { Session } from "../../session/session.js" */

/** @typedef {Seated["aids"][0]} Aid */
/** @typedef {(Seated | Watcher) & Partial<Seated & Watcher>} Someone A player, with or without a seat. */

const FEWEST_DEALT = 2;

/** @param {Session} session @param {number} player */
export const openProfile = async (session, player) =>
  (await import("./profile-sheet.js")).openProfile(session, player);

/**
 * A few words on who this is: "You · Host", "Hard bot", "Away".
 * @param {Session} session
 * @param {Someone} who
 */
export function role(session, who) {
  const { seats, host, you } = session.state;
  const owner = seats.find(({ player }) => player === who.beside);
  const words = [
    who.player === you?.player && t("pages.role.you"),
    who.player === host && t("pages.role.host"),
    who.bot && t("pages.role.bot", { level: t(`bot.${who.bot}`) }),
    owner && t("pages.role.beside", { name: owner.name }),
    who.stand_in ? t("pages.role.stand_in") : !who.bot && !who.present && t("pages.role.away"),
    who.head_start && t("pages.head_start.fewer", { count: who.head_start }),
    who.out && t("pages.role.out"),
    !who.aids &&
      t(
        `pages.role.${who.claims !== null ? "claims" : who.wants_seat ? "wants_seat" : "watching"}`,
      ),
  ];
  return words.filter(Boolean).join(" · ");
}

/**
 * A seat's team and its help, for everyone to see.
 * @param {State} state
 * @param {Seated} seat
 */
export function badges({ hints }, { aids, team, head_start: count }) {
  const marks = aids.map((aid) => {
    if (!AID_ICONS[aid] || (aid === "hints" && !hints)) return null;
    const name = t(`pages.aid.${aid}`);
    return html`<span role="img" aria-label=${name} title=${name}>${icon(AID_ICONS[aid])}</span>`;
  });
  const side =
    team !== null &&
    html`<span class="chip gold">${t("pages.team", { team: teamLetter(team) })}</span>`;
  const fewer = t("pages.head_start.fewer", { count });
  const ahead =
    count > 0 &&
    html`<span class="chip gold" role="img" aria-label=${fewer} title=${fewer}>−${count}${icon("cards")}</span>`;
  return html`<span class="badges">${side}${ahead}${marks}</span>`;
}

/**
 * @param {Session} session
 * @param {number} player
 */
export function openSeat(session, player) {
  openSheet(() => {
    if (!session.state) return null;
    const { seats, watchers, round } = session.state;
    /** @type {Someone | undefined} */
    const who = [...seats, ...watchers].find((one) => one.player === player);
    if (!who) return null;
    const points = round && who.score !== undefined ? t("pages.points", { count: who.score }) : "";
    const body = html`
      <div class="row portrait">
        ${avatar(who)}${caption(role(session, who) || t("pages.role.player"), points)}
      </div>
      ${session.of(player) && button(t("pages.profile"), () => openProfile(session, player), { icon: "pencil" })}
      ${!session.cover.up && backs(session.state, player)}${levels(session, who)}${ordering(session, player)}
      ${who.aids && !who.bot && gentle(session, player, who.aids)}${headStart(session, who)}
      ${who.aids && !who.bot && aids(session, player, who.aids)}
      <div class="stack">${tools(session, who)}</div>`;
    return { title: who.name, body };
  });
}

/**
 * @param {Session} session
 * @param {Someone} who
 */
function levels(session, { player, bot }) {
  if (!bot || !session.can("set_bot", player)) return null;
  const label = (/** @type {string} */ level) => t(`bot.${level}`);
  const choose = (/** @type {string} */ level) => session.send({ type: "set_bot", player, level });
  return html`
    ${segmented(t("pages.seat.level"), botLevels(), label, bot, choose)}
    <p class="soft">${t(`pages.level.${bot}`)}</p>`;
}

/**
 * @param {Session} session
 * @param {number} player
 */
function ordering(session, player) {
  const order = session.state.seats.map((seat) => seat.player);
  const place = order.indexOf(player);
  if (place < 0 || order.length < 2 || !session.can("order")) return null;
  /**
   * @param {number} step
   * @param {Icon} picture
   */
  const shift = (step, picture) => {
    const other = order[place + step];
    const players = order.map((one) => (one === player ? other : one === other ? player : one));
    const label = t(step < 0 ? "pages.seat.earlier" : "pages.seat.later");
    const looks = { icon: picture, kind: "round", off: other === undefined };
    return button(label, () => session.send({ type: "order", players }), looks);
  };
  const where = t("pages.seat.place", { place: place + 1, seats: order.length });
  return html`
    <div class="stepper wide" data-repeats>${shift(-1, "back")}<output>${where}</output>${shift(1, "next")}</div>`;
}

/**
 * Turn some help on or off. The device remembers its own player's.
 * @param {Session} session @param {number} player @param {Aid[]} changed @param {boolean} on
 */
async function setAids(session, player, changed, on) {
  const amended = (/** @type {Aid[]} */ aids) => [
    ...aids.filter((aid) => !changed.includes(aid)),
    ...(on ? changed : []),
  ];
  await session.amend(({ seats }) => {
    const aids = amended(seats.find((seat) => seat.player === player)?.aids ?? []);
    return { type: "aids", player, aids };
  });
  if (isOwner(session, player)) prefs.set("aids", amended(prefs.get("aids")));
}

/**
 * @param {Session} session
 * @param {number} player
 * @param {Aid[]} chosen
 */
function aids(session, player, chosen) {
  const able = session.can("aids", player);
  const shown = /** @type {Aid[]} */ (Object.keys(AID_ICONS)).filter(
    (aid) => able || chosen.includes(aid),
  );
  const rows = shown.map((aid) => {
    const barred = aid === "hints" && !session.state.hints;
    const on = chosen.includes(aid) && !barred;
    const hostsToGive =
      aid === "no_timer" && !on && !session.state.timer_opt_out && !session.can("configure");
    const about = t(`pages.aid.${aid}_${barred || hostsToGive ? "off" : "about"}`);
    const row = {
      key: aid,
      name: t(`pages.aid.${aid}`),
      about,
      on,
      icon: AID_ICONS[aid],
      locked: barred || hostsToGive || !able,
    };
    return toggle(row, (wanted) => setAids(session, player, [aid], wanted));
  });
  return rows.length > 0 && html`<div><h3>${t("pages.aid.title")}</h3>${rows}</div>`;
}

/**
 * All that a small child needs, in one switch. Their own device follows it: see `followChild`.
 * @param {Session} session @param {number} player @param {Aid[]} chosen
 */
function gentle(session, player, chosen) {
  if (!session.can("aids", player)) return null;
  const untimed = session.state.timer_opt_out || session.can("configure");
  const help = /** @type {Aid[]} */ (
    ["small_child", "auto_uno", "large_cards", untimed && "no_timer"].filter(Boolean)
  );
  const [name, about] = [t("pages.aid.child"), t("pages.aid.child_about")];
  const row = { key: "child", name, about, on: chosen.includes("small_child") };
  return toggle({ ...row, icon: "star" }, (wanted) => setAids(session, player, help, wanted));
}

/** For the host: how many cards they start with. @param {Session} session @param {Someone} who */
function headStart(session, { player, head_start: fewer, aids }) {
  if (fewer === undefined || !session.can("head_start", player)) return null;
  const { rules, suggested_head_start: count } = session.state;
  const dealt = Number(rules.hand_size) - fewer;
  const give = (/** @type {number} */ cards) => session.send({ type: "head_start", player, cards });
  /** @type {(words: string, icon: Icon, cards: number, off: boolean) => unknown} */
  const step = (words, icon, cards, off) =>
    button(t(`pages.head_start.${words}`), () => give(cards), { icon, kind: "round", off });
  const advice = count ? t("pages.head_start.advice", { cards: dealt + fewer - count }) : undefined;
  const offer =
    Boolean(count && !fewer && aids?.includes("small_child")) &&
    button(t("pages.head_start.give"), () => give(Number(count)), {
      icon: "cards",
      kind: "primary",
    });
  return html`
    <div class="setting wraps">${icon("cards")}${caption(t("pages.head_start.title"), advice)}</div>
    ${offer}
    <div class="stepper wide" data-repeats>
      ${step("less", "minus", fewer + 1, dealt <= FEWEST_DEALT)}
      <output>${t("pages.head_start.dealt", { cards: dealt })}</output>
      ${step("more", "plus", fewer - 1, !fewer)}
    </div>`;
}

/** The other face of their cards, in Flip. @param {State} state @param {number} player */
function backs({ seats, view }, player) {
  const side = otherSide(view?.side);
  const cards = view?.backs?.[seats.findIndex((seat) => seat.player === player)]?.map(
    (card) =>
      html`<li><span role="img" aria-label=${cardName(card, side)}>${cardFace(card, null, side)}</span></li>`,
  );
  const title = html`<h3>${t("pages.seat.backs")}</h3>`;
  return (
    cards?.[0] &&
    html`<div class="stack">${title}<ul class="changes seen-backs">${cards}</ul></div>`
  );
}

/**
 * @param {Session} session
 * @param {Someone} who
 */
function tools(session, who) {
  const { player, name } = who;
  const own = session.of(player);
  /** @param {"remove" | "take_seat" | "stand_in" | "make_host" | "confirm" | "decline"} type */
  const send = (type) => async () => {
    await session.send({ type, player });
    if (type !== "remove") closeSheets();
  };
  const verb = t("pages.seat.remove");
  const text = [
    botTakesOver(session.state, player) && t("pages.seat.remove_playing"),
    t(session.state.locked ? "pages.seat.remove_locked" : "pages.seat.remove_about"),
  ]
    .filter(Boolean)
    .join(" ");
  const crown = {
    title: t("pages.seat.host_title", { name }),
    text: t("pages.seat.host_about"),
    verb: t("pages.seat.host"),
  };
  const claims = session.can("confirm", player);
  const isBot = who.bot;
  const remove = isBot
    ? send("remove")
    : () => confirm({ title: t("pages.seat.remove_title", { name }), text, verb }, send("remove"));
  return [
    claims && button(t("pages.back.confirm"), send("confirm"), { icon: "check", kind: "primary" }),
    session.can("decline", player) &&
      button(t(claims ? "pages.back.decline" : "pages.late.decline"), send("decline"), {
        icon: "close",
      }),
    session.can("take_seat", player) &&
      button(t("pages.seat.take"), send("take_seat"), { icon: "swap", kind: "primary" }),
    session.can("stand_in", player) &&
      button(t(own ? "pages.stand_in.own" : "pages.stand_in.call"), send("stand_in"), {
        icon: "bot",
      }),
    session.can("seat_code", player) &&
      isReachable(session) &&
      button(
        t(own ? "pages.seat_code.move" : "pages.seat_code.recover"),
        () => [own && closeSheets(), openSeatCode(session, who)][1],
        { icon: own ? "phone" : "key" },
      ),
    session.can("make_host", player) &&
      button(crown.verb, () => confirm(crown, send("make_host")), { icon: "crown" }),
    own
      ? mayLeave(session, player) &&
        button(t("pages.leave.title"), () => askToLeave(session, own), {
          icon: "leave",
          kind: "danger",
        })
      : !claims &&
        session.can("remove", player) &&
        button(verb, remove, { icon: "trash", kind: "danger" }),
  ];
}

/** Nothing could give the host's place back to the phone that has the table. @param {Session} session @param {number} player */
export const mayLeave = ({ code, state }, player) =>
  !onDevice || isElsewhere(code) || player !== state.lasting_host;

/** @param {State} state @param {number} [player] who goes */
const botTakesOver = ({ status, seats, pad }, player) =>
  !pad &&
  ["playing", "between_rounds"].includes(status) &&
  seats.some((seat) => seat.player === player);

/** Whose connection this is, seated or watching. @param {Connection} connection */
export const personOf = ({ state }) =>
  state && [...state.seats, ...state.watchers].find(({ player }) => player === state.you?.player);

/** What leaving would mean. @param {Connection} connection */
export function leaving({ state }) {
  const staysHost = (state?.title || state?.pad) && state.you?.player === state.lasting_host;
  if (staysHost) return t("pages.leave.host");
  if (state && botTakesOver(state, state.you?.player)) return t("pages.leave.playing");
  return t(state?.locked ? "pages.leave.locked" : "pages.leave.about");
}

/** @param {Session} session @param {Connection} connection */
export function askToLeave(session, connection) {
  const name = session.connections.length > 1 && personOf(connection)?.name;
  const title = name ? t("pages.leave.ask_name", { name }) : t("pages.leave.ask");
  confirm({ title, text: leaving(connection), verb: t("pages.leave.verb") }, async () => {
    const last = session.connections.length === 1;
    await session.leave(connection);
    await (last ? go("/") : closeSheets());
  });
}
