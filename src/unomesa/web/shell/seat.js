// One player's sheet: who they are, the help they have, and what the host can do about them.

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { closeSheets } from "../core/ui.js";
import { ask } from "./ask.js";
import { button, caption, confirm, segmented, toggle } from "./controls.js";
import { openSeatCode } from "./invite.js";
import { go } from "./router.js";
import { guide } from "./rules/guide.js";

/** @import { Icon } from "../art/icons.js" */
/** @import { Aid, Seat, State, Watcher } from "../core/protocol.js" */
/** @import { Sitting } from "./sitting.js" */

/** @type {Record<Aid, Icon>} */
const AIDS = {
  auto_uno: "speech",
  no_timer: "untimed",
  large_cards: "large",
  high_contrast: "contrast",
  hints: "hint",
};

/**
 * A few words on who this is: "You · Host", "Hard bot", "Away".
 * @param {Sitting} sitting
 * @param {Watcher & Partial<Seat>} who
 */
export function role(sitting, who) {
  const { seats, host, you } = sitting.state;
  const owner = seats.find(({ player }) => player === who.beside);
  const words = [
    who.player === you?.player && t("shell.role.you"),
    who.player === host && t("shell.role.host"),
    who.bot && t("shell.role.bot", { level: t(`bot.${who.bot}`) }),
    owner && t("shell.role.beside", { name: owner.name }),
    who.stand_in ? t("shell.role.stand_in") : !who.bot && !who.present && t("shell.role.away"),
    who.out && t("shell.role.out"),
    !who.aids && t("shell.role.watching"),
  ];
  return words.filter(Boolean).join(" · ");
}

/**
 * A seat's team and its help, for everyone to see.
 * @param {State} state
 * @param {Seat} seat
 */
export function badges({ hints }, { aids, team }) {
  return h(
    "span",
    { class: "badges" },
    team !== null && h("span", { class: "chip gold" }, t("shell.team", { number: team + 1 })),
    aids
      .filter((aid) => hints || aid !== "hints")
      .map((aid) => {
        const name = t(`shell.aid.${aid}`);
        return h("span", { role: "img", "aria-label": name, title: name }, icon(AIDS[aid]));
      }),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} player
 */
export function openSeat(sitting, player) {
  /** @returns {(Watcher & Partial<Seat>) | undefined} */
  const find = () =>
    [...sitting.state.seats, ...sitting.state.watchers].find((who) => who.player === player);
  sitting.sheet(
    () => find()?.name ?? "",
    () => {
      const who = find();
      if (!who) return null;
      const score = sitting.state.round > 0 && who.score !== undefined;
      const points = score ? t("shell.points", { count: who.score ?? 0 }) : undefined;
      return [
        h(
          "div",
          { class: "row portrait" },
          avatar(who),
          caption(role(sitting, who) || t("shell.role.player"), points),
        ),
        levels(sitting, who),
        ordering(sitting, player),
        who.aids && !who.bot && aids(sitting, player, who.aids),
        h("div", { class: "stack" }, tools(sitting, who)),
      ];
    },
  );
}

/**
 * @param {Sitting} sitting
 * @param {Watcher & Partial<Seat>} who
 */
function levels(sitting, { player, bot }) {
  if (!bot || !sitting.can("set_bot", player)) return null;
  /** @type {[string, string][]} */
  const options = guide().bots.map((level) => [level, t(`bot.${level}`)]);
  return [
    segmented(t("shell.seat.level"), options, bot, (level) =>
      sitting.send({ type: "set_bot", player, level }),
    ),
    h("p", { class: "soft" }, t(`shell.level.${bot}`)),
  ];
}

/**
 * @param {Sitting} sitting
 * @param {number} player
 */
function ordering(sitting, player) {
  const order = sitting.state.seats.map((seat) => seat.player);
  const place = order.indexOf(player);
  if (place < 0 || order.length < 2 || !sitting.can("order")) return null;
  /**
   * @param {number} step
   * @param {Icon} picture
   */
  const shift = (step, picture) => {
    const other = order[place + step];
    const players = order.map((one) => (one === player ? other : one === other ? player : one));
    const label = t(step < 0 ? "shell.seat.earlier" : "shell.seat.later");
    const looks = { icon: picture, kind: "round", off: other === undefined };
    return button(label, () => sitting.send({ type: "order", players }), looks);
  };
  const where = t("shell.seat.place", { place: place + 1, seats: order.length });
  return h(
    "div",
    { class: "stepper wide" },
    shift(-1, "back"),
    h("output", null, where),
    shift(1, "next"),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} player
 * @param {Aid[]} chosen
 */
function aids(sitting, player, chosen) {
  const able = sitting.can("aids", player);
  const shown = able ? /** @type {Aid[]} */ (Object.keys(AIDS)) : chosen;
  const rows = shown.map((aid) => {
    const barred = aid === "hints" && !sitting.state.hints;
    const about = t(barred ? "shell.aid.hints_off" : `shell.aid.${aid}_about`);
    const on = chosen.includes(aid) && !barred;
    const row = {
      key: aid,
      name: t(`shell.aid.${aid}`),
      about,
      on,
      icon: AIDS[aid],
      locked: barred || !able,
    };
    return toggle(row, (wanted) =>
      sitting.amend(({ seats }) => {
        const others =
          seats.find((seat) => seat.player === player)?.aids.filter((one) => one !== aid) ?? [];
        return { type: "aids", player, aids: wanted ? [...others, aid] : others };
      }),
    );
  });
  return rows.length > 0 && h("div", null, h("h3", null, t("shell.aid.title")), rows);
}

/**
 * @param {Sitting} sitting
 * @param {Watcher} who
 */
function tools(sitting, who) {
  const { player, name } = who;
  const own = sitting.of(player);
  /** @param {string} type */
  const send = (type) => async () => {
    await sitting.send({ type, player });
    if (type !== "remove") closeSheets();
  };
  const rename = () =>
    ask(
      {
        kind: "name",
        title: t("shell.seat.rename"),
        label: t("shell.ask.name"),
        verb: t("shell.save"),
        value: name,
      },
      async (next) => {
        await own?.send({ type: "rename", name: next });
        if (own === sitting.connections[0]) prefs.set("name", next);
      },
    );
  const verb = t("shell.seat.remove");
  const text = t(
    sitting.state.status === "lobby" ? "shell.seat.remove_about" : "shell.seat.remove_playing",
  );
  const isBot = "bot" in who && who.bot;
  const remove = isBot
    ? send("remove")
    : () => confirm({ title: t("shell.seat.remove_title", { name }), text, verb }, send("remove"));
  return [
    own?.state?.can.rename && button(t("shell.seat.rename"), rename, { icon: "person" }),
    sitting.can("take_seat", player) &&
      button(t("shell.seat.take"), send("take_seat"), { icon: "swap", kind: "primary" }),
    sitting.can("stand_in", player) &&
      button(t(own ? "shell.stand_in.own" : "shell.stand_in.call"), send("stand_in"), {
        icon: "bot",
      }),
    sitting.can("seat_code", player) &&
      button(
        t(own ? "shell.seat_code.move" : "shell.seat_code.recover"),
        () => openSeatCode(sitting, who),
        { icon: own ? "phone" : "key" },
      ),
    own
      ? button(t("shell.leave.title"), () => askToLeave(sitting, own), {
          icon: "leave",
          kind: "danger",
        })
      : sitting.can("remove", player) && button(verb, remove, { icon: "trash", kind: "danger" }),
  ];
}

/**
 * @param {Sitting} sitting
 * @param {import("../core/connection.js").Connection} connection
 */
export function askToLeave(sitting, connection) {
  const text = t(sitting.state.status === "lobby" ? "shell.leave.about" : "shell.leave.playing");
  confirm({ title: t("shell.leave.ask"), text, verb: t("shell.leave.verb") }, async () => {
    const last = sitting.connections.length === 1;
    await sitting.leave(connection);
    if (last) await go("/");
  });
}
