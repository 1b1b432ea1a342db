// A tap often changes what is under the finger: Draw becomes Pass, a sheet uncovers Deal. The second
// half of a double tap is known by its time and place, since iOS counts every tap as the first.

const DOUBLE_TAP_MS = 700;
const FINGER_PX = 40;

/** @type {MouseEvent | null} */
let latest = null;
/** @type {MouseEvent | null} */
let first = null;

/** Drop what would make a double tap of the tap just made. */
export function ignoreSecondTap() {
  first = latest;
}

/** @param {MouseEvent} tap */
function filter(tap) {
  if (!tap.detail) return; // a key, or a script
  const second =
    first &&
    tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < FINGER_PX;
  if (second) {
    tap.stopPropagation();
    tap.preventDefault();
  } else latest = tap;
}
addEventListener("click", filter, true);
