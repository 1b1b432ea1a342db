// What this device found when it checked a round's shuffles.

import { icon } from "../../art/icons.js";
import { api } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { receiptFor } from "../../session/receipts.js";
import { html, useLayoutEffect } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { toast } from "../../ui/notices.js";
import { prepare, query, useLoaded } from "../loading.js";
import { ruleOptions } from "../rules/options.js";
import { check } from "./check.js";

/** @import { OpenedShuffles, State } from "../../session/wire.js" */
/** @import { Findings } from "./check.js" */

const PICTURES = /** @type {const} */ ({
  good: "shield",
  partly: "help",
  bad: "flag",
  unknown: "again",
});

export const loadBadge = () => prepare("shuffle/badge").then(() => Badge);

/**
 * The verdict on a finished round. A `quiet` one shows, and warns, only if the check fails.
 * @param {{state: State, token: string | null, match: number, round: number, seated: boolean,
 *   out?: boolean, quiet?: boolean}} props `seated` and `out` are about this device's player
 */
function Badge({ state, token, match, round, seated, out, quiet }) {
  const { value, error, retry } = useLoaded(async () => {
    const path = `/tables/${state.code}/shuffles?${query({ match, round })}`;
    /** @type {OpenedShuffles} */
    const opened = await api(path, { token });
    const findings = check(opened, ruleOptions(), receiptFor(state, match, round), seated);
    if (out) delete findings.cards; // someone who was out of the match had none to compare
    return { opened, findings };
  }, [match, round]);
  const verdict = value ? verdictOf(value.findings) : "unknown";
  const alarm = quiet && verdict === "bad";
  useLayoutEffect(() => void (alarm && toast(t("features.fair.bad"))), [alarm]);
  if (quiet ? !alarm : !value && !error) return null;
  return html`
    <button class="button small quiet fair-badge" data-verdict=${verdict}
      onClick=${value ? () => explain(value.opened, value.findings) : retry}>
      ${icon(PICTURES[verdict])}${t(`features.fair.${verdict}`)}
    </button>`;
}

/** @param {Findings} findings */
function verdictOf(findings) {
  const results = Object.values(findings);
  return results.includes(false) ? "bad" : results.includes(null) ? "partly" : "good";
}

/** @param {OpenedShuffles} opened @param {Findings} findings */
function explain({ fair, players }, findings) {
  const lines = Object.entries(findings).map(([name, holds]) => {
    const answer = holds === null ? "unknown" : holds ? "yes" : "no";
    const picture = icon(holds === null ? "minus" : holds ? "check" : "close");
    return html`<li data-answer=${answer}>${picture}${t(`features.fair.${name}.${answer}`)}</li>`;
  });
  const numbers = [
    [t("features.fair.commitment"), fair.commitment],
    [t("features.fair.secret"), fair.secret],
    ...players.flatMap(({ name, bot }, seat) => {
      const part = fair.contributions[seat];
      return bot && !part ? [] : [[name, part ?? t("features.fair.missing")]];
    }),
  ].map(([name, hex]) => html`<dt>${name}</dt><dd>${hex}</dd>`);
  const body = html`
    <div class="stack">
      <p>${t("features.fair.intro")}</p>
      <ul class="fair-findings">${lines}</ul>
      <p class="soft">${t("features.fair.limits")}</p>
      <details class="disclosure">
        <summary>${t("features.fair.numbers")}</summary>
        <dl class="fair-numbers">${numbers}</dl>
      </details>
    </div>`;
  openSheet(() => ({ title: t("features.fair.title"), body, kind: "fair" }));
}
