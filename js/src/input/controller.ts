/**
 * The controller: what each input does to one display. Clicks, drags and keys all end here. No DOM.
 *
 * A legal move is drawn at once, as an optimistic update, and rolled back if Python refuses it.
 */
import { Channel, type Model } from "../transport/channel";
import { Autoplay } from "./autoplay";
import { clickName, commandName, droppedWords, pileWords } from "./dropped";
import { isColumn, isFoundation } from "../piles";
import type {
  Card,
  Command,
  Stage,
  Move,
  Pile,
  Reply,
  Snapshot,
  Table,
} from "../transport/protocol";
import { type Spot, cardAt, moveTo, notation, pileOf, withMove } from "./selection";
import { cardName, cardSymbol } from "../view/spoken-names";

/** Long enough for a card to land and be noticed before the next one moves. */
const STAGE_MS = 380;

export interface Display {
  render(): void;
  showBusy(): void;
  announce(words: string): void;
  /** A new snapshot has arrived; called before it is rendered. */
  arrived(previous: Snapshot): void;
}

export class Controller {
  readonly channel: Channel;
  readonly autoplay = new Autoplay(this, () => this.display.render());
  /** What is drawn: it leads the snapshot after a click, and trails it during a refill. */
  table: Table;
  /** What happened last, in words. */
  caption = "";
  /** Why the last attempt was refused. */
  refusal = "";
  picked: Card | null = null;
  private stages: Stage[] = [];
  private stageTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    model: Model,
    private readonly display: Display,
  ) {
    this.channel = new Channel(model, {
      snapshot: (previous) => this.receive(previous),
      connection: () => {
        this.autoplay.review();
        display.render();
      },
      answered: () => display.showBusy(),
      dropped: (names) => this.refuse(droppedWords(names)),
    });
    this.table = this.snapshot.table;
    if (this.snapshot.moveCount) this.caption = this.snapshot.stages.at(-1)?.words ?? "";
  }

  get snapshot(): Snapshot {
    return this.channel.snapshot;
  }

  /** Whether the cards on show are those of the snapshot. */
  get settled(): boolean {
    return this.table === this.snapshot.table;
  }

  close(): void {
    this.autoplay.stop();
    this.channel.close();
    clearTimeout(this.stageTimer);
  }

  command(command: Command, done?: (reply: Reply) => void): void {
    this.enqueue(() => this.send(command, done), commandName(command));
  }

  /** Autoplay's press of Next: the one input that does not pause it. */
  autoStep(done: (reply: Reply) => void): void {
    this.inTurn(() => this.send({ do: "step" }, done));
  }

  /** A click or Enter: turns the hand, puts the picked cards down or picks some up. */
  tap(spot: Spot): void {
    this.enqueue(() => {
      const { picked, table } = this;
      if (spot.pile === "hand") return this.turnHand();
      const elsewhere = picked && pileOf(table, picked) !== spot.pile;
      if (elsewhere && (isColumn(spot.pile) || isFoundation(spot.pile))) {
        return this.attempt(picked, spot);
      }
      const card = cardAt(table, spot);
      // A stray click on a foundation must not turn the next click into a refused grace.
      if (isFoundation(spot.pile) && !this.movesOf(card).length) this.explainFoundation(spot, card);
      else this.pick(!card || card === picked ? null : card);
    }, clickName(spot.pile));
  }

  /** Picks a card up, as when a drag starts, or with null puts it back. */
  hold(card: Card | null): void {
    this.enqueue(() => this.pick(card));
  }

  /** Takes a card from one pile to another, unless it has left the first in the meantime. */
  carry(card: Card, from: Pile, to: Spot): void {
    this.enqueue(
      () => {
        if (pileOf(this.table, card) !== from || to.pile === from) return this.pick(null);
        if (isColumn(to.pile) || isFoundation(to.pile)) return this.attempt(card, to);
        this.refuse(`Cards go on a column or a foundation, never on the ${to.pile}.`);
      },
      `${cardSymbol(card)} to ${pileWords(to.pile)}`,
    );
  }

  sendUp(card: Card, from: Pile): void {
    if (!isFoundation(from)) this.carry(card, from, { pile: "foundation-C" });
  }

  /** A quick second click. On a card that the first click has just covered, it is only a click. */
  doubleTap(card: Card, spot: Spot): void {
    this.enqueue(() => {
      const uncovered = this.table.faceUp[spot.pile].at(-1) === card;
      if (uncovered && !isFoundation(spot.pile)) this.sendUp(card, spot.pile);
      else this.tap(spot);
    }, clickName(spot.pile));
  }

  refuse(words: string): void {
    this.picked = null;
    this.refusal = words;
    this.display.announce(words);
    this.display.render();
  }

  /** Every input of the player's comes through here, and pauses a line that is playing itself. */
  enqueue(act: () => void, name = ""): void {
    this.inTurn(() => {
      this.autoplay.stop();
      act();
    }, name);
  }

  /** Input waits its turn, then skips what is left of the last move's animation. */
  private inTurn(act: () => void, name = ""): void {
    this.channel.enqueue(() => {
      const skipping = this.stages.length > 0;
      this.refusal = "";
      if (skipping) this.showStages(this.stages.slice(-1));
      act();
    }, name);
  }

  private movesOf(card: Card | null | undefined): Move[] {
    return this.snapshot.legal.filter((move) => card && move.card === card);
  }

  private pick(card: Card | null): void {
    if (card) {
      const targets = this.movesOf(card).map(({ target, under }) =>
        isFoundation(target)
          ? "its foundation"
          : `${under ? "the head of " : ""}${target.replace("-", " ")}`,
      );
      const options = targets.length ? `It can go to ${targets.join(" or ")}.` : "It has no move.";
      this.display.announce(`Picked up the ${cardName(card)}. ${options}`);
    } else if (this.picked) this.display.announce("Put back.");
    this.picked = card;
    this.display.render();
  }

  /** Says why nothing can be picked up from a foundation. */
  private explainFoundation({ pile }: Spot, card: Card | undefined): void {
    const { base, foundationRule } = this.snapshot;
    const first = cardSymbol(base + pile.slice(-1));
    this.refuse(card ? foundationRule : `This foundation starts with ${first}.`);
  }

  private turnHand(): void {
    const move = this.snapshot.table.faceDown.hand > 0 ? "draw" : "redeal";
    this.send({ do: "play", move });
  }

  private attempt(card: Card, spot: Spot): void {
    const move = moveTo(this.snapshot.legal, card, spot);
    if (move) this.table = withMove(this.table, move);
    this.send({ do: "play", move: move?.text ?? notation(card, spot) });
  }

  private send(command: Command, done?: (reply: Reply) => void): void {
    this.picked = null;
    this.channel.request(command, (reply) => {
      const unconfirmed = !this.stages.length && !this.settled;
      if (unconfirmed) this.table = this.snapshot.table;
      if (reply?.refusal) this.refuse(reply.refusal);
      else if (unconfirmed) this.display.render();
      if (reply) done?.(reply);
    });
    this.display.render();
  }

  private receive(previous: Snapshot): void {
    const { snapshot } = this;
    this.display.arrived(previous);
    if (snapshot.revision !== previous.revision) {
      this.picked = null;
      this.refusal = "";
      this.showStages(snapshot.stages);
    } else {
      if (this.table === previous.table) this.table = snapshot.table;
      this.display.render();
    }
    this.autoplay.review();
  }

  private showStages([stage, ...rest]: Stage[]): void {
    clearTimeout(this.stageTimer);
    this.stages = rest;
    this.table = stage && rest.length ? stage.table : this.snapshot.table;
    this.caption = stage?.words ?? "";
    if (rest.length) this.stageTimer = setTimeout(() => this.showStages(rest), STAGE_MS);
    this.display.render();
  }
}
