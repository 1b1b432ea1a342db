// The ways into sharing a table: from its invitation, and when its public link has died or changed.

import { onDevice, visiting } from "../../session/address.js";
import { api } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { recall } from "../../session/storage.js";
import { ownerSecret } from "../../session/tickets.js";
import { button } from "../../ui/controls.js";
import { html, useLayoutEffect, useState } from "../../ui/html.js";
import { redraw } from "../../ui/navigation.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Sharing } from "../../session/wire.js" */

const ASK_AGAIN_MS = 5000;

/** Tonight the table may be only for those at home. @type {Set<string>} */
const dismissed = new Set();

/** @param {Session} session */
const open = async (session) => (await import("../../features/sharing.js")).openSharing(session);

/** How the tunnel is, asked once or time and again. @param {Session} session @param {boolean} again */
function useTunnel({ code, front: { token } }, again) {
  const [sharing, setSharing] = useState(/** @type {Sharing | null} */ (null));
  useLayoutEffect(() => {
    const ask = () => api(`/tables/${code}/share`, { token }).then(setSharing, () => null);
    const timer = again ? setInterval(ask, ASK_AGAIN_MS) : undefined;
    ask();
    return () => clearInterval(timer);
  }, []);
  return sharing;
}

/** @param {{session: Session}} props */
function HostsButton({ session }) {
  const running = !["off", "missing", undefined].includes(useTunnel(session, false)?.status);
  return running && inviteButton(session);
}

/** @param {Session} session */
const inviteButton = (session) =>
  button(t("pages.invite.afar"), () => open(session), { icon: "globe", kind: "small" });

/** The owner can start the tunnel, and a host can use one that is running. @param {Session} session */
export function otherHomes(session) {
  if (session.tv || session.state.from_afar || onDevice) return null;
  if (ownerSecret() || session.state.shared) return inviteButton(session);
  return session.can("configure") && html`<${HostsButton} session=${session} />`;
}

/** The public link that this device last showed for a table. @param {string} code */
const handedOut = (code) => recall(`shared.${code}`, "");

/** @param {{session: Session}} props */
function NewLink({ session }) {
  const sharing = useTunnel(session, true);
  if (!sharing?.shared || sharing.status === "starting") return null;
  const [link, sent] = [sharing.link, handedOut(session.code)];
  const about = `${session.code} ${link}`;
  if ((link && (!sent || link === sent)) || dismissed.has(about)) return null;
  const dismiss = () => dismissed.add(about) && redraw();
  const [news, verb] = link ? ["changed", "new_link"] : ["dead", "see_why"];
  return html`
    <div class="banner claim">
      <span>${t(`pages.invite.${news}`)}</span>
      ${button(t(`pages.invite.${verb}`), () => open(session), { kind: "primary small" })}
      ${button(t("pages.invite.later"), dismiss, { kind: "small" })}
    </div>`;
}

/** For the host, and whoever sent the link: other homes are cut off without it. @param {Session} session */
export function newLink(session) {
  if (!session.state.shared || session.tv || visiting) return null;
  const sent = handedOut(session.code);
  return (sent || session.can("configure")) && html`<${NewLink} key=${sent} session=${session} />`;
}
