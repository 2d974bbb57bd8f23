/** Highlights the picked cards, where they may go, and the move that a hint or a line suggests. */
import { setAttribute, setShown, svgElement } from "./dom";
import { restingRect } from "./animation";
import { PILES, isColumn } from "../piles";
import type { Card, Move, Pile } from "../transport/protocol";
import { runFrom } from "../input/selection";
import type { TableView } from "./table";

export interface Highlighting {
  picked: Card | null;
  legal: Move[];
  advisedMove: Move | null;
  advisedPiles: Pile[];
}

export class Highlights {
  private readonly arrow = svgElement("path", {});
  private arrowMove: Move | null = null;
  private highlighted: HTMLElement[] = [];

  constructor(private readonly view: TableView) {
    const layer = svgElement("svg", { class: "demon-arrow", "aria-hidden": "true" });
    layer.append(this.arrow);
    view.node.append(layer);
  }

  update({ picked, legal, advisedMove, advisedPiles }: Highlighting): void {
    const { view } = this;
    for (const node of this.highlighted) {
      node.classList.remove("demon-picked", "demon-advised");
      node.removeAttribute("aria-pressed");
    }
    const run = (card?: Card | null) => (card ? runFrom(view.table, card) : []);
    const held = run(picked).map((card) => view.face(card));
    const advised = run(advisedMove?.card).map((card) => view.face(card));
    for (const node of held) node.classList.add("demon-picked");
    for (const node of advised) node.classList.add("demon-advised");
    held[0]?.setAttribute("aria-pressed", "true");
    this.highlighted = [...held, ...advised];

    const options = legal.filter((move) => picked && move.card === picked);
    const lookAt = advisedMove ? [advisedMove.card ? advisedMove.target : "hand"] : advisedPiles;
    for (const pile of PILES) {
      const { node, underSlot } = view.piles[pile];
      const arriving = options.filter((move) => move.target === pile);
      const advisedUnder = lookAt.includes(pile) && Boolean(advisedMove?.under);
      node.classList.toggle(
        "demon-target",
        arriving.some((move) => !move.under),
      );
      node.classList.toggle("demon-advised", lookAt.includes(pile) && !advisedUnder);
      if (isColumn(pile)) setShown(underSlot, advisedUnder || arriving.some((move) => move.under));
    }
    this.arrowMove = picked ? null : advisedMove;
    this.drawArrow();
  }

  drawArrow(): void {
    const { view, arrowMove: move } = this;
    if (!move?.card || !view.face(move.card).isConnected) return setAttribute(this.arrow, "d", "");
    const origin = view.node.getBoundingClientRect();
    const from = restingRect(view.face(move.card));
    const foot = view.table.faceUp[move.target].at(-1);
    const to = foot && !move.under ? restingRect(view.face(foot)) : view.rectOf(move.target);
    const covered = runFrom(view.table, move.card).length > 1;
    const point = (rect: DOMRect, down: number): Point => ({
      x: rect.x + from.width / 2 - origin.x,
      y: rect.y + from.height * down - origin.y,
    });
    const path = arrowPath(
      point(from, covered ? 0.1 : 0.5),
      point(to, move.under ? 0 : 0.5),
      from.width,
    );
    setAttribute(this.arrow, "d", path);
  }
}

interface Point {
  x: number;
  y: number;
}

/** A tapering, slightly bowed arrow, sized to the cards. */
function arrowPath(from: Point, to: Point, cardWidth: number): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const at = (along: number, aside: number) =>
    `${(from.x + dx * along - dy * aside).toFixed(1)} ${(from.y + dy * along + dx * aside).toFixed(1)}`;
  const width = cardWidth * 0.06;
  const neck = length - width * 5;
  const bow = -length * 0.05;
  return (
    `M${at(0, 0)}Q${at(neck / 2, bow + width)} ${at(neck, width)}L${at(neck, width * 2.6)}` +
    `L${at(length, 0)}L${at(neck, -width * 2.6)}L${at(neck, -width)}` +
    `Q${at(neck / 2, bow - width)} ${at(0, 0)}Z`
  );
}
