// @generated from widget/protocol.py by scripts/make_protocol.py. Do not edit.

export type Pile = "hand" | "waste" | "foundation-C" | "foundation-D" | "foundation-H" | "foundation-S" | "heel" | "column-1" | "column-2" | "column-3" | "column-4";

export type DealKind = "any" | "winnable" | "easy" | "medium" | "hard";

/** A card in the game's notation, such as "TH". */
export type Card = string;

export interface Table {
  /** The face-up cards of each pile, with the one in play last. */
  faceUp: Record<Pile, Card[]>;
  faceDown: Record<"hand" | "heel", number>;
}

export interface Move {
  text: string;
  /** None for a draw or a redeal. */
  card: Card | null;
  target: Pile;
  /** Whether it is a grace that goes under the head of a column. */
  under: boolean;
}

/** One part of a move: the move itself, a refill or a forced card. */
export interface Stage {
  table: Table;
  words: string;
}

export interface Line {
  title: string;
  /** What it is for, if it is a hint's plan. */
  purpose: string;
  played: number;
  /** Both count moves or, in a plan, steps. */
  length: number;
  words: string;
  next: Move | null;
  /** Why the step is not the obvious move. */
  aside: string;
  /** Whether the win is proved to depend on it. */
  isKey: boolean;
  aim: string;
  /** The heading of the present stage of a long line, and the move count at its end. */
  aimAt: number | null;
  /** Rises when anything but Next moves the cards, or help is asked for. Play then pauses. */
  interruptions: number;
}

export interface RankedMove {
  move: Move;
  words: string;
  /** Or, in a game of one pass, the share of the pack that should go up. */
  chance: number;
  figure: string;
}

export interface Advice {
  title: string;
  words: string;
  pile: Pile | null;
  ranking: RankedMove[];
  /** If the position is proved lost, the cards that are in the way. */
  obstacles: Card[] | null;
  rewindTo: number | null;
  /** The number of a fault in the review. */
  tryAgainAt: number | null;
  /** The command for more help, which is offered beside it. */
  further: "hint" | "review" | "annotate" | null;
}

export interface Threes {
  /** The waste and then the hand, as a whole pass turns them. An unseen card is None. */
  groups: ((Card | null)[])[];
  /** How many of them are in the waste. */
  turned: number;
  thisPass: Card[];
  /** The cards that drawing can bring to the top of the waste, without a redeal and with one. */
  nextPass: Card[];
}

export interface HandMap {
  now: Threes;
  /** Without the waste's top card. */
  ifPlayed: Threes | null;
}

export interface Mark {
  moveNumber: number;
  kind: "inaccuracy" | "mistake" | "blunder" | "good luck" | "bad luck";
  words: string;
}

export interface FairReview {
  summary: string;
  /** For each position that was judged, the chance of winning or the score to expect. */
  outlook: number[];
  unit: "chance" | "cards";
  marks: Mark[];
}

export interface RulesSheet {
  name: string;
  sentences: string[];
}

export interface SwitchField {
  name: string;
  label: string;
  value: string;
  choices: string[];
}

export interface RulesForm extends RulesSheet {
  switches: SwitchField[];
}

export interface TourStop {
  title: string;
  words: string;
  piles: Pile[];
}

/** A way back to the game that was played last. */
export interface Offer {
  key: string;
  label: string;
  /** Empty if the player has only just left that game. */
  words: string;
}

/** The deal, or a move, on the game's timeline. */
export interface LogEntry {
  /** Two entries with one stamp are the same, and so are all those before them. */
  stamp: number;
  words: string;
  /** The size of five piles after it, counted from "0", then the move's kind. */
  row: string;
}

/** The timeline from one move to its end. Undone moves are in it where undo is allowed. */
export interface LogPart {
  /** The number of the first entry's move. The deal is 0. */
  first: number;
  entries: LogEntry[];
}

/** All that a board shows. JupyterLite delivers None as undefined: compare with `== null`. */
export interface Snapshot {
  /** Rises with every snapshot. */
  serial: number;
  /** Rises whenever the cards move. */
  revision: number;
  boardId: string;
  /** Rises when the board changes to another game. */
  gamesEntered: number;
  gameName: string;
  /** Its number, or nothing. */
  deal: string;
  player: string;
  /** Whose game this is, if it is on show to someone else. */
  watching: string | null;
  inNotebook: boolean;
  tour: TourStop[];
  rules: RulesSheet;
  presets: Record<string, string>;
  table: Table;
  /** How the table came to be as it is. The last stage is the table itself. */
  stages: Stage[];
  legal: Move[];
  base: string;
  status: "playing" | "won" | "stuck";
  onlyGraceLeft: boolean;
  canFinish: boolean;
  score: number;
  moveCount: number;
  redoCount: number;
  logTail: LogPart;
  /** As in `Progress`, and it may run on into undone moves. */
  verdicts: string;
  passNumber: number;
  passLimit: number | null;
  graceLeft: boolean | null;
  money: number | null;
  allowHints: boolean;
  allowUndo: boolean;
  line: Line | null;
  advice: Advice | null;
  /** What the terms mean that a hint is using for the first time. */
  terms: string;
  handMap: HandMap | null;
  fairReview: FairReview | null;
  working: string | null;
  /** How far the work has got, if that can be told. */
  shareDone: number | null;
  /** How many positions the work has searched so far. */
  searched: number;
  /** The most that it will search, if it is a longer search. */
  searchLimit: number | null;
  /** The label of a button that goes on from the help on show. */
  helpOnOffer: string | null;
  problems: string[];
  offer: Offer | null;
  /** Whether these are the cards that the board's cell asked for. */
  onGivenDeal: boolean;
  solverHelped: boolean;
  /** Why a foundation's top card cannot move, for one that cannot. */
  foundationRule: string;
}

export interface Series {
  label: string;
  kind: "foundations" | "heel" | "columns" | "hand" | "waste" | "chance" | "other";
  /** One for each position. It is None while it is being worked out, or if there is none. */
  values: (number | null)[];
}

/** What a chart draws. */
export interface Progress {
  moveCount: number;
  series: Series[];
  redeals: number[];
  graces: number[];
  /** After a review, a letter a position: winnable, lost or unknown. */
  verdicts: string;
}

/** All that `live_plot()` shows. `live_figure()` has an image in place of the progress. */
export interface PlotSnapshot {
  stillId: string;
  moveCount: number;
  score: number;
  progress: Progress | null;
  faults: string[];
  /** Says that the plot's board has been replaced, and what to do. */
  notice: string | null;
  /** If there is more to come, how long the page should wait before it asks. */
  pollMs: number | null;
}

/** A "pause" has the still picture drawn. With "rest", the plot is no longer on show. */
export interface PlotRequest {
  do: "poll" | "pause" | "rest";
}

/** What the page adds to a command. "sync" and reads need no revision or time. */
export interface Envelope {
  id?: string;
  /** The snapshot that the page has. */
  serial?: number;
  revision?: number;
  /** When the command lapses, by the kernel's clock. */
  expires?: number;
}

export interface Exported {
  name: string;
  text: string;
  code: string;
}

export interface Result {
  code: string;
  label: string;
}

export interface Shared {
  /** The games that could be handed in, the likeliest first. */
  results: Result[];
  /** Whose game has just been put away, because another name was given. */
  leftBy: string | null;
  /** What a link to this deal holds. A game that began from a position has none. */
  query: string | null;
  binderLink: string | null;
}

/** What can be told of a game without opening its file. */
export interface GameName {
  /** Names the game for as long as it exists, however the list changes. */
  key: string;
  deal: string;
  rules: string;
  /** When it was last played, in seconds since 1970. */
  played: number;
}

export interface GameRow extends GameName {
  player: string;
  /** It stays "won" when a win is rewound. */
  status: "playing" | "won" | "stuck";
  solverHelped: boolean;
  moveCount: number;
  score: number;
  current: boolean;
  /** Whether the board's folder lacks it. */
  unsaved: boolean;
}

/** As a row of `history`. */
export interface RulesRecord {
  rules: string;
  scores: number[];
  /** Their places in `scores`. */
  solverWins: number[];
  streak: number;
  bestStreak: number;
}

export interface GameList {
  rows: GameRow[];
  unreadable: string[];
  /** With the first part, a name for each file that later parts will give. */
  unread: GameName[];
  next: number;
  total: number;
  /** Where the games are kept, and whether any have been dropped. */
  note: string;
  /** Comes with the last part. */
  record: RulesRecord[] | null;
}

export interface Picture {
  html: string;
  text: string;
}

export interface ReplyBody {
  refusal?: string;
  /** Set when the refusal was for the command's timing rather than its content. */
  untimely?: "stale" | "expired";
  exported?: Exported;
  shared?: Shared;
  rules?: RulesForm;
  log?: LogPart;
  games?: GameList;
  pictures?: Record<string, Picture>;
}

export interface Reply extends ReplyBody {
  id: string | null;
  /** The snapshot that shows the command's effect. */
  serial: number;
  /** The kernel's clock, in seconds. */
  clock: number;
}

/** All that the play page shows around its board. */
export interface PageSnapshot {
  notes: string[];
  title: string;
  asksName: boolean;
  player: string;
  lastPlayer: string;
  /** The game on the board, as a query string, for a reload to come back to. */
  place: string;
}

/** The play page's first message. */
export interface Visit {
  do: "visit";
  query: string;
  place: string;
  /** The visitor's own date, as 2027-01-31. */
  today: string;
  files: Record<string, string>;
}

/** Files that another tab has stored. */
export interface Restore {
  do: "restore";
  files: Record<string, string>;
}

export interface SignIn {
  do: "sign_in";
  player: string;
}

/** A file for the play page to keep in the browser. */
export interface StoredFile {
  name: string;
  text: string;
}

/** What the play page is sent. It has one of these. */
export interface ToPage {
  page?: PageSnapshot;
  board?: Snapshot;
  reply?: Reply;
  file?: StoredFile;
}

export type Read =
  | { do: "describe_rules"; rules: string }
  | { do: "list_games"; start: number }
  | { do: "log" }
  | { do: "open" }
  | { do: "picture" }
  | { do: "sync" };

export type Command =
  | Read
  | { do: "annotate" }
  | { do: "ask_about"; move: string }
  | { do: "clear_problems" }
  | { do: "correct_name" }
  | { do: "deal"; rules: string; number: string; kind: "any" | "winnable" | "easy" | "medium" | "hard" }
  | { do: "dismiss" }
  | { do: "draw_to"; card: string }
  | { do: "export" }
  | { do: "finish" }
  | { do: "go_to"; move_number: number }
  | { do: "hint" }
  | { do: "load"; text: string }
  | { do: "open_game"; key: string }
  | { do: "play"; move: string }
  | { do: "rank" }
  | { do: "redo" }
  | { do: "restart" }
  | { do: "review" }
  | { do: "rewind" }
  | { do: "share"; player: string }
  | { do: "show_me"; move_number: number }
  | { do: "skip_stage" }
  | { do: "solve" }
  | { do: "step" }
  | { do: "step_back" }
  | { do: "take_offer" }
  | { do: "try_again"; move_number: number }
  | { do: "undo" };
