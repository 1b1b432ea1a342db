// A table's page: this device's session there. It imports little, so that a new table can be
// dealt while the code that draws it is still on its way.

import { loadRuleOptions } from "../features/rules/options.js";
import { addressOf, pathOf } from "../session/address.js";
import { loadArea, t } from "../session/i18n.js";
import { notePass } from "../session/passes.js";
import { prefs } from "../session/prefs.js";
import { Session } from "../session/session.js";
import { claimSeat } from "../session/tickets.js";
import { attempt, button, fan } from "../ui/controls.js";
import { html, useLayoutEffect, useState } from "../ui/html.js";
import { redraw } from "../ui/navigation.js";

/** @import { Markup } from "../ui/html.js" */
/** @import { Intent, Page } from "../ui/navigation.js" */

/** @param {boolean} isNew */
async function loadRoom(isNew) {
  const [room] = await Promise.all([
    import("./room.js"),
    loadRuleOptions(),
    loadArea("table", "cards"),
    (prefs.get("felt") || prefs.get("back")) &&
      import("../features/alone/looks.js").then(({ wearLooks }) => wearLooks()),
  ]);
  await room.loadScreens(isNew);
  return room.Room;
}

/** @type {(code: string, tv: boolean, url: URL, intent: Intent) => Promise<Page>} */
export const tablePage = async (code, tv, url, intent) => {
  const seatCode = new URLSearchParams(url.hash.slice(1)).get("claim");
  notePass(code, url.searchParams.get("key"), url.searchParams.get("watch"));
  let { claimed } = intent;
  const claim = async () => {
    if (seatCode) claimed = (await claimSeat(code, seatCode)).token;
  };
  /** @type {(props: {session: Session, dealing: boolean}) => Markup} */
  let Screen = OnItsWay;
  const loading = loadRoom(Boolean(intent.deal))
    .catch(() => NotLoaded)
    .then((loaded) => {
      Screen = loaded;
      redraw();
    });
  // At a table where others play, none of their moves may come before it can be shown.
  await Promise.all([intent.deal || loading, seatCode && attempt(claim)]);
  return {
    view: () => html`<${Screen} ...${useSession(code, tv, { ...intent, claimed })} />`,
    address: addressOf(pathOf(url)),
  };
};

const OnItsWay = () =>
  html`<div class="interlude waiting">${fan(["R1", "W", "B7"])}<h1>${t("pages.waiting")}</h1></div>`;

const NotLoaded = () => html`
  <div class="interlude">
    <h1>${t("pages.not_loaded.title")}</h1>
    <p class="soft">${t("pages.not_loaded.about")}</p>
    ${button(t("pages.outdated.reload"), () => location.reload(), { kind: "primary big" })}
  </div>`;

/** @param {string} code @param {boolean} tv @param {Intent} intent */
function useSession(code, tv, { deal = false, configure, claimed }) {
  const [session] = useState(() => new Session(code, tv, redraw));
  const [dealing, setDealing] = useState(deal || Boolean(configure));
  useLayoutEffect(() => {
    session.front.ready.then(async () => {
      if (configure) await attempt(() => session.send({ type: "configure", ...configure }));
      // The shuffle check must have seen the decks before the deal.
      if (deal && session.state?.status === "lobby")
        await attempt(() => loadRuleOptions().then(() => session.deal()));
      setDealing(false);
    });
    if (claimed) attempt(() => session.reclaim(claimed));
    const stops = [
      prefs.watch("language", () => attempt(loadRuleOptions)),
      prefs.watch("handOnlyAt", redraw),
    ];
    return () => {
      for (const stop of stops) stop();
      session.close();
    };
  }, []);
  return { session, dealing };
}
