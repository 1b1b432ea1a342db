// Who this device's player is. Their face and their help follow them from table to table.

import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { speak } from "../../table/speech/voice.js";

/** @import { Session } from "../../session/session.js" */

/** @param {Session} session @param {number} player */
const seated = ({ state }, player) => state.seats.find((seat) => seat.player === player);

/** Whether this is the device's own player, and no guest on it. @param {Session} session @param {number} player */
export const isOwner = ({ connections }, player) => connections[0]?.state?.you?.player === player;

/** They began with one tap, and have yet to say who they are. @param {Session} session @param {number} player */
export const isNameless = (session, player) =>
  isOwner(session, player) &&
  !prefs.get("name") &&
  seated(session, player)?.name === t("pages.home.default_name");

/** Whether a small child plays on this device, by their own word or the host's. @param {Session} session */
export const hasChild = (session) =>
  prefs.get("aids").includes("small_child") ||
  session.state.seats.some(
    ({ player, aids }) => session.of(player) && aids.includes("small_child"),
  );

/** A child's device speaks, and takes two taps to play, until that is changed. @param {boolean} child */
export function followChild(child) {
  if (child === prefs.get("child")) return;
  for (const key of /** @type {const} */ (["child", "twoTaps", "voice"])) prefs.set(key, child);
  speak(t("pages.settings.voice_on"));
}

/** Bring what is remembered to a table, the first time that its owner sits there. @param {Session} session */
export function bringProfile(session) {
  const [connection] = session.connections;
  const { state } = connection;
  const me = state?.you && seated(session, state.you.player);
  // A seat that was claimed may be someone else's, with a face of its own.
  if (!me || !(me.name === prefs.get("name") || isNameless(session, me.player))) return;
  const here = `${state.code}/${me.player}`;
  if (prefs.get("broughtTo").includes(here)) return;
  prefs.set("broughtTo", [here, ...prefs.get("broughtTo")].slice(0, 20));

  const [face, color] = prefs.get("look");
  const others = [...state.seats.filter(({ bot }) => !bot), ...state.watchers];
  const taken = others.some((one) => one !== me && one.face === face);
  const aids = prefs.get("aids").filter((aid) => aid !== "no_timer" || state.timer_opt_out);
  // Nobody asked for these just now, so a refusal is no news.
  const quietly = () => {};
  if (face >= 0) {
    connection.send({ type: "face", face: taken ? me.face : face, color }).catch(quietly);
  }
  if (aids.length) {
    connection.send({ type: "aids", aids: [...new Set([...me.aids, ...aids])] }).catch(quietly);
  }
}
