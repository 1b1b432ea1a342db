// The real table, with no room behind it: the guided round and the puzzles. Python plays the moves.

import { api } from "../session/api.js";
import { html, useLayoutEffect, useRef } from "../ui/html.js";
import { useLoaded } from "./loading.js";

/** @import { Hint, State } from "../session/wire.js" */
/** @import { UnoTable } from "../table/table.js" */
/** @typedef {Hint & {topic: string | null}} Lesson */
/** @typedef {{states: (State & {lesson?: Lesson})[]}} Played */

const PAUSE_MS = 1400;

/**
 * It starts from `moves`, and adds each new one to them. A new `key` starts it again.
 * @param {{moves: string[], puzzle?: object, teach: (lesson: Lesson, table: UnoTable) => void}} props
 */
export function Practice({ moves, puzzle, teach }) {
  const table = useRef(/** @type {UnoTable | null} */ (null));
  /** @type {(moves: string[]) => Promise<Played>} */
  const after = (moves) => api("/guide", { body: { moves, puzzle } });
  const { value: opening, instead } = useLoaded(() => after(moves));

  /** @param {Played["states"]} states */
  async function act(states) {
    for (const state of states) {
      // Nothing can be tapped in a position that the moves have already left.
      table.current?.show(state.lesson?.move ? state : { ...state, legal_moves: [] });
      if (!state.lesson?.move) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (state.lesson && table.current) teach(state.lesson, table.current);
    }
  }
  /** @param {string} move */
  async function send(move) {
    const { states } = await after([...moves, move]);
    moves.push(move);
    act(states);
  }
  useLayoutEffect(() => {
    if (opening) act(opening.states.slice(-1).map((state) => ({ ...state, events: [] })));
  }, [opening]);
  return opening ? html`<uno-table ref=${table} send=${send} />` : instead;
}
