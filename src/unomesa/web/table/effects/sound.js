// Short sounds, synthesised: there are no files to load.

import { prefs } from "../../session/prefs.js";

/** @typedef {[hertz: number, at: number, seconds: number]} Note 0 Hz is the slap of a card. */

/** Notes one after another. @type {(pitches: number[], gap: number, seconds: number) => Note[]} */
const run = (pitches, gap, seconds) => pitches.map((hertz, i) => [hertz, i * gap, seconds]);

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  card: [[0, 0, 0.07]],
  shuffle: run(Array(7).fill(0), 0.06, 0.04),
  turn: [
    [659, 0, 0.14],
    [880, 0.1, 0.3],
  ],
  uno: [
    [523, 0, 0.12],
    [784, 0.11, 0.12],
    [1047, 0.22, 0.35],
  ],
  ouch: [
    [311, 0, 0.16],
    [233, 0.14, 0.3],
  ],
  turnabout: [
    [440, 0, 0.1],
    [587, 0.08, 0.1],
    [440, 0.16, 0.16],
  ],
  no: [[165, 0, 0.14]],
  pop: [[988, 0, 0.09]],
  count: run([700, 760, 820, 880, 940, 1000, 1060, 1120], 0.11, 0.05),
  rise: run([220, 277, 330, 440, 554], 0.07, 0.2),
  thud: run([147, 110, 82], 0.12, 0.5),
  whistle: run([1760, 2093, 1760, 2093], 0.06, 0.12),
  drum: [...run(Array(15).fill(0), 0.06, 0.05), [196, 0.95, 0.7], [392, 0.95, 0.7]],
  fanfare: [392, 523, 659, 784, 659, 784, 1047].map(
    (hertz, i) => /** @type {Note} */ ([hertz, i * 0.15, i < 6 ? 0.22 : 1.2]),
  ),
  win: [
    [523, 0, 0.2],
    [659, 0.13, 0.2],
    [784, 0.26, 0.2],
    [1047, 0.39, 0.7],
    [784, 0.39, 0.7],
  ],
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the page has been touched.
for (const gesture of ["click", "pointerup", "keyup"]) {
  addEventListener(gesture, ({ isTrusted }) => {
    if (!isTrusted || !prefs.get("sound")) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @param {AudioContext} audio @param {number} hertz */
function voice(audio, hertz) {
  if (hertz) return new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const buffer = audio.createBuffer(1, 1200, 12_000);
  buffer.getChannelData(0).set(Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  return new AudioBufferSourceNode(audio, { buffer });
}

/** @param {Sound} sound @param {number} delay In milliseconds. */
export function play(sound, delay = 0) {
  if (audio?.state !== "running" || !prefs.get("sound")) return;
  for (const [hertz, at, seconds] of SOUNDS[sound]) {
    const start = audio.currentTime + delay / 1000 + at;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.18, start + 0.006);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    const source = voice(audio, hertz);
    source.connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(start + seconds);
  }
}
