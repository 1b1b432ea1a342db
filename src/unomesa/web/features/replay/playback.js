// Moving through a replay: a slider, step buttons, the arrow keys, and playing by itself.

import { t } from "../../session/i18n.js";
import { button } from "../../ui/controls.js";
import { html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { announce } from "../../ui/notices.js";

/** @import { Moment, ReplayStep } from "../../session/wire.js" */

const STEP_MS = 1300;

/** @param {ReplayStep[]} steps @param {Moment[]} moments the reviewed ones, to pin on the slider */
export function usePlayback(steps, moments) {
  const [{ place, playing }, set] = useState({ place: 0, playing: false });
  const slider = useRef(/** @type {HTMLInputElement | null} */ (null));
  const last = steps.length - 1;
  const goTo = (/** @type {number} */ place) => set({ place, playing: false });

  /** The slider speaks for itself; any other step has to be announced. @param {number} wanted */
  function step(wanted, goOn = false) {
    const place = Math.min(Math.max(wanted, 0), last);
    set({ place, playing: goOn && place < last });
    announce(steps[place].text);
  }
  /** The arrows step from anywhere that has no use of its own for them. @param {KeyboardEvent} event */
  function hear(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.target instanceof Element && event.target.matches("input, select");
    if (!by || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(place + by);
  }
  useLayoutEffect(() => {
    const timer = playing ? setTimeout(() => step(place + 1, true), STEP_MS) : 0;
    addEventListener("keydown", hear);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", hear);
    };
  }, [place, playing]);

  /** @param {"first" | "back" | "next" | "last"} icon @param {number} target */
  const jump = (icon, target) =>
    button(t(`features.replay.${icon}`), () => step(target), { icon, kind: "round" });
  const icon = playing ? "pause" : "play";
  const toggle = () => set({ place: !playing && place === last ? 0 : place, playing: !playing });
  const pins = moments.map(
    ({ step, verdict }, index) => html`
      <span class="review-pin" data-verdict=${verdict} style=${{ "--at": step / last }}>
        ${index + 1}
      </span>`,
  );
  const { text } = steps[place];
  const where = t(`features.replay.${place ? "step" : "deal"}`, { number: place, count: last });
  const controls = html`
    <div class="replay-playback">
      <div class="replay-caption"><small class="soft">${where}</small><p>${text}</p></div>
      <div class="replay-track">
        <div class="replay-marks" aria-hidden="true">${pins}</div>
        <input ref=${slider} type="range" min="0" max=${last} value=${place}
          aria-label=${t("features.replay.position")} aria-valuetext="${where}. ${text}"
          onInput=${() => goTo(Number(slider.current?.value))} />
      </div>
      <div class="replay-buttons" data-repeats>
        ${jump("first", 0)}${jump("back", place - 1)}
        ${button(t(`features.replay.${icon}`), toggle, { icon, key: "play", kind: "round primary" })}
        ${jump("next", place + 1)}${jump("last", last)}
      </div>
    </div>`;
  return { place, goTo, controls, slider };
}
