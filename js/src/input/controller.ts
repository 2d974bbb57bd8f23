/**
 * The controller: what each input does to one display. Clicks, drags and keys all end here. No DOM.
 *
 * A legal move is drawn at once, as an optimistic update, and rolled back if Python refuses it.
 */
import { Channel, type Model } from "../transport/channel";
import { Autoplay } from "./autoplay";
import { Tour } from "./tour";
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
import { type Spot, cardAt, moveTo, notation, pileOf, sensibleMoves, withMove } from "./selection";
import { cardName, cardSymbol } from "../view/spoken-names";

/** Long enough for a card to land and be noticed before the next one moves. */
const STAGE_MS = 380;
/** How soon a second tap, on the card or on the place that it went to, is the same gesture. */
const SAME_GESTURE_MS = { source: 300, target: 900 };

export const SPOILER =
  "This looks at the hidden cards, so a win after it counts as won with the solver's help.";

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
  readonly tour = new Tour(() => this.display.render());
  /** A command that would show hidden cards, while the player is asked whether to go on. */
  spoiler: Command | null = null;
  /** The card that the last click picked up or put back. */
  private clicked: Card | undefined;
  /** The move that a single tap has just made. */
  private sent: { from: Pile; to: Pile; at: number } | null = null;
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

  /** Sends a command that shows hidden cards, but asks first if that would spoil a game. */
  peek(command: Command): void {
    const { status, solverHelped } = this.snapshot;
    if (status !== "playing" || solverHelped) return this.command(command);
    this.enqueue(() => {
      this.spoiler = command;
      this.display.announce(SPOILER);
      this.display.render();
    });
  }

  /** Autoplay's press of Next: the one input that does not pause it. */
  autoStep(done: (reply: Reply) => void): void {
    this.inTurn(() => this.send({ do: "step" }, done));
  }

  /**
   * A click or Enter: turns the hand, puts the picked cards down or picks some up. A finger also
   * sends a card that has only one sensible place there.
   */
  tap(spot: Spot, byFinger = false): void {
    const tappedAt = Date.now();
    this.enqueue(() => {
      const { picked, table } = this;
      this.clicked = undefined;
      if (byFinger && this.isSameGesture(spot.pile, tappedAt)) return;
      if (spot.pile === "hand") return this.turnHand();
      const card = cardAt(table, spot);
      // A stray click on a foundation must not turn the next click into a refused grace.
      const staysUp = isFoundation(spot.pile) && !this.movesOf(card).length;
      const elsewhere = picked && pileOf(table, picked) !== spot.pile;
      if (elsewhere && (isColumn(spot.pile) || isFoundation(spot.pile))) {
        const takesIt = moveTo(this.snapshot.legal, picked, spot);
        if (takesIt || !spot.card || staysUp) return this.attempt(picked, spot);
      }
      const [move, another] = card ? sensibleMoves(this.snapshot, card) : [];
      if (staysUp) this.explainFoundation(spot, card);
      else if (byFinger && spot.card && move && !another && card !== picked) {
        this.sent = { from: spot.pile, to: move.target, at: tappedAt };
        this.play(move);
      } else {
        this.clicked = card;
        this.pick(!card || card === picked ? null : card);
      }
    }, clickName(spot.pile));
  }

  /** Many people tap twice, or tap a card and then its place, which one tap has already done. */
  private isSameGesture(pile: Pile, time: number): boolean {
    const { sent } = this;
    this.sent = null;
    if (!sent) return false;
    const { source, target } = SAME_GESTURE_MS;
    const isTarget = pile === sent.to || (isFoundation(pile) && isFoundation(sent.to));
    return time - sent.at < (isTarget ? target : pile === sent.from ? source : 0);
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

  /** A quick second click sends a card up if it can go, or else to the one column that takes it. */
  doubleTap(card: Card, spot: Spot, byFinger = false): void {
    this.enqueue(() => {
      if (pileOf(this.table, card) !== spot.pile) return;
      // The first click may have covered the card, and then this is only a click.
      if (this.clicked !== card) return this.tap(spot, byFinger);
      const [move, another] = sensibleMoves(this.snapshot, card);
      if (move && (!another || isFoundation(move.target))) this.play(move);
      else if (!this.movesOf(card).length) this.refuse(`${cardSymbol(card)} has nowhere to go.`);
      else this.pick(card);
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
      this.spoiler = null;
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
    if (move) this.play(move);
    else this.send({ do: "play", move: notation(card, spot) });
  }

  private play(move: Move): void {
    this.table = withMove(this.table, move);
    this.send({ do: "play", move: move.text });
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
      this.picked = this.spoiler = null;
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
