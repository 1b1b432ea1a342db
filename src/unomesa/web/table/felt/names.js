// Names cut to fit a seat, so that no two at a table read the same.

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} name */
const lettersOf = (name) =>
  name.match(/\P{M}[\p{M}\p{EMod}]*(\u200d\P{M}[\p{M}\p{EMod}]*)*/gu) ?? [];

/** Ways to write a name, the fullest first. @param {string} name @param {string[]} others */
function* spellings(name, others) {
  const [letters, words] = [lettersOf(name), name.split(" ")];
  const upTo = (/** @type {number} */ length) => letters.slice(0, length).join("");
  const begins = (/** @type {string} */ start) => others.some((other) => other.startsWith(start));
  yield name;
  if (words.length > 1) {
    const [first, last] = [words[0], words[words.length - 1]];
    if (!others.some((other) => other.split(" ")[0] === first)) yield first;
    else if (!others.some((other) => other.startsWith(first) && other.endsWith(` ${last}`))) {
      yield* [`${first} ${last}`, `${letters[0]}. ${last}`];
    }
  }
  let shared = 0;
  while (shared < letters.length && begins(upTo(shared + 1))) shared++;
  for (let length = letters.length - 1; length > 0; length--) {
    // A name that starts like another ends with the letters in which they differ.
    const own = letters.slice(shared, shared + (length > 3 ? 3 : 1)).join("");
    const head = length > shared || !own ? length : Math.max(length - own.length, 1);
    yield `${upTo(head).trim()}…${length > shared ? "" : own}`;
  }
}

/** @param {{name: string}[]} people @param {number} ems The width of the bold line that each gets. */
export function shortNames(people, ems) {
  const names = people.map(({ name }) => name);
  pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return names.map((name, place) => {
    const others = names.filter((_, other) => other !== place);
    let shortest = name;
    for (shortest of spellings(name, others))
      if (pen.measureText(shortest).width <= ems * 100) break;
    return shortest;
  });
}
