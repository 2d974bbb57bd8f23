// @generated from pool/protocol.py by scripts/make_protocol.py. Do not edit.

/** A game that is "lost" has a proved losing move. One that is "unwinnable" never had a win. */
export type Fate = "won" | "winnable" | "lost" | "unwinnable" | "unknown" | "searching";

export interface PlayerRow {
  /** A number that stays with the game, and stands for its name when names are hidden. */
  player: number;
  name: string;
  rank: number;
  score: number;
  moves: number;
  help: string;
  /** The move and the new score, at the start and wherever the score changes. */
  steps: (number[])[];
  fate: Fate;
  lostAt: number | null;
  outcome: string;
}

export interface Finding {
  headline: string;
  details: string[];
  move: number | null;
  /** One who lost the win at that move, in the commonest way. */
  player: number | null;
}

export interface Notice {
  text: string;
  player: number | null;
}

export interface PoolSnapshot {
  title: string;
  summary: string;
  rows: PlayerRow[];
  finding: Finding;
  notices: Notice[];
  /** The game that is on the board. */
  shown: PlayerRow | null;
  namesHidden: boolean;
  searching: boolean;
  watching: boolean;
}

export interface Ask {
  do: "poll" | "hide_names" | "show_names" | "close_game";
}

export interface Show {
  do: "show_game" | "show_loss";
  player: number;
}

export type Request = Ask | Show;
