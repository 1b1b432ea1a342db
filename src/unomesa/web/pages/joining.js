// Arriving at a table: a name is all it takes.

import { avatar } from "../art/avatar.js";
import { logo } from "../art/logo.js";
import { addressOf } from "../session/address.js";
import { listed, spaced, t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { claimSeat, joinTable } from "../session/tickets.js";
import { ask, digitsOf, question } from "../ui/ask.js";
import { button, languagePicker } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { go } from "../ui/navigation.js";

/** @import { Session } from "../session/session.js" */

const NAMED = 4;

/** @param {Session} session */
export function joining(session) {
  const { code, seats, status } = session.state;
  const names = seats.slice(0, NAMED).map(({ name }) => name);
  if (seats.length > NAMED) names.push(t("pages.join.more", { count: seats.length - NAMED }));
  const form = question(
    {
      kind: "name",
      label: t("pages.ask.name"),
      verb: t("pages.join.verb"),
      value: prefs.get("name"),
    },
    async (name) => {
      const { token } = await joinTable(code, name);
      prefs.set("name", name);
      await session.add(token);
    },
  );
  const note = session.unseated ? "unseated" : status !== "lobby" && "late";
  const kind = "quiet small";
  return html`
    <div class="joining">
      <a href=${addressOf("/")} class="brand">${logo()}</a>
      <div class="panel stack">
        <div class="faces">${seats.slice(0, NAMED + 2).map(avatar)}</div>
        <h1>${t("pages.table", { code: spaced(code) })}</h1>
        <p class="soft">${listed(names)}</p>
        ${note && html`<p class="callout">${t(`pages.join.${note}`)}</p>`}${form}
      </div>
      <div class="pair">
        ${button(t("pages.join.claim"), () => askSeatCode(session), { icon: "key", kind })}
        ${button(t("pages.join.tv"), () => go(`/tv/${code}`), { icon: "tv", kind })}
      </div>
      ${languagePicker()}
    </div>`;
}

/** @param {Session} session */
function askSeatCode(session) {
  const [title, about] = [t("pages.join.claim"), t("pages.join.claim_about")];
  const [label, verb] = [t("pages.seat_code.label"), t("pages.continue")];
  ask({ kind: "code", title, about, label, verb }, async (typed) => {
    await session.add((await claimSeat(session.code, digitsOf(typed))).token);
  });
}

/** Seat someone who has no device of their own. @param {Session} session */
export function askGuest(session) {
  const [title, about] = [t("pages.guest.title"), t("pages.guest.about")];
  const [label, verb] = [t("pages.guest.name"), t("pages.guest.verb")];
  ask({ kind: "name", title, about, label, verb }, async (name) => {
    await session.add((await joinTable(session.code, name, session.connections[0].token)).token);
  });
}
