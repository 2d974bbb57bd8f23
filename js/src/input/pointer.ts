/** Gesture recognition: turns pointer events from a mouse, pen or finger into taps and drags. */
import { glide, restingRect, stopMoving } from "../view/animation";
import { PILES, isColumn } from "../piles";
import type { Card } from "../transport/protocol";
import { type Spot, cardAt, moveTo, runFrom } from "./selection";
import type { Controller } from "./controller";
import type { TableView } from "../view/table";

const DRAG_AFTER_PX = 6;
const DOUBLE_TAP_MS = 450;

interface Press {
  pointerId: number;
  spot: Spot;
  card: Card | undefined;
  x: number;
  y: number;
  /** The cards being dragged; empty until the pointer has travelled. */
  dragged: HTMLElement[];
}

function overlap(a: DOMRect, b: DOMRect): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(0, width) * Math.max(0, height);
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export class Pointer {
  private press: Press | null = null;
  private lastTap = { place: "", time: -Infinity };
  private releasedAt = -Infinity;

  constructor(
    private readonly view: TableView,
    private readonly controller: Controller,
  ) {
    const { node } = view;
    node.addEventListener("pointerdown", (event) => this.down(event));
    node.addEventListener("pointermove", (event) => this.move(event));
    node.addEventListener("pointerup", (event) => this.up(event));
    node.addEventListener("pointercancel", () => this.cancel());
    // A screen reader or voice control clicks without a pointer.
    node.addEventListener("click", (event) => {
      const spot = view.spotOf(event.target);
      const byPointer = event.detail > 0 && event.timeStamp - this.releasedAt < DOUBLE_TAP_MS;
      if (spot && !byPointer) controller.tap(spot);
    });
  }

  /** Lets go of any dragged cards, which slide back. */
  cancel(): void {
    if (this.release()?.dragged.length) this.controller.hold(null);
  }

  private down(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.cancel();
    const { clientX: x, clientY: y, pointerId } = event;
    const spot = this.view.spotAt(x, y);
    // This stops text being selected, but would also leave the focus, and so the keys, with Jupyter.
    event.preventDefault();
    const focus = spot ? this.view.piles[spot.pile].node : this.view.node.closest("[tabindex]");
    (focus as HTMLElement).focus({ preventScroll: true });
    this.view.node.classList.remove("demon-by-keys");
    if (!spot) return this.controller.hold(null);
    const card = spot.card && cardAt(this.view.table, spot);
    this.press = { pointerId, spot, card, x, y, dragged: [] };
    this.view.node.setPointerCapture(pointerId);
  }

  private move(event: PointerEvent): void {
    const { press, view } = this;
    if (press?.pointerId !== event.pointerId || !press.card) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragged.length) {
      if (Math.hypot(dx, dy) < DRAG_AFTER_PX) return;
      press.dragged = runFrom(view.table, press.card).map((card) => view.face(card));
      press.dragged.forEach(stopMoving);
      this.controller.hold(press.card);
    }
    // The output area would clip a card that left the table.
    const bounds = view.node.getBoundingClientRect();
    const rest = restingRect(view.face(press.card));
    const x = clamp(dx, bounds.left - rest.left, bounds.right - rest.right);
    const y = clamp(dy, bounds.top - rest.top, bounds.bottom - rest.bottom);
    for (const node of press.dragged) {
      node.classList.add("demon-dragged");
      node.style.transform = `translate(${x}px, ${y}px)`;
    }
  }

  private up(event: PointerEvent): void {
    const { press, controller } = this;
    this.releasedAt = event.timeStamp;
    if (press?.pointerId !== event.pointerId) return;
    const target =
      press.card && press.dragged.length ? this.dropSpot(press, press.card, event) : null;
    this.release();
    if (!press.dragged.length) return this.tap(press, event);
    this.lastTap.place = "";
    if (target && press.card) controller.carry(press.card, press.spot.pile, target);
    else controller.hold(null);
  }

  private tap({ spot, card }: Press, { timeStamp: time, pointerType }: PointerEvent): void {
    const byFinger = pointerType === "touch";
    const place = card ? `${spot.pile} ${card}` : "";
    const double =
      place && place === this.lastTap.place && time - this.lastTap.time < DOUBLE_TAP_MS;
    this.lastTap = { place: double ? "" : place, time };
    if (double && card) this.controller.doubleTap(card, spot, byFinger);
    else this.controller.tap(spot, byFinger);
  }

  private release(): Press | null {
    const { press } = this;
    this.press = null;
    for (const node of press?.dragged ?? []) {
      const from = node.getBoundingClientRect();
      node.classList.remove("demon-dragged");
      node.style.transform = "";
      glide(node, from);
    }
    return press;
  }

  /** The pile under the pointer; failing a legal move there, one that the card covers well. */
  private dropSpot({ spot: from }: Press, card: Card, event: PointerEvent): Spot | null {
    const { view } = this;
    const held = view.face(card).getBoundingClientRect();
    const pointed = view.spotAt(event.clientX, event.clientY);
    const covered = PILES.filter((pile) => pile !== from.pile)
      .map((pile) => ({
        pile,
        share: overlap(held, view.rectOf(pile)) / (held.width * held.height),
      }))
      .filter(({ share }) => share > 0.2)
      .sort((a, b) => b.share - a.share)
      .map(({ pile }) => ({ pile, under: isColumn(pile) && held.top < view.rectOf(pile).top }));
    const spots = pointed ? [pointed, ...covered] : covered;
    if (pointed?.pile === from.pile) return null;
    return (
      spots.find((spot) => moveTo(this.controller.snapshot.legal, card, spot)) ?? spots[0] ?? null
    );
  }
}
