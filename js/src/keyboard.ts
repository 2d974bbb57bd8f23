/** Playing by keyboard. The cursor is the page's own focus, so a screen reader follows it. */
import { focusWithin } from "./dom";
import { type Command, type Pile, COLUMNS, FOUNDATIONS, PILES, isColumn } from "./protocol";
import { type Spot, cardAt, pileOf } from "./selection";
import type { Session } from "./session";
import type { TableView } from "./table";

export const KEY_HELP: [keys: string, meaning: string][] = [
  ["← →", "Go to the next pile"],
  ["↑ ↓", "Go along a column, or between the rows"],
  ["Enter", "Pick up, put down, or turn the hand (Space does too)"],
  ["1 2 3 4", "Go to that column, and put down what you hold"],
  ["f", "Send the card to its foundation"],
  ["d", "Draw, or redeal"],
  ["u r", "Undo, redo (or Ctrl+Z, Ctrl+Shift+Z)"],
  ["h", "Hint; press again for the move"],
  ["n b", "Next and Back along a line"],
  ["?", "This help"],
  ["Escape", "Put the card back; then go back to the notebook"],
];

const COMMANDS: Record<string, Command> = {
  u: { do: "undo" },
  r: { do: "redo" },
  h: { do: "hint" },
  n: { do: "step" },
  b: { do: "step_back" },
};

const ROWS: [above: Pile, below: Pile][] = [
  ["hand", "heel"],
  ["waste", "heel"],
  ...FOUNDATIONS.map((pile, index): [Pile, Pile] => [pile, COLUMNS[index] as Pile]),
];

/** Whether a focused button, slider or list needs this key for itself. */
function belongsToControl(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("button")) return key === "Enter" || key === " ";
  return target.matches("select") || (target.matches("input") && key.length > 1);
}

export class Keyboard {
  private lastPile: Pile = "hand";

  constructor(
    private readonly view: TableView,
    private readonly session: Session,
  ) {
    view.piles.hand.node.tabIndex = 0;
    view.node.addEventListener("keyup", () => view.node.classList.add("demon-by-keys"));
    view.node.addEventListener("focusin", (event) => {
      // One pile at a time is a tab stop.
      view.piles[this.lastPile].node.tabIndex = -1;
      this.lastPile = view.spotOf(event.target)?.pile ?? this.lastPile;
      view.piles[this.lastPile].node.tabIndex = 0;
    });
  }

  /** Puts the focus on the pile that had it last. */
  refocus(): void {
    this.view.piles[this.lastPile].node.focus({ preventScroll: true });
  }

  /** Acts on a key, and says whether it was one of ours. */
  press(event: KeyboardEvent): boolean {
    const { session, view } = this;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.altKey || belongsToControl(event.target, key)) return false;
    const chord = event.ctrlKey || event.metaKey;
    if (chord && key !== "z") return false;
    // A key held down must not pile up moves faster than Python answers them.
    if (event.repeat && !session.channel.idle) return key !== "Tab";

    const command = COMMANDS[chord ? (event.shiftKey ? "r" : "u") : key];
    const column = COLUMNS.find((pile) => pile === `column-${key}`);
    if (command) session.command(command);
    else if (key === "d") session.tap({ pile: "hand" });
    else if (key === "Enter" || key === " ") this.atCursor((spot) => session.tap(spot));
    else if (key === "f") this.atCursor((spot) => this.sendUp(spot));
    else if (key.startsWith("Arrow")) this.atCursor((spot) => this.goTo(this.beside(spot, key)));
    else if (column) this.atCursor(() => this.visit(column));
    else return false;
    view.node.classList.add("demon-by-keys");
    return true;
  }

  /** Keys typed ahead of Python's answer must see the cursor and cards that it leaves. */
  private atCursor(act: (spot: Spot) => void): void {
    this.session.inTurn(() => {
      if (!focusWithin(this.view.node)) this.refocus();
      act(this.view.spotOf(focusWithin(this.view.node)) ?? { pile: this.lastPile });
    });
  }

  private sendUp(cursor: Spot): void {
    const { picked, table } = this.session;
    const card = picked ?? cardAt(table, cursor);
    const pile = card && pileOf(table, card);
    if (card && pile) this.session.sendUp(card, pile);
  }

  private visit(pile: Pile): void {
    this.goTo({ pile });
    if (this.session.picked) this.session.tap({ pile });
  }

  private goTo({ pile, card, under }: Spot): void {
    const { node, underSlot } = this.view.piles[pile];
    (under ? underSlot : card ? this.view.face(card) : node).focus();
  }

  private beside(spot: Spot, key: string): Spot {
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const index = PILES.indexOf(spot.pile) + (key === "ArrowLeft" ? -1 : 1);
      return { pile: PILES.at(index % PILES.length) ?? spot.pile };
    }
    const up = key === "ArrowUp";
    const stops = this.stopsIn(spot.pile);
    const found = stops.findIndex(({ card, under }) =>
      spot.under ? under : !under && card === spot.card,
    );
    const next = stops[(found < 0 ? stops.length - 1 : found) + (up ? -1 : 1)];
    const row = ROWS.find(([above, below]) => (up ? below : above) === spot.pile);
    return next ?? (row ? { pile: row[up ? 0 : 1] } : spot);
  }

  /** Where the cursor can rest in a pile, from the top down. The pile itself stands for its foot. */
  private stopsIn(pile: Pile): Spot[] {
    if (!isColumn(pile)) return [{ pile }];
    if (!this.view.piles[pile].underSlot.hidden) return [{ pile, under: true }, { pile }];
    const covered = this.view.table.faceUp[pile].slice(0, -1);
    return [...covered.map((card) => ({ pile, card })), { pile }];
  }
}
