// Generated from /openapi.json by scripts/generate_web.py. Do not edit.

export type Wire =
  | Ack
  | AddBot
  | AddPlayer
  | Aimed
  | Argument
  | AskSeat
  | Award
  | CardKind
  | ChangeLanguage
  | ChooseFace
  | Claim
  | Clear
  | ClientMessage
  | Command
  | Configure
  | Contribute
  | Deal
  | Enter
  | Forced
  | Hand
  | HeadToHead
  | Hello
  | Hint
  | Join
  | League
  | LeagueMatch
  | LeaguePlayer
  | LeagueRecord
  | Length
  | LengthChoice
  | Lesson
  | MakeMove
  | Moment
  | NamedPlayer
  | NewState
  | NewTable
  | OpenedShuffles
  | Order
  | Pad
  | PadHand
  | PadRound
  | PastMatch
  | PastRound
  | Ping
  | Plain
  | PlayerTotal
  | Pong
  | Preset
  | Problem
  | Qr
  | QrQuery
  | React
  | Recover
  | Refusal
  | Rename
  | Replay
  | ReplayPlayer
  | ReplayStep
  | Reseat
  | Reveal
  | Review
  | ReviewedMove
  | RoundMoves
  | RoundResult
  | RuleOptions
  | RuleSet
  | RulesPage
  | RulesQuery
  | RulesSection
  | Ruling
  | Score
  | SeatView
  | Seated
  | ServerMessage
  | SetAids
  | SetBot
  | Share
  | Sharing
  | Shuffles
  | Sit
  | Standings
  | State
  | Strike
  | Switch
  | SwitchGroup
  | SwitchValue
  | TableEvent
  | Tail
  | Ticket
  | Undo
  | Verdict
  | Watcher
  | You;
export type ClientMessage =
  | Hello
  | ChangeLanguage
  | Ping
  | (
      | MakeMove
      | Deal
      | Plain
      | Aimed
      | Reseat
      | AskSeat
      | Configure
      | AddBot
      | SetBot
      | Order
      | Rename
      | Strike
      | ChooseFace
      | SetAids
      | Contribute
      | React
      | AddPlayer
      | Sit
      | Enter
      | Score
      | Undo
    );
export type Command =
  | MakeMove
  | Deal
  | Plain
  | Aimed
  | Reseat
  | AskSeat
  | Configure
  | AddBot
  | SetBot
  | Order
  | Rename
  | Strike
  | ChooseFace
  | SetAids
  | Contribute
  | React
  | AddPlayer
  | Sit
  | Enter
  | Score
  | Undo;
export type ServerMessage = NewState | Ack | Refusal | Pong;

export interface Ack {
  type: "ack";
  id: string;
  seq: number;
  reply?: {
    [k: string]: any;
  };
}
export interface AddBot {
  id: string;
  type: "add_bot";
  level?: string;
}
export interface AddPlayer {
  id: string;
  type: "add_player";
  name: string;
}
export interface Aimed {
  id: string;
  type: "stand_in" | "seat_code";
  player?: number | null;
}
export interface Argument {
  rules?: {
    [k: string]: any;
  } | null;
  players?: number;
  top: string;
  color?: ("R" | "G" | "B" | "Y") | null;
  side?: "light" | "dark";
  penalty?: number | null;
  /**
   * @minItems 1
   */
  cards: [string, ...string[]];
  others?: string[];
  when?: "turn" | "drawn" | "off_turn";
  last?: boolean;
}
export interface AskSeat {
  id: string;
  type: "ask_seat";
  wanted?: boolean;
}
export interface Award {
  award: "swallowed" | "stack" | "catches" | "comeback";
  seats: number[];
  count: number;
}
export interface CardKind {
  card: string;
  side: ("light" | "dark") | null;
  name: string;
  text: string;
  points: number;
  new: boolean;
}
export interface ChangeLanguage {
  type: "lang";
  lang: string;
}
export interface ChooseFace {
  id: string;
  type: "face";
  face: number;
  color: number;
}
export interface Claim {
  seat_code?: string | null;
  player?: number | null;
  id?: string | null;
}
export interface Clear {
  days: number;
  /**
   * Only count them
   */
  preview?: boolean;
}
export interface Hello {
  type: "hello";
  token?: string | null;
  lang?: string | null;
  after?: number | null;
  full?: boolean;
  patches?: boolean;
  key?: string | null;
  watch?: string | null;
}
export interface Ping {
  type: "ping";
}
export interface MakeMove {
  id: string;
  type?: "move";
  move: string;
  seq?: number | null;
}
export interface Deal {
  id: string;
  type?: "deal";
}
export interface Plain {
  id: string;
  type: "rematch" | "leave" | "back" | "pause" | "resume" | "end" | "send_away" | "last_round" | "crown";
}
export interface Reseat {
  id: string;
  type: "remove" | "take_seat" | "make_host" | "confirm" | "decline";
  player: number;
}
export interface Configure {
  id: string;
  type: "configure";
  title?: string | null;
  rules?: {
    [k: string]: any;
  } | null;
  rules_name?: string | null;
  real_cards?: boolean | null;
  turn_seconds?: number | null;
  speed?: ("relaxed" | "normal" | "quick") | null;
  hints?: boolean | null;
  timer_opt_out?: boolean | null;
  locked?: boolean | null;
}
export interface SetBot {
  id: string;
  type: "set_bot";
  player: number;
  level: string;
}
export interface Order {
  id: string;
  type: "order";
  players: number[];
}
export interface Rename {
  id: string;
  type: "rename";
  name: string;
  player?: number | null;
}
export interface Strike {
  id: string;
  type: "strike";
  match: number;
  struck?: boolean;
}
export interface SetAids {
  id: string;
  type: "aids";
  aids: ("auto_uno" | "no_timer" | "large_cards" | "high_contrast" | "hints")[];
  player?: number | null;
}
export interface Contribute {
  id: string;
  type: "contribute";
  commitment: string;
  entropy: string;
}
export interface React {
  id: string;
  type: "react";
  reaction:
    | ("clap" | "laugh" | "wow" | "ouch" | "think" | "love")
    | (
        | "hello"
        | "ready"
        | "wait"
        | "away"
        | "here"
        | "your_turn"
        | "sorry"
        | "revenge"
        | "good_game"
        | "one_more"
        | "yes"
        | "last_one"
      );
}
export interface Sit {
  id: string;
  type: "sit";
  player?: number | null;
  seated?: boolean;
}
export interface Enter {
  id: string;
  round: number;
  type: "enter";
  winner?: number | null;
  hand?: Hand | null;
}
export interface Hand {
  player: number;
  cards?: string[] | null;
  total?: number | null;
  knocked_out?: boolean;
}
export interface Score {
  id: string;
  round: number;
  type: "score";
  winner: number;
  hands: Hand[];
}
export interface Undo {
  id: string;
  round: number;
  type: "undo";
  rounds: number;
}
export interface Forced {
  move: string;
  seconds: number;
}
export interface HeadToHead {
  player: number;
  other: number;
  matches: number;
  wins: number;
}
export interface Hint {
  move: string | null;
  text: string;
}
export interface Join {
  name: string;
  id?: string | null;
}
export interface League {
  period: string;
  months: string[];
  champions: number[];
  players: LeaguePlayer[];
  head_to_head: HeadToHead[];
  records: LeagueRecord[];
  matches: LeagueMatch[];
  more: boolean;
  backup_days: number | null;
}
export interface LeaguePlayer {
  player: number;
  name: string;
  face: number;
  color: number;
  retired: boolean;
  rating: number;
  matches: number;
  wins: number;
  rounds_won: number;
  streak: number;
  best_streak: number;
}
export interface LeagueRecord {
  record: "stack" | "longest";
  count: number;
  player: number;
  match: number;
}
export interface LeagueMatch {
  number: number;
  ended_at: number;
  players: number[];
  names: string[];
  winners: number[];
  rounds: number;
  scores: (number | null)[];
  real_cards: boolean;
  struck: boolean;
}
export interface Length {
  minutes: number;
  choices: LengthChoice[];
}
export interface LengthChoice {
  rounds: number;
  minutes: number;
}
export interface Lesson {
  moves?: string[];
}
export interface Moment {
  step: number;
  verdict: "good" | "costly" | "close";
  made: ReviewedMove;
  rival: ReviewedMove;
  margin: number;
  deals: number;
}
export interface ReviewedMove {
  move: string;
  text: string;
  chance: number;
}
export interface NamedPlayer {
  name: string;
  bot?: string;
}
export interface NewState {
  type: "state";
  state: State;
}
export interface State {
  code: string;
  link?: string;
  key?: string;
  from_afar?: boolean;
  seq: number;
  now: number;
  title: string | null;
  status: "lobby" | "playing" | "between_rounds" | "finished";
  match: number;
  round: number;
  paused: boolean;
  you: You | null;
  host: number | null;
  lasting_host: number | null;
  shared: boolean;
  locked: boolean;
  expert_as_hard?: boolean;
  watch_code: string | null;
  next_round: boolean;
  starting_score: number | null;
  timer_opt_out: boolean;
  seats: Seated[];
  watchers: Watcher[];
  rules: {
    [k: string]: boolean | number | string;
  };
  preset: string;
  new_cards: boolean;
  rules_name: string | null;
  turn_seconds: number;
  speed: "relaxed" | "normal" | "quick";
  length: Length | null;
  last_round: boolean;
  hints: boolean;
  problem: Problem | null;
  view: SeatView | null;
  legal_moves: string[];
  why_not: (string | null)[];
  forced: Forced | null;
  uno_near: boolean;
  prompt: string;
  deadline: number | null;
  can: {
    [k: string]: boolean | number[];
  };
  events: TableEvent[];
  recap: boolean;
  result: RoundResult | null;
  winners: number[];
  awards: Award[];
  ranking: number[];
  real_cards: boolean;
  pad: Pad | null;
  shuffle: Shuffles;
  reply?: {
    [k: string]: any;
  };
}
export interface You {
  player: number;
  seat: number | null;
}
export interface Seated {
  player: number;
  name: string;
  present: boolean;
  face: number;
  color: number;
  bot: string | null;
  stand_in: boolean;
  stand_in_at: number | null;
  delay: number;
  beside: number | null;
  aids: ("auto_uno" | "no_timer" | "large_cards" | "high_contrast" | "hints")[];
  score: number;
  out: boolean;
  team: number | null;
}
export interface Watcher {
  player: number;
  name: string;
  present: boolean;
  face: number;
  color: number;
  wants_seat: boolean;
  claims: number | null;
}
export interface Problem {
  code: string;
  message: string;
}
export interface SeatView {
  seat: number | null;
  hand: string[];
  why_not: (string | null)[];
  followers: string[][];
  drawn: string | null;
  legal_moves: string[];
  counts: number[];
  out: number[];
  top: string;
  pile_count: number;
  color: string | null;
  turn: number | null;
  direction: number;
  phase: string;
  penalty: number;
  penalty_rank: string | null;
  exposed: number[];
  winner: number | null;
  points: number | null;
  jump_in_open: boolean;
  tails?: Tail[][];
  buries?: string[][];
  penalty_color?: string;
  color_ends_turn?: boolean;
  finished?: number[];
  knocked_out?: number[];
  set_aside?: number;
  side?: "light" | "dark";
  backs?: string[][];
  pile_back?: string;
}
export interface Tail {
  cards: string[];
  ordered: boolean;
  most: number;
}
export interface TableEvent {
  seq: number;
  type: string;
  text: string | null;
  public_text?: string;
  [k: string]: any;
}
export interface RoundResult {
  number: number;
  winner: number;
  points: number;
  blocked: boolean;
  hands: string[][];
  values: number[][];
  counted: number[];
  gained: number[];
  scores: number[];
  eliminated: number[];
  match_winners: number[];
  finished?: number[];
  knocked_out?: number[];
  side?: "light" | "dark";
  players: number[];
  names: string[];
}
export interface Pad {
  dealer: number | null;
  starts: number | null;
  winner: number | null;
  hands: PadHand[];
  rounds: PadRound[];
}
export interface PadHand {
  player: number;
  worth: number;
  cards?: string[];
  total?: number;
  knocked_out?: boolean;
}
export interface PadRound {
  players: number[];
  winner: number;
  hands: PadHand[];
  gained: number[] | null;
  scores: number[] | null;
}
export interface Shuffles {
  next: string | null;
  current: string | null;
  reveal: Reveal | null;
}
export interface Reveal {
  algorithm: number;
  commitment: string;
  secret: string;
  contributions: (string | null)[];
}
export interface NewTable {
  name: string;
  id?: string | null;
  rules?: {
    [k: string]: any;
  } | null;
  bots?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string, string, string]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | null;
}
export interface OpenedShuffles {
  fair: Reveal;
  players: NamedPlayer[];
  shuffles: string[][];
}
export interface PastMatch {
  number: number;
  ended_at: number | null;
  target: number;
  scoring: string;
  real_cards?: boolean;
  players: number[];
  names: string[];
  winners: number[];
  rounds: PastRound[];
}
export interface PastRound {
  winners: number[];
  scores: number[];
  players: number[];
  names: string[];
}
export interface PlayerTotal {
  player: number;
  name: string;
  bot: string | null;
  face: number;
  color: number;
  matches: number;
  matches_won: number;
  rounds_won: number;
}
export interface Pong {
  type: "pong";
}
export interface Preset {
  preset: string;
  label: string;
  text: string;
  switches: {
    [k: string]: boolean | number | string;
  };
}
export interface Qr {
  link: string;
  svg: string;
  rows: string[];
  addresses: string[];
  local: boolean;
}
export interface QrQuery {
  path: string;
  /**
   * One of a reply's `addresses`
   */
  address?: string | null;
}
export interface Recover {
  player?: number | null;
}
export interface Refusal {
  code: string;
  message: string;
  type: "refused";
  id: string | null;
}
export interface Replay {
  round: number;
  rounds: number;
  players: ReplayPlayer[];
  winner: number;
  steps: ReplayStep[];
  edition?: string;
}
export interface ReplayPlayer {
  name: string;
  bot: string | null;
  team: number | null;
  out: boolean;
}
export interface ReplayStep {
  seat: number | null;
  text: string;
  hands: string[][];
  top: string;
  pile_count: number;
  color: string | null;
  turn: number | null;
  direction: number;
  penalty: number;
  side?: "light" | "dark";
  finished?: number[];
  knocked_out?: number[];
}
export interface Review {
  round: number;
  seat: number;
  decisions: number;
  moments: Moment[];
}
export interface RoundMoves {
  moves: string[];
}
export interface RuleOptions {
  presets: Preset[];
  sections: SwitchGroup[];
  bots: string[];
  decks: string[][];
  two_decks_from: number[];
}
export interface SwitchGroup {
  title: string;
  switches: Switch[];
}
export interface Switch {
  switch: string;
  label: string;
  values?: SwitchValue[];
  text?: string;
  min?: number;
  max?: number;
  off?: number;
}
export interface SwitchValue {
  value: boolean | number | string;
  label: string;
  text: string;
}
export interface RuleSet {
  name: string | null;
  preset: string;
  rules: {
    [k: string]: boolean | number | string;
  };
  changes: {
    [k: string]: boolean | number | string;
  };
  page: RulesPage;
  cards: CardKind[];
  warning: string | null;
  toml: string;
  problem: Problem | null;
}
export interface RulesPage {
  title: string;
  summary: string;
  sections: RulesSection[];
}
export interface RulesSection {
  title: string;
  text: string;
  rulings: Ruling[];
}
export interface Ruling {
  text: string;
  box: string | null;
}
export interface RulesQuery {
  rules?: {
    [k: string]: any;
  } | null;
  toml?: string | null;
  name?: string | null;
  players?: number | null;
}
export interface Share {
  shared?: boolean;
}
export interface Sharing {
  status: "off" | "missing" | "starting" | "up" | "failed";
  shared: boolean;
  link: string | null;
  svg: string | null;
  help: string | null;
}
export interface Standings {
  players: PlayerTotal[];
  matches: PastMatch[];
}
export interface Ticket {
  code: string;
  seat: number | null;
  token: string;
  player: number;
}
export interface Verdict {
  allowed: boolean;
  text: string;
  penalty: number;
}
