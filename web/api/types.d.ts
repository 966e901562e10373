// The parts of the API's replies that the table reads. The reference is /openapi.json.

export type Face = "dollar" | "g" | "r" | "e_green" | "e_blue" | "d";
export interface Scoring {
  alike: Record<Face, number[]>;
}

export interface HouseRules extends Record<string, unknown> {
  target: number;
  opening_score: number;
  minimum_bank: number;
  scoring?: Scoring;
  pips?: boolean;
  roll_hot_dice?: boolean;
  first_to_target?: boolean;
  greed_out_penalty?: number;
  carry_over?: boolean;
}

export interface NamedRules {
  name: string;
  rules: HouseRules;
}

export interface Seat {
  seat: number;
  kind: "human" | "ai" | "open";
  name: string | null;
  level: string | null;
  ref?: string | null;
  account?: string;
  reserved_for?: { account?: string; ref?: string; name?: string };
}

export interface Account {
  id: string;
  name: string;
}

export interface Standing {
  account: string | null;
  ref: string | null;
  name: string | null;
  level: string | null;
  games: number;
  wins: number;
  display_name: string | null;
  other_names?: string[];
  win_rate_low: number;
  win_rate_high: number;
  mistakes: number | null;
  mistakes_margin: number | null;
  provisional: boolean;
}

export interface Standings {
  standings: Standing[];
  next_cursor: string | null;
}

export type Order = "mistakes" | "wins";

export interface Kept {
  faces: Face[];
  points: number;
}

export interface Option {
  positions: number[];
  points: number;
  dice_left: number;
  can_bank: boolean;
}

export interface Turn {
  seat: number;
  phase: "roll" | "set_aside" | "roll_or_bank";
  points: number;
  dice_left: number;
  can_bank: boolean;
  roll: Face[] | null;
  options: Option[];
  carry?: { points: number; dice_left: number };
}

/** The totals that a game starts from, and the seat that plays first. */
export interface Start {
  scores: number[];
  seat: number;
}

export interface Game {
  id: string;
  version: number;
  status: "waiting" | "playing" | "finished";
  rules: HouseRules;
  turn_seconds: number | null;
  players: Seat[];
  turn: Turn | null;
  winner: number | null;
  reason: string | null;
  created_at: string;
  rematch_of?: string;
  host?: string;
  league?: string;
  declined_by?: number;
  fairness: { commitment: string };
}

export interface Games {
  games: Game[];
  next_cursor: string | null;
}

export interface NewGame {
  players: {
    kind: Seat["kind"];
    name?: string | null;
    level?: string | null;
    account?: string | null;
    ref?: string | null;
  }[];
  rules?: Record<string, unknown>;
  turn_seconds?: number | null;
  public?: boolean;
  real_dice?: boolean;
  start?: Start;
}

export interface Seated {
  game: Game;
  tokens: { seat: number; token: string }[];
  invite?: string | null;
}

/** A seat's token, or an account's key and the seat that it is used for. */
export interface Credential {
  token: string;
  seat?: number;
}

export type Action = "roll" | "set-aside" | "bank" | "record" | "undo" | "resign";

export interface Move {
  expected_version?: number;
  set_aside?: number[];
  nonce?: string;
  faces?: Face[];
  positions?: number[];
  points?: number;
  carry_over?: boolean;
}

// A newer server may send other types. All code that reads events ignores those.
export type GameEvent = { version: number } & (
  | {
      type: "game_created";
      game_id: string;
      players: Seat[];
      rules: HouseRules;
      turn_seconds: number | null;
      public: boolean;
      commitment: string;
      seeded: boolean;
      host?: string;
      league?: string;
      rematch_of?: string;
      real_dice?: boolean;
      start?: Start;
    }
  | { type: "player_joined"; seat: number; name: string; ref: string | null; account?: string }
  | { type: "player_left" | "final_round_started"; seat: number }
  | { type: "game_started" }
  | { type: "turn_started"; seat: number; number: number; deadline: string | null }
  | { type: "turn_extended"; seat: number; deadline: string }
  | {
      type: "dice_rolled";
      seat: number;
      faces: Face[];
      hot: boolean;
      nonce: string;
      entered?: boolean;
    }
  | ({ type: "dice_set_aside"; seat: number; positions: number[]; turn_points: number } & Kept)
  | { type: "turn_banked"; seat: number; points: number; score: number }
  | { type: "penalty_paid"; seat: number; points: number; score: number }
  | { type: "turn_recorded"; seat: number; points: number }
  | { type: "carried_over"; seat: number; points: number; dice_left: number }
  | { type: "move_undone"; seat: number; back_to: number }
  | { type: "greeded_out" | "turn_timed_out"; seat: number; points_lost: number }
  | { type: "player_resigned"; seat: number; reason: string; points_lost: number }
  | {
      type: "game_finished";
      winner: number | null;
      reason: string;
      secret: string;
      declined_by?: number;
    }
);

export interface Log {
  format: string;
  events: GameEvent[];
}

export interface HouseRule {
  name: string;
  default: number | boolean;
  minimum: number | null;
  maximum: number | null;
  step: number | null;
  description: string;
}

export interface ScoringRow extends Kept {
  name: string;
}

export interface Combination extends ScoringRow {
  field: string;
  matches: Face[][];
}

export interface ScoreSheet {
  rules: HouseRules;
  scoring: ScoringRow[];
  scoring_note: string;
  combinations: Combination[];
  straights: Combination[];
}

export interface Explanation extends ScoreSheet {
  rules: HouseRules & { scoring: Scoring };
  max_points: number;
  step: number;
}

export interface Rules {
  scoring: ScoringRow[];
  scoring_note: string;
  presets: NamedRules[];
  house_rules: HouseRule[];
  levels: string[];
  default_level: string;
  limits: { min_seats: number; max_seats: number };
}

export interface Play {
  set_aside: number[] | null;
  then: "roll" | "bank";
  carry_over?: boolean;
  win_probability: number;
  points_at_stake: number;
  dice_left: number;
  greed_out_chance: number;
  overtaken_chance?: number;
  loses_for_certain?: boolean;
  mistake?: string;
}

export interface Advice {
  exact: boolean;
  moves: Play[];
}

export interface Hint extends Advice {
  version: number;
}

export interface Position {
  seat: number;
  turn_points: number;
  roll?: Face[];
  carry?: Turn["carry"];
}

export interface MistakeTotal {
  kind: string;
  count: number;
  cost: number;
}

export interface StrategyCard {
  rules: HouseRules;
  exact: boolean;
  how_to_read: string;
  greed_out_chances: number[];
  sections: { title: string; text: string; rows?: { label: string; values: number[] }[] }[];
  loss?: { chance: number; margin: number; games: number };
}

export interface Decision {
  version: number;
  seat: number;
  turn: number;
  roll: Face[];
  turn_points: number;
  played: Play;
  best: Play;
  cost: number;
  grade: string;
  position: Position;
}

export interface Review {
  exact: boolean;
  timeline: { version: number; win_probabilities: number[] }[];
  decisions: Decision[];
  players: {
    seat: number;
    start: number;
    luck: number;
    mistakes: number;
    gifts: number;
    result: number;
    mistake_kinds: MistakeTotal[];
  }[];
}
