// Arriving at a table: a name is all it takes.

import { avatar } from "../art/avatar.js";
import { logo } from "../art/logo.js";
import { h } from "../core/dom.js";
import { listed, spaced, t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { ask, digitsOf, question } from "./ask.js";
import { button, languagePicker } from "./controls.js";
import { go } from "./router.js";
import { claimSeat, joinTable } from "./tickets.js";

/** @import { Sitting } from "./sitting.js" */

const NAMED = 4;

/** @param {Sitting} sitting */
export function joining(sitting) {
  const { code, seats, status } = sitting.state;
  const names = seats.slice(0, NAMED).map(({ name }) => name);
  if (seats.length > NAMED) names.push(t("shell.join.more", { count: seats.length - NAMED }));
  const form = question(
    {
      kind: "name",
      label: t("shell.ask.name"),
      verb: t("shell.join.verb"),
      value: prefs.get("name"),
    },
    async (name) => {
      const { token } = await joinTable(code, name);
      prefs.set("name", name);
      await sitting.add(token);
    },
  );
  const note = sitting.unseated ? "unseated" : status !== "lobby" && "late";
  return h(
    "div",
    { class: "joining" },
    h("a", { href: "/", class: "brand" }, logo()),
    h(
      "div",
      { class: "panel stack" },
      h("div", { class: "faces" }, seats.slice(0, NAMED + 2).map(avatar)),
      h("h1", null, t("shell.table", { code: spaced(code) })),
      h("p", { class: "soft" }, listed(names)),
      note && h("p", { class: "callout" }, t(`shell.join.${note}`)),
      form,
    ),
    h(
      "div",
      { class: "pair" },
      button(t("shell.join.claim"), () => askSeatCode(sitting), {
        icon: "key",
        kind: "quiet small",
      }),
      button(t("shell.join.tv"), () => go(`/tv/${code}`), { icon: "tv", kind: "quiet small" }),
    ),
    languagePicker(),
  );
}

/** @param {Sitting} sitting */
export function askSeatCode(sitting) {
  const [title, about] = [t("shell.join.claim"), t("shell.join.claim_about")];
  const [label, verb] = [t("shell.seat_code.label"), t("shell.continue")];
  ask({ kind: "code", title, about, label, verb }, async (typed) => {
    await sitting.add((await claimSeat(sitting.code, digitsOf(typed))).token);
  });
}

/** Seat someone who has no device of their own. @param {Sitting} sitting */
export function askGuest(sitting) {
  const [title, about] = [t("shell.guest.title"), t("shell.guest.about")];
  const [label, verb] = [t("shell.guest.name"), t("shell.guest.verb")];
  ask({ kind: "name", title, about, label, verb }, async (name) => {
    await sitting.add((await joinTable(sitting.code, name, sitting.connections[0].token)).token);
  });
}
