// Generated from /openapi.json by scripts/generate_web.py. Do not edit.

export type Wire =
  | Ack
  | AddBotCommand
  | AddPlayerCommand
  | AidsCommand
  | Argument
  | AskSeatCommand
  | Award
  | BackCommand
  | CardKind
  | ChangeLanguage
  | Claim
  | Clear
  | ClientMessage
  | Command
  | ConfigureCommand
  | ConfirmCommand
  | ContributeCommand
  | Correction
  | CrownCommand
  | Daily
  | DailyResult
  | DateCommand
  | Deal
  | DealCommand
  | DeclineCommand
  | EndCommand
  | EnterCommand
  | FaceCommand
  | FirstDealerCommand
  | Forced
  | Hand
  | HeadStartCommand
  | HeadToHead
  | Hello
  | Hint
  | Imported
  | Join
  | LadderStep
  | LastRoundCommand
  | League
  | LeagueMatch
  | LeaguePerson
  | LeaguePlayer
  | LeagueRecord
  | LeaveCommand
  | Length
  | LengthChoice
  | Lesson
  | LineUpCommand
  | MakeHostCommand
  | MergeCommand
  | Moment
  | Move
  | MoveCommand
  | NamedPlayer
  | NewState
  | NewTable
  | Occasion
  | OpenedShuffles
  | OrderCommand
  | Pad
  | PadHand
  | PadRound
  | PastMatch
  | PastPad
  | PastRound
  | PauseCommand
  | Ping
  | Placed
  | PlayerTotal
  | Pong
  | Preset
  | Problem
  | Progress
  | Puzzle
  | Qr
  | QrQuery
  | ReactCommand
  | Recover
  | Refusal
  | RematchCommand
  | RemoveCommand
  | RenameCommand
  | Replay
  | ReplayPlayer
  | ReplayStep
  | ResumeCommand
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
  | ScoreCommand
  | SeatCodeCommand
  | SeatView
  | Seated
  | SendAwayCommand
  | ServerMessage
  | SetBotCommand
  | Share
  | Sharing
  | SheetMatch
  | Shuffles
  | SitCommand
  | SolvedCommand
  | StandInCommand
  | Standings
  | State
  | StrikeCommand
  | Switch
  | SwitchGroup
  | SwitchValue
  | TableEvent
  | Tail
  | TakeSeatCommand
  | Ticket
  | UndoCommand
  | Verdict
  | WaitCommand
  | Watcher
  | Wins
  | You;
export type ClientMessage = Hello | ChangeLanguage | Ping | Command;
export type Command =
  | MoveCommand
  | DealCommand
  | RematchCommand
  | EndCommand
  | LastRoundCommand
  | CrownCommand
  | SendAwayCommand
  | LeaveCommand
  | BackCommand
  | PauseCommand
  | ResumeCommand
  | RemoveCommand
  | TakeSeatCommand
  | MakeHostCommand
  | ConfirmCommand
  | DeclineCommand
  | StandInCommand
  | SeatCodeCommand
  | WaitCommand
  | AskSeatCommand
  | ConfigureCommand
  | AddBotCommand
  | SetBotCommand
  | OrderCommand
  | RenameCommand
  | StrikeCommand
  | DateCommand
  | LineUpCommand
  | SolvedCommand
  | MergeCommand
  | FaceCommand
  | AidsCommand
  | HeadStartCommand
  | ContributeCommand
  | ReactCommand
  | AddPlayerCommand
  | SitCommand
  | FirstDealerCommand
  | EnterCommand
  | ScoreCommand
  | UndoCommand;
export type ServerMessage = NewState | Ack | Refusal | Pong;

export interface Ack {
  type: "ack";
  id: string;
  seq: number;
  reply?: {
    [k: string]: any;
  };
}
export interface AddBotCommand {
  type: "add_bot";
  id: string;
  level?: string | null;
}
export interface AddPlayerCommand {
  type: "add_player";
  id: string;
  name: string;
}
export interface AidsCommand {
  type: "aids";
  id: string;
  /**
   * @minItems 0
   */
  aids: ("auto_uno" | "no_timer" | "large_cards" | "high_contrast" | "hints" | "small_child")[];
  player?: number | null;
}
export interface Argument {
  rules?: {
    [k: string]: any;
  } | null;
  players?: number | null;
  top: string;
  color?: ("R" | "G" | "B" | "Y") | null;
  side?: ("light" | "dark") | null;
  penalty?: number | null;
  /**
   * @minItems 1
   */
  cards: [string, ...string[]];
  others?: string[] | null;
  when?: ("turn" | "drawn" | "off_turn") | null;
  last?: boolean | null;
}
export interface AskSeatCommand {
  type: "ask_seat";
  id: string;
  wanted?: boolean | null;
}
export interface Award {
  award: "swallowed" | "stack" | "catches" | "comeback";
  seats: number[];
  players: number[];
  count: number;
}
export interface BackCommand {
  type: "back";
  id: string;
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
  full?: boolean | null;
  patches?: boolean | null;
  pad_patches?: boolean | null;
  key?: string | null;
  watch?: string | null;
  [k: string]: any;
}
export interface Ping {
  type: "ping";
}
export interface MoveCommand {
  type: "move";
  id: string;
  move: string;
  seq?: number | null;
}
export interface DealCommand {
  type: "deal";
  id: string;
}
export interface RematchCommand {
  type: "rematch";
  id: string;
}
export interface EndCommand {
  type: "end";
  id: string;
}
export interface LastRoundCommand {
  type: "last_round";
  id: string;
}
export interface CrownCommand {
  type: "crown";
  id: string;
}
export interface SendAwayCommand {
  type: "send_away";
  id: string;
}
export interface LeaveCommand {
  type: "leave";
  id: string;
}
export interface PauseCommand {
  type: "pause";
  id: string;
}
export interface ResumeCommand {
  type: "resume";
  id: string;
}
export interface RemoveCommand {
  type: "remove";
  id: string;
  player: number;
}
export interface TakeSeatCommand {
  type: "take_seat";
  id: string;
  player: number;
}
export interface MakeHostCommand {
  type: "make_host";
  id: string;
  player: number;
}
export interface ConfirmCommand {
  type: "confirm";
  id: string;
  player: number;
}
export interface DeclineCommand {
  type: "decline";
  id: string;
  player: number;
}
export interface StandInCommand {
  type: "stand_in";
  id: string;
  player?: number | null;
}
export interface SeatCodeCommand {
  type: "seat_code";
  id: string;
  player?: number | null;
}
export interface WaitCommand {
  type: "wait";
  id: string;
  waiting?: boolean | null;
}
export interface ConfigureCommand {
  type: "configure";
  id: string;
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
export interface SetBotCommand {
  type: "set_bot";
  id: string;
  level: string;
  player: number;
}
export interface OrderCommand {
  type: "order";
  id: string;
  /**
   * @minItems 0
   */
  players: number[];
}
export interface RenameCommand {
  type: "rename";
  id: string;
  name: string;
  player?: number | null;
}
export interface StrikeCommand {
  type: "strike";
  id: string;
  match: number;
  struck?: boolean | null;
}
export interface DateCommand {
  type: "date";
  id: string;
  match: number;
  day: string;
}
export interface LineUpCommand {
  type: "line_up";
  id: string;
  bots?:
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
  rules?: {
    [k: string]: any;
  } | null;
  step?: string | null;
  day?: string | null;
}
export interface SolvedCommand {
  type: "solved";
  id: string;
  puzzle: string;
}
export interface MergeCommand {
  type: "merge";
  id: string;
  into: number;
  player: number;
}
export interface FaceCommand {
  type: "face";
  id: string;
  face: number;
  color: number;
}
export interface HeadStartCommand {
  type: "head_start";
  id: string;
  cards: number;
  player: number;
}
export interface ContributeCommand {
  type: "contribute";
  id: string;
  commitment: string;
  entropy: string;
}
export interface ReactCommand {
  type: "react";
  id: string;
  reaction:
    | "clap"
    | "laugh"
    | "wow"
    | "ouch"
    | "think"
    | "love"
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
    | "last_one";
}
export interface SitCommand {
  type: "sit";
  id: string;
  seated?: boolean | null;
  player?: number | null;
}
export interface FirstDealerCommand {
  type: "first_dealer";
  id: string;
  player: number;
}
export interface EnterCommand {
  type: "enter";
  id: string;
  round: number;
  winner?: number | null;
  hand?: Hand | null;
  clear?: boolean | null;
}
export interface Hand {
  player: number;
  cards?: string[] | null;
  total?: number | null;
  knocked_out?: boolean | null;
}
export interface ScoreCommand {
  type: "score";
  id: string;
  round: number;
  winner: number;
  /**
   * @minItems 0
   */
  hands: Hand[];
}
export interface UndoCommand {
  type: "undo";
  id: string;
  round: number;
  rounds: number;
}
export interface Correction {
  match: number;
  round: number;
  winner: number;
  /**
   * @minItems 0
   */
  hands: Hand[];
}
export interface Daily {
  day: string;
  tried: boolean;
  result: DailyResult | null;
  hard: DailyResult | null;
  streak: number;
  best_streak: number;
}
export interface DailyResult {
  won: boolean;
  points: number;
}
export interface Deal {
  type?: "deal" | null;
  id: string;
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
export interface Imported {
  added: number;
  skipped: number;
  new_people: string[];
  matches: SheetMatch[];
}
export interface SheetMatch {
  day: string;
  names: string[];
  scores: number[];
  winners: number[];
  known: boolean;
}
export interface Join {
  name: string;
  id?: string | null;
}
export interface LadderStep {
  id: string;
  name: string;
  bot: string;
  face: number;
  color: number;
  brings: {
    [k: string]: boolean | number | string;
  };
  opponents: number;
  rounds: number;
  head_start: number;
  reward: string | null;
  passed: boolean;
}
export interface League {
  period: string;
  months: string[];
  champions: number[];
  people: LeaguePerson[];
  players: LeaguePlayer[];
  head_to_head: HeadToHead[];
  records: LeagueRecord[];
  matches: LeagueMatch[];
  more: boolean;
  backup_days: number | null;
}
export interface LeaguePerson {
  player: number;
  name: string;
  bot: string | null;
  face: number;
  color: number;
  retired: boolean;
}
export interface LeaguePlayer {
  player: number;
  name: string;
  bot: string | null;
  face: number;
  color: number;
  retired: boolean;
  rating: number;
  matches: number;
  wins: number;
  average_points: number;
  average_place: number;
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
  ended_at: number | null;
  day: string | null;
  struck: boolean;
  real_cards: boolean;
  target: number;
  scoring: string;
  players: number[];
  names: string[];
  bots: (string | null)[];
  scores: number[];
  places: number[];
  winners: number[];
  head_starts?: number[];
  kept: ("record" | "pad") | null;
  rounds: number;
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
  moves?:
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
    | null;
  puzzle?: Puzzle | null;
}
export interface Puzzle {
  rules: {
    [k: string]: any;
  };
  /**
   * @minItems 1
   */
  hand: [string, ...string[]];
  top: string;
  color: "R" | "G" | "B" | "Y";
  /**
   * @minItems 1
   */
  others: [number, ...number[]];
  penalty?: number | null;
  penalty_rank?: string | null;
  side?: ("light" | "dark") | null;
}
export interface Moment {
  step: number;
  verdict: "good" | "costly";
  certain: boolean;
  text: string;
  made: ReviewedMove;
  rival: ReviewedMove;
  puzzle: {
    [k: string]: any;
  } | null;
  top: string;
  color: string | null;
  side?: "light" | "dark";
}
export interface ReviewedMove {
  move: string;
  text: string;
}
export interface Move {
  type?: "move" | null;
  id: string;
  move: string;
  seq?: number | null;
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
  key?: string | null;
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
  alone?: boolean;
  occasion?: Occasion;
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
  suggested_head_start: number | null;
  last_round: boolean;
  hints: boolean;
  problem: Problem | null;
  view: SeatView | null;
  legal_moves: string[];
  why_not: (string | null)[];
  forced: Forced | null;
  uno_near: boolean;
  last_moves: (string | null)[];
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
  places: Placed[];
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
export interface Occasion {
  step?: string;
  day?: string;
  retry?: boolean;
}
export interface Seated {
  player: number;
  name: string;
  present: boolean;
  face: number;
  color: number;
  gone?: boolean;
  bot: string | null;
  stand_in: boolean;
  stand_in_at: number | null;
  delay: number;
  beside: number | null;
  aids: ("auto_uno" | "no_timer" | "large_cards" | "high_contrast" | "hints" | "small_child")[];
  head_start: number;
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
  gone?: boolean;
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
  moment?: string;
  beats?: number;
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
export interface Placed {
  player: number;
  name: string;
  bot: string | null;
  face: number;
  color: number;
  seat: number | null;
  place: number;
  score: number;
  won: boolean;
}
export interface Pad {
  dealer: number | null;
  starts: number | null;
  winner: number | null;
  hands: PadHand[];
  rounds: PadRound[];
  full: boolean;
  dearest_hand: number;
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
  alone?: boolean | null;
}
export interface OpenedShuffles {
  fair: Reveal;
  players: NamedPlayer[];
  shuffles: string[][];
}
export interface PastMatch {
  number: number;
  ended_at: number | null;
  day: string | null;
  struck: boolean;
  real_cards: boolean;
  target: number;
  scoring: string;
  players: number[];
  names: string[];
  bots: (string | null)[];
  scores: number[];
  places: number[];
  winners: number[];
  head_starts?: number[];
  kept: ("record" | "pad") | null;
  rounds: PastRound[];
}
export interface PastRound {
  winners: number[];
  scores: number[];
  hands?: number[];
  players: number[];
  names: string[];
}
export interface PastPad {
  rules: {
    [k: string]: any;
  };
  people: LeaguePerson[];
  rounds: PadRound[];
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
export interface Progress {
  name?: string;
  matches: number;
  wins: number;
  expected: number;
  streak: number;
  best_streak: number;
  by_level: Wins[];
  by_box: Wins[];
  latest: Wins[];
  ladder: LadderStep[];
  daily: Daily;
  solved: string[];
}
export interface Wins {
  name?: string;
  matches: number;
  wins: number;
  expected: number;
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
  player?: number;
  face?: number;
  color?: number;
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
  expert_as_hard: boolean;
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
