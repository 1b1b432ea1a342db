// The buttons: those of the bar above the table, and those of a turn beside the hand.

import { icon } from "../../art/icons.js";
import { spaced, t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { classes, html } from "../../ui/html.js";
import { box, render } from "../elements.js";
import { mayPlay, ownSeat, suspects } from "../scene.js";

/** @import { Icon } from "../../art/icons.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Mode, Scene } from "../scene.js" */

/** @type {Record<string, Icon>} */
const PICTURES = {
  draw: "draw",
  pass: "pass",
  challenge: "bolt",
  catch: "hand",
  uno: "speech",
  cancel: "close",
  play: "check",
};

/**
 * @param {string} name Its shortcut is the catalogue's `table.key.NAME`.
 * @param {string} label
 */
function shortcut(name, label) {
  const letter = t(`table.key.${name}`);
  return { "aria-keyshortcuts": letter, title: `${label} (${letter})` };
}

/**
 * A button of the bar.
 * @param {string} name @param {Icon} picture @param {() => void} click @param {object} [more]
 */
function tool(name, picture, click, more) {
  const label = t(`table.${name}`);
  return html`
    <button class="button round quiet" key=${name} data-key=${name} aria-label=${label}
      title=${label} onClick=${click} ...${more}>${icon(picture)}</button>`;
}

/**
 * A button that makes a move.
 * @param {string} name @param {Record<string, unknown>} looks Its classes are the true ones.
 * @param {() => void} click @param {object} [more]
 */
function action(name, looks, click, label = t(`table.${name}`), more = {}) {
  const kind = classes("button", ...Object.keys(looks).filter((look) => looks[look]));
  return html`
    <button class=${kind} key=${name} data-key=${name} onClick=${click} ...${shortcut(name, label)}
      ...${more}>${icon(PICTURES[name])}<span>${label}</span></button>`;
}

/**
 * The round and the goal; on a shared screen, the code too.
 * @param {Scene} scene
 * @param {Mode} mode
 */
function heading({ round, rules, code, last_round }, mode) {
  const goal = rules.scoring === "winner" ? "table.target" : "table.limit";
  const target = rules.target ? ` · ${t(goal, { target: Number(rules.target) })}` : "";
  const invitation = mode === "tv" ? `\n${t("table.code", { code: spaced(code) })}` : "";
  const rounds = Number(rules.rounds);
  if (last_round && rules.target && rounds !== 1) return t("table.last_round") + invitation;
  if (round <= rounds) return t("table.round_of", { round, rounds }) + invitation;
  return t("table.round", { round }) + target + invitation;
}

/** Buttons that stay keep their elements, so that no press lands on a vanished one. */
export class Controls {
  bar = box("div", "table-bar");
  acts = box("div", "dock acts");
  catching = box("div", "");

  /** @param {Moves} moves @param {Record<"menu" | "hint" | "react", () => void>} requests */
  constructor(moves, requests) {
    this.moves = moves;
    this.requests = requests;
  }

  /** @param {Scene} scene @param {Mode} mode @param {string} [advised] A move. */
  show(scene, mode, advised) {
    const { moves } = this;
    const { menu, hint, react } = this.requests;
    const sound = prefs.get("sound");
    const toggleSound = () => prefs.set("sound", !sound);
    const order = prefs.get("byNumber") ? "sort_by_color" : "sort_by_number";
    const sort = () => prefs.set("byNumber", order === "sort_by_number");
    const bar = html`
      <div class="table-tools">
        ${tool("menu", "menu", menu)}
        ${ownSeat(scene) !== null && tool(order, order, sort, { key: "sort" })}
      </div>
      <h1>${heading(scene, mode)}</h1>
      <div class="table-tools">
        ${scene.can.hint && tool("hint", "hint", hint, shortcut("hint", t("table.hint")))}
        ${scene.can.react && prefs.get("reactions") && tool("react", "smile", react)}
        ${tool("sound", sound ? "sound" : "muted", toggleSound, { "aria-pressed": sound })}
      </div>`;
    render(bar, this.bar);

    const catchLooks = { catch: true, advised: advised?.startsWith("catch") };
    const catchButton = action("catch", catchLooks, () => moves.catchAnyone());
    render(suspects(scene).length > 0 && catchButton, this.catching);

    const near = scene.view.hand.length <= 2;
    const unoLooks = { uno: true, near, advised: advised?.endsWith("uno") && !moves.armed };
    const pressed = { "aria-pressed": moves.armed, "data-repeats": true };
    const unoButton = action("uno", unoLooks, () => moves.uno(), t("table.uno"), pressed);
    const acts = html`
      <div class="turn-buttons">${this.#turnButtons(scene, advised)}</div>
      <div>${ownSeat(scene) !== null && unoButton}</div>`;
    render(acts, this.acts);
  }

  /** @param {Scene} scene @param {string} [advised] */
  #turnButtons(scene, advised) {
    const { moves } = this;
    if (moves.draft?.kind === "several") {
      const label = t("table.play_several", { count: moves.draft.keys.length });
      return [
        action("cancel", {}, () => moves.cancel()),
        action("play", { primary: true }, () => moves.confirm(), label),
      ];
    }
    const { penalty, penalty_color } = scene.view;
    const legal = (/** @type {string} */ move) => scene.legal_moves.includes(move);
    return ["challenge", "pass", "draw"].map((move) => {
      // Draw keeps its place, so that Pass never comes up under the finger.
      const spent = move === "draw" && legal("pass");
      if (!legal(move)) return spent && action(move, {}, () => {}, undefined, { disabled: true });
      const looks = { primary: !mayPlay(scene) && move !== "challenge", advised: move === advised };
      const owed = move === "draw" && !penalty_color && penalty;
      const label = owed ? t("table.draw_penalty", { count: owed }) : t(`table.${move}`);
      return action(move, looks, () => moves.move(move), label);
    });
  }
}
