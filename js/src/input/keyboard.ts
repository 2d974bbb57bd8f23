/**
 * Playing by keyboard. The cursor is the page's focus (a roving tabindex), so screen readers follow.
 */
import { focusWithin } from "../view/dom";
import { COLUMNS, PILES, isColumn } from "../piles";
import type { Command, Pile } from "../transport/protocol";
import { type Spot, cardAt, pileOf } from "./selection";
import type { Controller } from "./controller";
import type { TableView } from "../view/table";

export const KEY_HELP: [keys: string, meaning: string][] = [
  ["← →", "Go to the next pile"],
  ["↑ ↓", "Go along a column, or between the rows"],
  ["Enter", "Pick up, put down, or turn the hand (Space does too)"],
  ["1 2 3 4", "Go to that column, and put down what you hold"],
  ["f", "Send the card to its foundation"],
  ["d", "Draw, or redeal"],
  ["u r", "Undo, redo (or Ctrl+Z, Ctrl+Shift+Z)"],
  ["h", "Hint; press again for the plan"],
  ["n b", "Next and Back along a plan or a line"],
  ["?", "This help"],
  ["Escape", "Put the card back"],
];
export const NOTEBOOK_KEY_HELP: typeof KEY_HELP = [
  ["Escape", "With no card held, go back to the notebook"],
  ["Shift+Enter", "Go on to the next cell, and keep the game"],
];

const COMMANDS: Record<string, Command> = {
  u: { do: "undo" },
  r: { do: "redo" },
  h: { do: "hint" },
  n: { do: "step" },
  b: { do: "step_back" },
};

/** Whether a focused button, slider or scrolling text needs this key for itself. */
function belongsToControl(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches(".demon-tab-page > *")) return /^Arrow(Up|Down)/.test(key);
  if (target.matches("button")) return key === "Enter" || key === " ";
  return target.matches("select") || (target.matches("input") && key.length > 1);
}

export class Keyboard {
  private lastPile: Pile = "hand";

  constructor(
    private readonly view: TableView,
    private readonly controller: Controller,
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
    const { controller, view } = this;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.altKey || belongsToControl(event.target, key)) return false;
    const chord = event.ctrlKey || event.metaKey;
    // A key held down must not pile up moves faster than Python answers them.
    if (event.repeat && !controller.channel.idle) return key !== "Tab";
    // Nor may it go on to turn the hand, once the button that it pressed has gone.
    if (event.repeat && (key === "Enter" || key === " ") && !focusWithin(view.node)) return true;

    const command = COMMANDS[chord ? (event.shiftKey ? "r" : "u") : key];
    const column = COLUMNS.find((pile) => pile === `column-${key}`);
    if (command) controller.command(command);
    else if (key === "d") controller.tap({ pile: "hand" });
    else if (key === "Enter" || key === " ") this.atCursor((spot) => controller.tap(spot));
    else if (key === "f") this.atCursor((spot) => this.sendUp(spot));
    else if (key.startsWith("Arrow")) this.atCursor((spot) => this.goTo(this.beside(spot, key)));
    else if (column) this.atCursor(() => this.visit(column));
    else return false;
    view.node.classList.add("demon-by-keys");
    return true;
  }

  /** Keys typed ahead of Python's answer must see the cursor and cards that it leaves. */
  private atCursor(act: (spot: Spot) => void): void {
    this.controller.enqueue(() => {
      if (!focusWithin(this.view.node)) this.refocus();
      act(this.view.spotOf(focusWithin(this.view.node)) ?? { pile: this.lastPile });
    }, "a key");
  }

  private sendUp(cursor: Spot): void {
    const { picked, table } = this.controller;
    const card = picked ?? cardAt(table, cursor);
    const pile = card && pileOf(table, card);
    if (card && pile) this.controller.sendUp(card, pile);
  }

  private visit(pile: Pile): void {
    this.goTo({ pile });
    if (this.controller.picked) this.controller.tap({ pile });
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
    const pile = this.pileOver(spot.pile, up);
    return next ?? (pile ? { pile } : spot);
  }

  /** The nearest pile above or below, as they lie at this width. */
  private pileOver(from: Pile, up: boolean): Pile | undefined {
    const here = this.view.rectOf(from);
    const distance = (pile: Pile) => {
      const { x, y } = this.view.rectOf(pile);
      const ahead = up ? here.y - y : y - here.y;
      return ahead > 0 && Math.abs(x - here.x) < here.width
        ? ahead + Math.abs(x - here.x)
        : Infinity;
    };
    return PILES.filter((pile) => distance(pile) < Infinity).sort(
      (a, b) => distance(a) - distance(b),
    )[0];
  }

  /** Where the cursor can rest in a pile, from the top down. The pile itself stands for its foot. */
  private stopsIn(pile: Pile): Spot[] {
    if (!isColumn(pile)) return [{ pile }];
    if (!this.view.piles[pile].underSlot.hidden) return [{ pile, under: true }, { pile }];
    const covered = this.view.table.faceUp[pile].slice(0, -1);
    return [...covered.map((card) => ({ pile, card })), { pile }];
  }
}
