// What the host of a kept table, or of a scorepad, can do about a person.

import { avatar } from "../art/avatar.js";
import { t } from "../session/i18n.js";
import { ask } from "../ui/ask.js";
import { button, caption, confirm, once } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @import { Session } from "../session/session.js" */
/** @import { Seated, Watcher } from "../session/wire.js" */

/** A face and a name, which the host taps to change. @param {Session} session @param {Seated | Watcher} who */
export function named(session, who) {
  const { player, name } = who;
  const [title, label] = [t("kept.rename_title", { name }), t("pages.rules.name")];
  const rename = () =>
    ask({ kind: "name", title, label, verb: t("pages.save"), value: name }, (next) =>
      (session.of(player) ?? session).send({ type: "rename", player, name: next }),
    );
  const about = player === session.state.lasting_host ? t("pages.role.host") : "";
  const inside = [avatar(who), caption(name, about)];
  return session.of(player) || session.can("rename", player)
    ? html`<button class="button quiet entry" title=${title} onClick=${once(rename)}>${inside}</button>`
    : html`<div class="row person">${inside}</div>`;
}

/** @param {Session} session @param {Seated | Watcher} who */
export function retireButton(session, { player, name }) {
  const title = t("kept.retire_title", { name });
  const question = { title, text: t("kept.retire_about"), verb: t("kept.retire") };
  const retire = () => confirm(question, () => session.send({ type: "remove", player }));
  return (
    session.can("remove", player) && button(title, retire, { icon: "leave", kind: "round quiet" })
  );
}
