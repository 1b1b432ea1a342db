// All of this round's moves, the latest first.

import { api } from "../session/api.js";
import { t } from "../session/i18n.js";
import { html } from "../ui/html.js";
import { openSheet } from "../ui/navigation.js";
import { prepare, useLoaded } from "./loading.js";

/** @param {import("../session/session.js").Session} session */
export async function openMoves(session) {
  await prepare();
  const { front } = session;
  /** @type {() => Promise<import("../session/wire.js").RoundMoves>} */
  const load = () => api(`/tables/${front.code}/moves`, { token: front.token });
  openSheet(() => {
    const { latest, instead } = useLoaded(load, front.state?.seq);
    // The list names the cards that this player drew, so it closes when the device changes hands.
    if (session.cover.up || session.front !== front) return null;
    const lines = latest?.moves.map((line, place) => html`<li key=${place}>${line}</li>`).reverse();
    const body = lines ? html`<ol class="rows round-moves" reversed>${lines}</ol>` : instead;
    return { title: t("table.all_moves"), body };
  });
}
