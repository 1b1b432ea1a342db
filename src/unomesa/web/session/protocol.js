// What the server sends, as types. docs/protocol.md says what each field means.

/**
 * @typedef {boolean | number | string} Setting
 * @typedef {Record<string, Setting>} Rules
 * @typedef {"auto_uno" | "no_timer" | "large_cards" | "high_contrast" | "hints"} Aid
 * @typedef {{code: string, message: string}} Problem
 * @typedef {{type: string, [field: string]: unknown}} Command
 * @typedef {{seq: number, type: string, text: string | null, [field: string]: any}} TableEvent
 * @typedef {{code: string, seat: number | null, token: string, player: number}} Ticket
 * @typedef {{player: number, name: string, present: boolean}} Watcher
 */

/**
 * @typedef {object} Seat
 * @property {number} player
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} present
 * @property {boolean} stand_in
 * @property {number | null} stand_in_at
 * @property {number | null} beside
 * @property {Aid[]} aids
 * @property {number} score
 * @property {boolean} out
 * @property {number | null} team
 */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {string[]} hand
 * @property {(string | null)[]} why_not
 * @property {string[][]} followers
 * @property {string | null} drawn
 * @property {string[]} legal_moves
 * @property {number[]} counts
 * @property {number[]} out
 * @property {string} top
 * @property {number} pile_count
 * @property {string | null} color
 * @property {number | null} turn
 * @property {number} direction
 * @property {"color" | "play" | "drawn" | "over"} phase
 * @property {number} penalty
 * @property {string | null} penalty_rank
 * @property {number[]} exposed
 * @property {number | null} winner
 * @property {number | null} points
 */

/**
 * @typedef {object} Result
 * @property {number} number
 * @property {number} winner
 * @property {number} points
 * @property {boolean} blocked
 * @property {string[][]} hands
 * @property {number[][]} values
 * @property {number[]} counted
 * @property {number[]} gained
 * @property {number[]} scores
 * @property {number[]} eliminated
 * @property {number[]} match_winners
 */

/**
 * @typedef {{commitment: string, secret: string, contributions: (string | null)[]}} Reveal
 * @typedef {{next: string | null, current: string | null, reveal: Reveal | null}} Shuffle
 */

/**
 * @typedef {object} State
 * @property {string} code
 * @property {number} seq
 * @property {number} now
 * @property {"lobby" | "playing" | "between_rounds" | "finished"} status
 * @property {number} match
 * @property {number} round
 * @property {boolean} paused
 * @property {{player: number, seat: number | null} | null} you
 * @property {number | null} host
 * @property {Seat[]} seats
 * @property {Watcher[]} watchers
 * @property {Rules} rules
 * @property {string} preset
 * @property {string | null} rules_name
 * @property {number} turn_seconds
 * @property {boolean} hints
 * @property {Problem | null} problem
 * @property {View | null} view
 * @property {string[]} legal_moves
 * @property {(string | null)[]} why_not
 * @property {string} prompt
 * @property {number | null} deadline
 * @property {Record<string, true | number[] | undefined>} can
 * @property {TableEvent[]} events
 * @property {boolean} recap
 * @property {Result | null} result
 * @property {number[]} winners
 * @property {Shuffle} shuffle
 */

/**
 * @typedef {object} RuleSet
 * @property {string | null} name
 * @property {string} preset
 * @property {Rules} rules
 * @property {Rules} changes
 * @property {RulesPage} page
 * @property {string} toml
 * @property {Problem | null} problem
 */

/**
 * @typedef {object} RulesPage
 * @property {string} title
 * @property {string} summary
 * @property {{title: string, text: string, rulings: {text: string, box: string | null}[]}[]} sections
 */

/**
 * @typedef {object} Switch It has either `values`, or `text`, `min` and `max`.
 * @property {string} switch
 * @property {string} label
 * @property {{value: Setting, label: string, text: string}[]} [values]
 * @property {string} [text]
 * @property {number} [min]
 * @property {number} [max]
 */

/**
 * @typedef {object} Guide
 * @property {{preset: string, label: string, text: string, switches: Rules}[]} presets
 * @property {{title: string, switches: Switch[]}[]} sections
 * @property {string[]} bots
 */

export {};
