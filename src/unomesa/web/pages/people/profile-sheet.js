// Choosing a name, a face and its colour.

import { avatar, FACES, TINTS } from "../../art/avatar.js";
import { loadArea, t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { question } from "../../ui/ask.js";
import { attempt } from "../../ui/controls.js";
import { html, loadStyles } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { isNameless, isOwner } from "./profile.js";

/** @param {import("../../session/session.js").Session} session @param {number} player */
export async function openProfile(session, player) {
  await Promise.all([loadArea("faces"), loadStyles("pages/people/profile")]);
  const nameless = isNameless(session, player);
  openSheet((close) => {
    const connection = session.of(player);
    if (!connection?.state) return null;
    const { seats, watchers } = connection.state;
    const people = [...seats.filter(({ bot }) => !bot), ...watchers];
    const me = people.find((one) => one.player === player);
    if (!me) return null;
    const taken = people.flatMap((one) => (one === me ? [] : one.face));

    // Each tap builds on the one before, which may still be on its way.
    const look = { face: me.face, color: me.color };
    const choose = (/** @type {{face?: number, color?: number}} */ change) =>
      attempt(async () => {
        const { face, color } = Object.assign(look, change);
        await connection.send({ type: "face", face, color });
        if (isOwner(session, player)) prefs.set("look", [face, color]);
      });
    /** @param {string} name */
    async function rename(name) {
      await connection?.send({ type: "rename", name });
      if (isOwner(session, player)) prefs.set("name", name);
      close();
    }

    const faces = Array.from({ length: FACES }, (_, face) => {
      const chosen = face === me.face;
      const spoken = new Set(taken).size < FACES && taken.includes(face) && !chosen;
      return html`
        <button aria-label=${t(`faces.${face}`)} title=${t(`faces.${face}`)} aria-pressed=${chosen}
          disabled=${spoken} onClick=${() => choose({ face })}>
          ${avatar({ ...me, face, mood: chosen ? "happy" : "calm" })}
        </button>`;
    });
    const colors = TINTS.map(
      (background, color) => html`
        <button aria-label=${t(`faces.color.${color}`)} aria-pressed=${color === me.color}
          style=${{ background }} onClick=${() => choose({ color })} />`,
    );
    const [label, verb] = [t("pages.ask.name"), t("pages.done")];
    const naming = question({ kind: "name", label, verb, value: nameless ? "" : me.name }, rename);
    const body = html`
      <div class="picks" role="group" aria-label=${t("faces.title")}>${faces}</div>
      <div class="picks tints" role="group" aria-label=${t("faces.color")}>${colors}</div>
      ${naming}`;
    return { title: t("pages.profile"), kind: "profile", body, calm: true };
  }, true);
}
