// Keeping the screen lit during play. Over plain http there is no Wake Lock, so a silent video plays
// out of sight instead. It was made with:
//   ffmpeg -f lavfi -i color=black:16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 3 \
//     -profile:v baseline -pix_fmt yuv420p -bitexact -movflags faststart awake.mp4

const VIDEO = new URL("awake.mp4", import.meta.url);

const reasons = { play: false, guests: false };
let wanted = false;
/** @type {Promise<{release(): Promise<void>} | null> | undefined} */
let lock;
let refused = false;
/** @type {Promise<HTMLVideoElement> | undefined} */
let video;

/** @param {boolean} on @param {"play" | "guests"} reason */
export function keepAwake(on, reason = "play") {
  reasons[reason] = on;
  if (wanted === (reasons.play || reasons.guests)) return;
  wanted = !wanted;
  apply();
}

function apply() {
  const on = wanted && !document.hidden;
  const { wakeLock } = /** @type {any} */ (navigator);
  if (wakeLock) {
    lock?.then((held) => held?.release());
    refused = false;
    // Safari refuses it unless it follows a tap, and any browser on a low battery.
    const noteRefusal = () => {
      refused = true;
      return null;
    };
    lock = on ? wakeLock.request("screen").catch(noteRefusal) : undefined;
  } else {
    if (on) video ??= loadVideo();
    // Refused until the page has been touched; the next tap tries again.
    video?.then((player) => (on ? player.play() : player.pause())).catch(() => null);
  }
}

async function loadVideo() {
  const player = document.createElement("video");
  player.playsInline = true;
  // Safari lets the screen sleep under a video that loops, and wants a blob or byte ranges.
  player.src = URL.createObjectURL(await (await fetch(VIDEO)).blob());
  player.addEventListener("timeupdate", () => {
    if (player.currentTime > 1) player.currentTime = 0;
  });
  return player;
}

// A hidden page loses its lock.
document.addEventListener("visibilitychange", apply);
for (const gesture of ["click", "keyup"])
  addEventListener(gesture, () => (video || refused) && apply());
