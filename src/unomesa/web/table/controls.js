// The buttons: those of the bar above the table, and those of a turn beside the hand.

import { icon } from "../art/icons.js";
import { h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { ownSeat, suspects } from "./scene.js";

/** @import { Icon } from "../art/icons.js" */
/** @import { Player } from "./player.js" */
/** @import { Mode, Scene } from "./scene.js" */
/** @typedef {{key: string, label: string, look?: string, icon?: Icon, pressed?: boolean, shortcut?: string, act: () => void}} Control */

/** Buttons that stay keep their elements, so that no press lands on a vanished one.
 * @param {HTMLElement} row @param {(Control | false | undefined)[]} controls */
export function showButtons(row, controls) {
  patch(
    row,
    controls.map((control) => control && button(control)),
  );
}

/** @param {Control} control */
function button({ key, label, look, icon: picture, pressed, shortcut, act }) {
  const attributes = {
    class: ["button", look, picture && "round quiet"],
    "data-key": key,
    "aria-label": picture && label,
    "aria-pressed": pressed,
    "aria-keyshortcuts": shortcut,
    title: shortcut ? `${label} (${shortcut})` : picture && label,
    on: { click: act },
  };
  return h("button", attributes, picture ? icon(picture) : label);
}

/** @param {Scene} scene @param {{hint: () => void, react: () => void}} acts @returns {(Control | false | undefined)[]} */
export function tools({ can }, { hint, react }) {
  const sound = prefs.get("sound");
  const mayReact = can.react && prefs.get("reactions");
  return [
    can.hint && {
      key: "hint",
      label: t("table.hint"),
      icon: "hint",
      shortcut: t("table.key.hint"),
      act: hint,
    },
    mayReact && { key: "react", label: t("table.react"), icon: "smile", act: react },
    {
      key: "sound",
      label: t("table.sound"),
      icon: sound ? "sound" : "muted",
      pressed: sound,
      act: () => prefs.set("sound", !sound),
    },
  ];
}

/** @param {Scene} scene @param {Player} player @param {string} [advised] @returns {(Control | false)[]} */
export function turnButtons(scene, player, advised) {
  const { draft } = player;
  if (draft?.kind === "several") {
    const label = t("table.play_several", { count: draft.keys.length });
    return [
      { key: "cancel", label: t("table.cancel"), act: () => player.cancel() },
      {
        key: "play",
        label,
        look: "primary",
        shortcut: t("table.key.play"),
        act: () => player.confirm(),
      },
    ];
  }
  const { legal_moves: legal, view } = scene;
  const mayPlay = legal.some((move) => move.startsWith("play"));
  return ["challenge", "pass", "draw"].map((move) => {
    const owed = move === "draw" && view.penalty;
    const look = [!mayPlay && move !== "challenge" && "primary", move === advised && "advised"];
    return (
      legal.includes(move) && {
        key: move,
        label: owed ? t("table.draw_penalty", { count: owed }) : t(`table.${move}`),
        look: look.filter(Boolean).join(" "),
        shortcut: t(`table.key.${move}`),
        act: () => player.move(move),
      }
    );
  });
}

/** @param {Scene} scene @param {Player} player @param {string} [advised] @returns {(Control | false)[]} */
export function catchButton(scene, player, advised) {
  const look = advised?.startsWith("catch") ? "catch advised" : "catch";
  const act = () => player.catchAnyone();
  return [
    suspects(scene).length > 0 && {
      key: "catch",
      label: t("table.catch"),
      look,
      shortcut: t("table.key.catch"),
      act,
    },
  ];
}

/** @param {Scene} scene @param {Player} player @param {string} [advised] @returns {(Control | false)[]} */
export function unoButton(scene, player, advised) {
  const look = [
    "uno",
    scene.view.hand.length <= 2 && "near",
    advised?.endsWith("uno") && !player.armed && "advised",
  ];
  return [
    ownSeat(scene) !== null && {
      key: "uno",
      label: t("table.uno"),
      look: look.filter(Boolean).join(" "),
      pressed: player.armed,
      shortcut: t("table.key.uno"),
      act: () => player.uno(),
    },
  ];
}

/** The round and the goal; and on a shared screen, the code for latecomers. @param {Scene} scene @param {Mode} mode */
export function title({ round, rules, code }, mode) {
  const goal = rules.scoring === "winner" ? "table.target" : "table.limit";
  const parts = [
    t("table.round", { round }),
    rules.target && t(goal, { target: Number(rules.target) }),
  ];
  const invitation =
    mode === "tv" ? `\n${t("table.code", { code: code.replace(/\d{3}(?=\d)/g, "$& ") })}` : "";
  return parts.filter(Boolean).join(" · ") + invitation;
}
