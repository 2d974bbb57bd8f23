/**
 * Animation: gliding, turning over and the victory fountain. All of it yields to reduced motion.
 */
import { cardFace } from "./cards";
import { element } from "./dom";

export const GLIDE_MS = 200;

function mayMove(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Where a card lies, ignoring any glide or drag that it is in. */
export function restingRect(card: HTMLElement): DOMRect {
  const parent = (card.offsetParent ?? card).getBoundingClientRect();
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = card;
  return new DOMRect(parent.x + offsetLeft, parent.y + offsetTop, offsetWidth, offsetHeight);
}

export function stopMoving(card: HTMLElement): void {
  for (const animation of card.getAnimations()) animation.cancel();
  card.classList.remove("demon-in-flight");
}

/** Slides a card that is already in its new place from where it was seen last. */
export function glide(card: HTMLElement, from: DOMRect, { onTop = true, delay = 0 } = {}): void {
  stopMoving(card);
  if (!mayMove()) return;
  const to = restingRect(card);
  const animation = card.animate(
    { transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] },
    { duration: GLIDE_MS, delay, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" },
  );
  // With z-index among the keyframes, the browser would repaint the table for every frame.
  card.classList.toggle("demon-in-flight", onTop);
  animation.onfinish = () => card.classList.remove("demon-in-flight");
}

export function turnOver(card: HTMLElement): void {
  if (mayMove()) card.animate({ transform: ["scaleX(0)", "none"] }, GLIDE_MS * 0.8);
}

/** Throws the pack from the foundations, to bounce off the bottom of the felt. */
export function celebrate(felt: HTMLElement, foundations: HTMLElement[]): void {
  if (!mayMove()) return;
  const layer = element("div", "demon-fountain", { "aria-hidden": "true" });
  felt.append(layer);
  const bounds = felt.getBoundingClientRect();
  const flights = foundations.flatMap((foundation, suit) => {
    const start = foundation.getBoundingClientRect();
    return [..."KQJT98765432A"].map((rank, index) => {
      const card = cardFace(rank + "CDHS".charAt(suit));
      layer.append(card);
      const path = bouncingPath(start.x - bounds.x, start.y - bounds.y, bounds, start.height);
      return card.animate(path, { duration: 2200, delay: 300 + (index * 4 + suit) * 60 }).finished;
    });
  });
  void Promise.allSettled(flights).then(() => layer.remove());
}

function bouncingPath(x: number, y: number, bounds: DOMRect, cardHeight: number): Keyframe[] {
  const frames = 48;
  const floor = bounds.height - cardHeight;
  const gravity = bounds.height / 130;
  const drift = ((Math.random() - 0.68) * 1.7 * bounds.width) / frames;
  const spin = (Math.random() - 0.5) * 12;
  let fall = -Math.random() * gravity * 4;
  return Array.from({ length: frames }, (_, frame) => {
    const transform = `translate(${x + drift * frame}px, ${y}px) rotate(${spin * frame}deg)`;
    fall += gravity;
    y = Math.min(floor, y + fall);
    if (y === floor) fall *= -0.72;
    return { transform, opacity: Math.min(1, (frames - 1 - frame) / 6) };
  });
}
