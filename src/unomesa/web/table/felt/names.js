// Names cut to fit a seat, so that no two at a table read the same.

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} name */
const lettersOf = (name) =>
  name.match(/\P{M}[\p{M}\p{EMod}]*(\u200d\P{M}[\p{M}\p{EMod}]*)*/gu) ?? [];

/**
 * The initial of a later word, or as much of it as no rival's has: "G.", "Gó.", "2".
 * @param {string[]} words @param {string[]} theirs
 */
function initial(words, theirs) {
  const starts = words.flatMap((word) =>
    lettersOf(word).flatMap((_, last, letters) => {
      const start = letters.slice(0, last + 1).join("");
      if (start === word) return theirs.includes(word) ? [] : word;
      return /\d/.test(word) || theirs.some((one) => one.startsWith(start)) ? [] : `${start}.`;
    }),
  );
  return starts.find((start) => !/^\p{Ll}/u.test(start)) ?? starts[0]; // "de la" is nobody's initial
}

/** Ways to write a name, the fullest first. @param {string} name @param {string[]} others */
function* spellings(name, others) {
  const [first, ...later] = name.split(" ");
  const letters = lettersOf(first);
  yield name;
  for (let length = letters.length; length > 0; length--) {
    const head = letters.slice(0, length).join("");
    const whole = head === first;
    const rivals = others
      .map((other) => other.split(" "))
      .filter(([theirs]) => (whole ? theirs === head : theirs.startsWith(head)));
    const own = initial(
      later,
      rivals.flatMap((words) => words.slice(1)),
    );
    if (!rivals.length) yield whole ? head : `${head}…`;
    else if (own) yield `${head}${whole ? "" : "."} ${own}`;
    else yield `${head}…${difference(name, others, length)}`;
  }
}

/**
 * For a name that no initial tells apart: the letter, past its head, at which it leaves the others.
 * @param {string} name @param {string[]} others @param {number} head
 */
function difference(name, others, head) {
  const letters = lettersOf(name);
  const shared = (/** @type {number} */ last) =>
    others.some((other) => other.startsWith(letters.slice(0, last + 1).join("")));
  return letters.find((_, place) => place >= head && !shared(place)) ?? "";
}

/** @param {{name: string}[]} people @param {number} ems The width of the bold line that each gets. */
export function shortNames(people, ems) {
  const names = people.map(({ name }) => name);
  const taken = new Set();
  return names.map((name, place) => {
    const others = names.filter((_, other) => other !== place);
    let short = name;
    for (const spelling of spellings(name, others)) {
      if (taken.has(spelling)) continue;
      short = spelling;
      if (pen.measureText(short).width <= ems * 100) break;
    }
    taken.add(short);
    return short;
  });
}
