// What this device found when it checked a round's shuffles.

import { icon } from "../../art/icons.js";
import { api } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { receiptFor } from "../../session/receipts.js";
import { fill, h } from "../../ui/dom.js";
import { sheet, toast } from "../../ui/ui.js";
import { prepare, query } from "../loading.js";
import { check } from "./check.js";

/** @import { Connection } from "../../session/connection.js" */
/** @import { State } from "../../session/protocol.js" */
/** @import { Findings, Opened } from "./check.js" */

/** The verdict on the round just ended. It fills itself in. @param {Connection} connection */
export async function fairBadge(connection) {
  const { state } = connection;
  const place = h("div", { class: "fair-place" });
  await prepare("shuffle/badge");
  if (state?.shuffle.reveal) showVerdict(place, connection, state);
  return place;
}

/** @param {HTMLElement} place @param {Connection} connection @param {State} state */
async function showVerdict(place, connection, state) {
  const { code, match, round } = state;
  const route = `/tables/${code}/shuffles?${query({ match, round })}`;
  /** @type {Opened | null} */
  const opened = await api(route, { token: connection.token }).catch(() => null);
  if (!opened)
    return fill(
      place,
      badge("unknown", () => showVerdict(place, connection, state)),
    );

  const findings = check(opened, receiptFor(state, match, round));
  const results = Object.values(findings);
  const verdict = results.includes(false) ? "bad" : results.includes(null) ? "partly" : "good";
  if (verdict === "bad") toast(t("features.fair.bad"));
  fill(
    place,
    badge(verdict, () => explain(opened, findings)),
  );
}

/** @param {"good" | "partly" | "bad" | "unknown"} verdict @param {() => void} click */
function badge(verdict, click) {
  const picture = /** @type {const} */ ({
    good: "shield",
    partly: "help",
    bad: "flag",
    unknown: "again",
  })[verdict];
  const attributes = {
    class: "button small quiet fair-badge",
    "data-verdict": verdict,
    on: { click },
  };
  return h("button", attributes, icon(picture), t(`features.fair.${verdict}`));
}

/** @param {Opened} opened @param {Findings} findings */
function explain({ fair, players }, findings) {
  const lines = Object.entries(findings).map(([name, holds]) => {
    const answer = holds === null ? "unknown" : holds ? "yes" : "no";
    const picture = holds === null ? "minus" : holds ? "check" : "close";
    return h("li", { "data-answer": answer }, icon(picture), t(`features.fair.${name}.${answer}`));
  });
  const numbers = [
    [t("features.fair.commitment"), fair.commitment],
    [t("features.fair.secret"), fair.secret],
    ...players.flatMap(({ name, bot }, seat) => {
      const part = fair.contributions[seat];
      return bot && !part ? [] : [[name, part ?? t("features.fair.missing")]];
    }),
  ];
  const body = h(
    "div",
    { class: "stack" },
    h("p", null, t("features.fair.intro")),
    h("ul", { class: "fair-findings" }, lines),
    h("p", { class: "soft" }, t("features.fair.limits")),
    h(
      "details",
      { class: "disclosure" },
      h("summary", null, t("features.fair.numbers")),
      h(
        "dl",
        { class: "fair-numbers" },
        numbers.map(([name, hex]) => [h("dt", null, name), h("dd", null, hex)]),
      ),
    ),
  );
  sheet({ title: t("features.fair.title"), body, kind: "fair" });
}
