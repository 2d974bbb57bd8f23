/**
 * Draws the cards on the table, and finds the one under a point (hit testing).
 *
 * Movement is FLIP animation: a card is put in its new place, then slid there from the old one.
 */
import { cardBack, cardFace, cardIndex } from "./cards";
import { element, setAttribute, setChildren, setVariable } from "./dom";
import { glide, restingRect, stopMoving, turnOver } from "./animation";
import { PileView } from "./pile";
import { PILES, isColumn } from "../piles";
import type { Card, Pile, Snapshot, Table } from "../transport/protocol";
import { type Spot, pileOf } from "../input/selection";
import { cardName } from "./spoken-names";

const WASTE_FAN = 3;

interface Place {
  pile: Pile;
  index: number;
}

/** Squared piles show a second card only so that there is one to see when the top is lifted. */
function drawnCards(table: Table, pile: Pile): Card[] {
  const cards = table.faceUp[pile];
  return isColumn(pile) ? cards : cards.slice(pile === "waste" ? -WASTE_FAN : -2);
}

function contains(rect: DOMRect, x: number, y: number): boolean {
  return x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;
}

export class TableView {
  readonly node = element("div", "demon-table", {
    role: "application",
    "aria-label": "Cards. Arrow keys move, Enter picks up and puts down, question mark for help.",
  });
  readonly piles = Object.fromEntries(PILES.map((pile) => [pile, new PileView(pile)])) as Record<
    Pile,
    PileView
  >;
  private readonly backs = { hand: cardBack(), heel: cardBack() };
  private readonly faces = new Map<Card, HTMLElement>();
  private places = new Map<Card, Place>();

  constructor(public table: Table) {
    this.node.append(...PILES.map((pile) => this.piles[pile].node));
  }

  face(card: Card): HTMLElement {
    let node = this.faces.get(card);
    if (!node) {
      node = cardFace(card);
      node.append(...cardIndex(card));
      Object.assign(node, { tabIndex: -1 }).dataset.card = card;
      node.setAttribute("role", "button");
      node.setAttribute("aria-label", cardName(card));
      this.faces.set(card, node);
    }
    return node;
  }

  draw(table: Table, snapshot: Snapshot, arrival: "still" | "moved" | "dealt"): void {
    const before = { table: this.table, places: this.places };
    this.table = table;
    this.places = new Map(
      PILES.flatMap((pile) =>
        drawnCards(table, pile).map((card, index) => [card, { pile, index }]),
      ),
    );
    const moved = [...this.places].filter(([card, { pile, index }]) => {
      const old = before.places.get(card);
      return arrival === "dealt" || old?.pile !== pile || old.index !== index;
    });
    const seenAt = new Map(
      moved
        .filter(([card]) => arrival === "moved" && before.places.has(card))
        .map(([card]) => [card, this.face(card).getBoundingClientRect()]),
    );

    for (const pile of PILES) this.fill(pile, snapshot);
    if (arrival === "still") return;

    moved.forEach(([card, { pile, index }], order) => {
      const node = this.face(card);
      const origin = pileOf(before.table, card);
      const from = seenAt.get(card);
      if (arrival === "dealt") glide(node, this.rectOf("hand"), { delay: order * 45 });
      else if (from) glide(node, from, { onTop: origin !== pile });
      else if (origin === pile) stopMoving(node);
      else if (origin) glide(node, this.rectOf(origin));
      else if (pile === "heel") turnOver(node);
      else if (pile === "waste") glide(node, this.rectOf("hand"), { delay: index * 35 });
      else
        glide(
          node,
          this.rectOf(table.faceDown.heel < before.table.faceDown.heel ? "heel" : "hand"),
        );
    });
    if (arrival === "moved" && table.faceDown.hand > 0 && before.table.faceDown.hand === 0) {
      glide(this.backs.hand, this.rectOf("waste"));
    }
  }

  private fill(pile: Pile, snapshot: Snapshot): void {
    const cards = drawnCards(this.table, pile);
    const nodes = cards.map((card, index) => {
      const node = this.face(card);
      const covered = !isColumn(pile) && index < cards.length - 1;
      setVariable(node, "--index", index);
      setAttribute(node, "aria-disabled", String(covered));
      return node;
    });
    if ((pile === "hand" || pile === "heel") && this.table.faceDown[pile] > 0) {
      nodes.unshift(this.backs[pile]);
    }
    setChildren(this.piles[pile].cards, nodes);
    this.piles[pile].update(this.table, snapshot);
  }

  rectOf(pile: Pile): DOMRect {
    return this.piles[pile].node.getBoundingClientRect();
  }

  /** What lies at a point once the cards have landed, so that one in flight cannot take a click. */
  spotAt(x: number, y: number): Spot | null {
    for (const pile of PILES) {
      const slot = this.piles[pile].underSlot;
      if (slot.offsetParent && contains(slot.getBoundingClientRect(), x, y)) {
        return { pile, under: true };
      }
      if (!contains(this.rectOf(pile), x, y)) continue;
      const cards = drawnCards(this.table, pile);
      return { pile, card: cards.findLast((card) => contains(restingRect(this.face(card)), x, y)) };
    }
    return null;
  }

  /** The spot that an element stands for, when there are no coordinates to go by. */
  spotOf(target: EventTarget | null): Spot | null {
    if (!(target instanceof Element)) return null;
    const pile = target.closest<HTMLElement>("[data-pile]")?.dataset.pile as Pile | undefined;
    const card = target.closest<HTMLElement>("[data-card]")?.dataset.card;
    return pile ? { pile, card, under: target === this.piles[pile].underSlot } : null;
  }
}
