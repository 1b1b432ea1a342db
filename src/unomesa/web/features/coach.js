// Under the scores: what the coach has to say, and how the daily deal went.

import { loadProgress } from "../session/alone.js";
import { api } from "../session/api.js";
import { t } from "../session/i18n.js";
import { html } from "../ui/html.js";
import { dailyResult } from "./alone/daily.js";
import { prepareAlone } from "./alone/sheet.js";
import { prepare, query, useLoaded } from "./loading.js";
import { findings } from "./replay/review.js";

/** @import { Session } from "../session/session.js" */
/** @import { Review } from "../session/wire.js" */

export const loadCoach = () =>
  Promise.all([prepare("replay/review"), prepareAlone()]).then(() => Coach);

/** Nobody asked for it, so it shows neither a wait nor a failure. @param {{session: Session}} props */
function Coach({ session: { front, state, code } }) {
  const { match, round, you, occasion } = state;
  const asked = query({ match, round, seat: you?.seat ?? 0 });
  /** @type {() => Promise<Review>} */
  const review = () => api(`/tables/${code}/review?${asked}`, { token: front.token });
  const daily = async () => (occasion?.day ? loadProgress(occasion.day) : null);
  const [moments, progress] = [
    useLoaded(review, asked).value?.moments,
    useLoaded(daily, asked).value,
  ];
  return html`
    <div class="coach stack">
      ${progress && dailyResult(progress.daily)}
      ${moments?.[0] && html`<section aria-label=${t("features.review.title")}>${findings(moments)}</section>`}
    </div>`;
}
