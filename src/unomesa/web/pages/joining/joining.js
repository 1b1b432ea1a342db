// Arriving at a table: a name is all it takes.

import { avatar } from "../../art/avatar.js";
import { logo } from "../../art/logo.js";
import { addressOf } from "../../session/address.js";
import { language, listed, spaced, t } from "../../session/i18n.js";
import { isReachable } from "../../session/invitations.js";
import { prefs } from "../../session/prefs.js";
import { joinTable, tokensAt } from "../../session/tickets.js";
import { ask, question } from "../../ui/ask.js";
import { button, languagePicker } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { go, reopen } from "../../ui/navigation.js";
import { awayFrom, byFace, peopleAt, whoIsAway } from "./away.js";

/** @import { Session } from "../../session/session.js" */

const NAMED = 4;
const A_CODE = /^(\d[\s-]?){8}$|#claim=/;

export const comingBack = () => import("./coming-back.js");

/** @param {Session} session */
export function joining(session) {
  const { code, title, seats, locked } = session.state;
  const names = seats.slice(0, NAMED).map(({ name }) => name);
  if (seats.length > NAMED) names.push(t("pages.join.more", { count: seats.length - NAMED }));
  const [label, verb] = [t("pages.ask.name"), t("pages.join.verb")];
  const asked = { kind: /** @type {const} */ ("name"), label, verb, value: prefs.get("name") };
  const accept = (/** @type {string} */ name) => sit(session, name);
  const newcomer = t("pages.join.new");
  const faces = byFace(session.state) && awayFrom(session.state).length > 0;
  const note = noteFor(session, faces);
  const away = whoIsAway(session.state, async (who) => (await comingBack()).thatIsMe(session, who));
  const kind = "quiet small";
  const ways = faces
    ? [away, button(newcomer, () => ask({ ...asked, title: newcomer }, accept), { icon: "plus" })]
    : [!locked && question(asked, accept), away];
  const claim = async () => (await comingBack()).openComingBack(session);
  return html`
    <div class="joining">
      <a href=${addressOf("/")} class="brand">${logo()}</a>
      <div class="panel stack">
        ${!faces && html`<div class="faces">${seats.slice(0, NAMED + 2).map(avatar)}</div>`}
        <h1>${title ?? t("pages.table", { code: spaced(code) })}</h1>
        ${!faces && html`<p class="soft">${listed(names)}</p>`}
        ${note && html`<p class="callout">${note}</p>`}${ways}
      </div>
      <div class="pair" hidden=${!isReachable(session)}>
        ${button(t("pages.join.claim"), claim, { icon: "key", kind })}
        ${button(t("pages.join.tv"), () => go(`/tv/${code}`), { icon: "tv", kind })}
      </div>
      ${languagePicker()}
    </div>`;
}

/** @param {Session} session @param {boolean} faces most who arrive are no latecomers */
function noteFor(
  { unseated, state: { locked, status, starting_score, next_round, seats, pad } },
  faces,
) {
  if (unseated) return t(`pages.unseated.${unseated}`);
  if (locked) return t("pages.locked.about");
  if (status === "lobby" || faces || pad) return null;
  if (starting_score !== null) return t("pages.join.late_ask");
  const bots = next_round && seats.some(({ bot, out }) => bot && !out);
  return t(bots ? "pages.join.late_bots" : "pages.join.late");
}

/** Join under a name, unless it turns out to be one's own place. @param {Session} session @param {string} name */
async function sit(session, name) {
  const { code, state } = session;
  if (A_CODE.test(name)) return (await comingBack()).useSeatCode(session, name);
  const alike = new Intl.Collator(language(), { sensitivity: "base" });
  const namesake = peopleAt(state).find((one) => alike.compare(one.name, name) === 0);
  const held = tokensAt(code);
  // Another tab of this browser may have sat down since this one opened.
  const elsewhere = Object.values(held).some((token) =>
    session.connections.every((one) => one.token !== token),
  );
  if (elsewhere && namesake && held[namesake.player]) return reopen();
  async function join() {
    const [beside] = Object.values(held);
    const { token } = await joinTable(code, name, beside);
    if (!beside) prefs.set("name", name);
    await (elsewhere ? reopen() : session.add(token));
  }
  if (!namesake || namesake.present) return join();
  (await comingBack()).isThatYou(session, namesake, join);
}

/** Seat someone who has no device of their own. @param {Session} session */
export function askGuest(session) {
  const [title, about] = [t("pages.guest.title"), t("pages.guest.about")];
  const [label, verb] = [t("pages.guest.name"), t("pages.guest.verb")];
  const choose = async (/** @type {{player: number, name: string}} */ who) =>
    (await comingBack()).thatIsMe(session, who, true);
  const before = byFace(session.state) && whoIsAway(session.state, choose);
  ask({ kind: "name", title, about, label, verb, before }, (name) => sit(session, name));
}
