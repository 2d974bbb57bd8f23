/**
 * What Python and the page say to each other. The other half is in widget/snapshot.py.
 * JupyterLite delivers None as undefined, so compare these fields with `== null`.
 */

export const FOUNDATIONS = [
  "foundation-C",
  "foundation-D",
  "foundation-H",
  "foundation-S",
] as const;
export const COLUMNS = ["column-1", "column-2", "column-3", "column-4"] as const;
export const PILES = ["hand", "waste", ...FOUNDATIONS, "heel", ...COLUMNS] as const;

export type Pile = (typeof PILES)[number];
/** A card in the game's notation, such as "TH". */
export type Card = string;

export interface Table {
  /** The face-up cards of each pile, with the one in play last. */
  faceUp: Record<Pile, Card[]>;
  faceDown: { hand: number; heel: number };
}

export interface Move {
  text: string;
  /** Null for a draw or a redeal. */
  card: Card | null;
  target: Pile;
  /** A grace that goes under the head of a column. */
  under: boolean;
}

/** One stage of a move: the move itself, a refill or a forced card. */
export interface Frame {
  table: Table;
  words: string;
}

export interface Line {
  title: string;
  played: number;
  length: number;
  words: string;
  next: Move | null;
}

export interface Advice {
  title: string;
  words: string;
  pile: Pile | null;
  move: Move | null;
  ranking: { move: Move; words: string; chance: number }[];
  rewindTo: number | null;
  lost: boolean;
}

export interface Snapshot {
  /** Rises with every snapshot. */
  serial: number;
  /** Rises whenever the cards move. */
  revision: number;
  boardId: string;
  /** Rises when the board changes to another game. */
  gamesEntered: number;
  gameName: string;
  rules: { name: string; sentences: string[] };
  presets: Record<string, string>;
  table: Table;
  /** How the table came to be as it is; the last frame is the table itself. */
  frames: Frame[];
  legal: Move[];
  base: string;
  status: "playing" | "won" | "stuck";
  onlyGraceLeft: boolean;
  canFinish: boolean;
  score: number;
  moveCount: number;
  redoCount: number;
  pass: number;
  passLimit: number | null;
  graceLeft?: boolean | null;
  money?: number | null;
  allowHints: boolean;
  allowUndo: boolean;
  line: Line | null;
  advice: Advice | null;
  working: string | null;
  /** Where Python has no threads, it cannot answer while it searches. */
  searchBlocks: boolean;
  problems: string[];
  earlierGames: string[];
  justLeftGame: boolean;
}

export type Command =
  | { do: "undo" | "redo" | "restart" | "finish" | "step" | "step_back" | "dismiss" }
  | { do: "hint" | "rank" | "solve" | "review" | "rewind" | "export" | "clear_problems" }
  | { do: "play"; move: string }
  | { do: "go_to"; move_number: number }
  | { do: "deal"; rules: string; number: string; kind: string }
  | { do: "return_to"; index: number }
  | { do: "load"; text: string };

export interface Reply {
  id: string;
  /** The snapshot that shows the command's effect. */
  serial: number;
  /** The kernel's clock, in seconds. */
  clock: number;
  refusal?: string;
  /** Set when the refusal was for the command's timing rather than its content. */
  untimely?: "stale" | "expired";
  exported?: { name: string; text: string; code: string };
}

export const isColumn = (pile: Pile): boolean => pile.startsWith("column");
export const isFoundation = (pile: Pile): boolean => pile.startsWith("foundation");
