// What the host of a kept table, or of a scorepad, can do about a person.

import { avatar } from "../art/avatar.js";
import { t } from "../session/i18n.js";
import { leagueOf } from "../session/league.js";
import { ask } from "../ui/ask.js";
import { button, caption, confirm, once } from "../ui/controls.js";
import { html, useState } from "../ui/html.js";
import { openSheet } from "../ui/navigation.js";
import { useLoaded } from "./loading.js";

/** @import { Session } from "../session/session.js" */
/** @import { LeaguePerson, Seated, Watcher } from "../session/wire.js" */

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

/** Someone who is in the league twice: first the name that goes, then the one that stays. @param {Session} session */
export function openMerging(session) {
  openSheet((close) => {
    const { value, instead } = useLoaded(() => leagueOf(session.front));
    const [twin, setTwin] = useState(/** @type {LeaguePerson | null} */ (null));
    /** @param {LeaguePerson} who */
    function choose(who) {
      if (!twin) return setTwin(who);
      const names = { name: twin.name, other: who.name };
      const question = { title: t("kept.merge"), text: t("kept.merge_about", names) };
      confirm({ ...question, verb: t("kept.merge_verb") }, async () => {
        await session.send({ type: "merge", player: twin.player, into: who.player });
        close();
      });
    }
    const rows = value?.people
      .filter(({ player }) => player !== twin?.player)
      .map(
        (who) => html`
          <li key=${who.player}>
            <button class="button quiet entry" onClick=${once(() => choose(who))}>
              ${avatar(who)}${caption(who.name, who.retired ? t("kept.league.retired") : "")}
            </button>
          </li>`,
      );
    const asked = twin ? t("kept.merge_into", { name: twin.name }) : t("kept.merge_who");
    const body = html`<p role="status">${asked}</p><ul class="rows">${rows}</ul>`;
    return { title: t("kept.merge"), body: value ? body : instead };
  });
}
