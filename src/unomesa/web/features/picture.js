// A picture of the podium, to keep or to send to the family.

import { avatar } from "../art/avatar.js";
import { cardFace } from "../art/card.js";
import { logo } from "../art/logo.js";
import { listed, t } from "../session/i18n.js";
import { dayName } from "../session/league.js";
import { download } from "../ui/files.js";
import { render } from "../vendor/preact.js";

/** @import { Portrait } from "../art/avatar.js" */
/** @import { Markup } from "../ui/html.js" */
/**
 * @typedef {Portrait & {score: number}} Scorer
 * @typedef {{who: Portrait, title: string, names: string, feat: string}} Award
 * @typedef {CanvasRenderingContext2D} Pen
 */

const WIDTH = 1080;
const FLOOR = 930;
const AWARD_HEIGHT = 160;
const MOST_NAMES = 6; // on one step, each on a line
const STEPS = [
  { x: 540, height: 290, metal: "#ffc94a", face: 230 },
  { x: 225, height: 210, metal: "#d5dde6", face: 170 },
  { x: 855, height: 160, metal: "#e09a5c", face: 170 },
];
const [CREAM, GOLD, SOFT, INK] = ["#fff8ea", "#ffc94a", "#bcd6cd", "#1d1a2b"];

/** Our SVG as an image, with the colours that the page's styles give it. @param {Markup} art */
async function imageOf(art) {
  const holder = document.body.appendChild(document.createElement("div"));
  render(art, holder);
  const svg = /** @type {SVGSVGElement} */ (holder.firstElementChild);
  for (const part of /** @type {NodeListOf<SVGElement>} */ (svg.querySelectorAll("*"))) {
    const { fill, stroke } = getComputedStyle(part);
    Object.assign(part.style, { fill, stroke });
  }
  // Firefox draws no SVG that lacks a size.
  for (const side of /** @type {const} */ (["width", "height"])) {
    svg.setAttribute(side, String(svg.viewBox.baseVal[side] * 4));
  }
  const src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  holder.remove();
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

/** @param {Pen} pen @param {string} text @param {string} color @param {number[]} place */
function write(pen, text, color, ...[x, y, size, widest]) {
  pen.font = `800 ${size}px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillStyle = color;
  pen.fillText(text, x, y, widest);
}

/** @param {Pen} pen @param {Portrait} who @param {number[]} place */
async function portrait(pen, who, ...[x, y, size]) {
  const image = await imageOf(avatar(who));
  const round = new Path2D();
  round.arc(x, y, size / 2, 0, 2 * Math.PI);
  pen.save();
  pen.clip(round);
  pen.drawImage(image, x - size / 2, y - size / 2, size, size);
  pen.restore();
  Object.assign(pen, { strokeStyle: who.crown ? GOLD : CREAM, lineWidth: size / 22 });
  pen.stroke(round);
}

/** @param {Pen} pen */
async function backdrop(pen) {
  const glow = pen.createRadialGradient(540, 520, 60, 540, 520, 900);
  glow.addColorStop(0, "#178a70");
  glow.addColorStop(1, "#08201f");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, pen.canvas.height);
  for (const [place, card] of ["B7", "GS", "W", "Y+2", "R1"].entries()) {
    const image = await imageOf(cardFace(card));
    pen.translate(540, 560);
    pen.rotate((place - 2) * 0.42);
    pen.fillStyle = CREAM;
    pen.fillRect(-60, -290, 120, 180);
    pen.drawImage(image, -60, -290, 120, 180);
    pen.resetTransform();
  }
  pen.drawImage(await imageOf(logo()), 400, 50, 280, 44);
}

/** @param {Pen} pen @param {Scorer[]} people @param {number} step */
async function stand(pen, people, step) {
  const { x, height, metal, face } = STEPS[step];
  const top = FLOOR - height;
  pen.fillStyle = metal;
  pen.fillRect(x - 150, top, 300, height);
  write(pen, String(step + 1), INK, x, top + height / 2 + 10, height / 2.4, 280);
  write(pen, t("pages.points", { count: people[0].score }), INK, x, FLOOR - 22, 32, 280);
  const lines = people.length > MOST_NAMES ? people.slice(0, MOST_NAMES - 1) : people;
  const names = lines.map(({ name }) => name);
  if (lines.length < people.length) names.push(`+${people.length - lines.length}`);
  const letters = people.length > 2 ? 32 : 42;
  const high = (names.length - 1) * (letters + 4);
  pen.fillStyle = "#08201fcc"; // the cards behind would hide them
  pen.fillRect(x - 150, top - high - letters - 20, 300, high + letters + 20);
  for (const [line, name] of names.entries()) {
    write(pen, name, CREAM, x, top - 18 - high + line * (letters + 4), letters, 290);
  }
  const shown = people.slice(0, 3);
  const size = face / Math.sqrt(shown.length);
  for (const [place, who] of shown.entries()) {
    const across = x + (place - (shown.length - 1) / 2) * size * 0.75;
    const mood = step ? "calm" : "happy";
    await portrait(pen, { ...who, mood, crown: !step }, across, top - 70 - high - size / 2, size);
  }
}

/** @param {string | null | undefined} title @param {string | null | undefined} day @param {Scorer[][]} steps @param {Award[]} awards */
export async function sharePicture(title, day, steps, awards) {
  const height = FLOOR + 70 + Math.ceil(awards.length / 2) * AWARD_HEIGHT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const winners = { names: listed(steps[0].map(({ name }) => name)), count: steps[0].length };
  await backdrop(pen);
  pen.textAlign = "center";
  write(pen, t("scores.match", winners), GOLD, 540, 180, 64, 1000);
  write(
    pen,
    [title, day && dayName(day, "long")].filter(Boolean).join(" · "),
    SOFT,
    540,
    232,
    30,
    1000,
  );
  for (const [step, people] of steps.entries()) await stand(pen, people, step);
  pen.textAlign = "left";
  for (const [place, { who, title, names, feat }] of awards.entries()) {
    const [x, y] = [130 + (place % 2) * 480, FLOOR + 110 + Math.floor(place / 2) * AWARD_HEIGHT];
    await portrait(pen, who, x, y, 110);
    write(pen, title, GOLD, x + 75, y - 24, 32, 330);
    write(pen, names, CREAM, x + 75, y + 14, 32, 330);
    write(pen, feat, SOFT, x + 75, y + 48, 24, 330);
  }

  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const files = [new File([blob], "unomesa.png", { type: "image/png" })];
  // Sharing needs https, so at home the picture is saved instead.
  if (!navigator.canShare?.({ files })) return download(files[0].name, blob);
  await navigator.share({ files }).catch(({ name }) => {
    if (name !== "AbortError") download(files[0].name, blob);
  });
}
