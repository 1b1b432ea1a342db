// A tap often changes what is under the finger: a sheet opens, or closes and uncovers Deal. The
// second half of a double tap is known by its time and place, since iOS counts every tap as the
// first. A control that is meant to be hammered has the attribute `data-repeats`.

const DOUBLE_TAP_MS = 700;
const FINGER_PX = 40;

/** @typedef {{tap: MouseEvent, button?: DOMRect}} Tap */

/** @type {Tap | null} */
let latest = null;
/** @type {Tap | null} */
let first = null;

/** Ignore the next tap, if it would be the second half of a double tap. */
export function ignoreSecondTap() {
  first = latest;
}

/** @param {MouseEvent} event @param {Tap} before */
function repeats({ timeStamp, clientX: x, clientY: y }, { tap, button }) {
  const near = Math.hypot(x - tap.clientX, y - tap.clientY) < FINGER_PX;
  const within =
    button && x > button.left && x < button.right && y > button.top && y < button.bottom;
  return timeStamp - tap.timeStamp < DOUBLE_TAP_MS && (near || within);
}

/** @param {MouseEvent} tap */
function filter(tap) {
  if (!tap.detail || !(tap.target instanceof Element)) return; // a key, or a script
  if (first && repeats(tap, first) && !tap.target.closest("[data-repeats]")) {
    tap.stopPropagation();
    tap.preventDefault();
  } else latest = { tap, button: tap.target.closest("button")?.getBoundingClientRect() };
}
addEventListener("click", filter, true);
