/** Card faces, from the art that Python's still pictures share. They use no SVG ids. */
import art from "../../demon_widget/model/card_art.json";
import { element } from "./dom";
import type { Card } from "./protocol";

const parts: Record<string, string> = art.parts;
const faces: Record<string, string> = art.cards;

function expand(markup: string): string {
  return markup.replace(/\{\{(.+?)\}\}/g, (_, name: string) => expand(parts[name] ?? ""));
}

function drawing(className: string, markup: string): HTMLElement {
  const node = element("div", className);
  const box = `0 0 ${art.width} ${art.height}`;
  node.innerHTML = `<svg viewBox="${box}" aria-hidden="true">${expand(markup)}</svg>`;
  return node;
}

export function cardFace(card: Card): HTMLElement {
  return drawing(`demon-card demon-suit-${card.charAt(1)}`, faces[card] ?? "");
}

export function cardBack(): HTMLElement {
  return drawing("demon-card demon-back", faces.back ?? "");
}

/** The mark on an empty foundation: its suit, drawn as on the cards. */
export function suitMark(suit: string): HTMLElement {
  const pip = `<path transform="translate(50 96) scale(1.7)" fill="currentColor" d="{{${suit}}}"/>`;
  return drawing("demon-suit-mark", pip);
}
