/** Card faces, from the art that Python's still pictures share. They use no SVG ids. */
import art from "../../../demon_widget/model/card_art.json";
import { element } from "./dom";
import type { Card } from "../transport/protocol";

const parts: Record<string, string> = art.parts;
const faces: Record<string, string> = art.cards;
const WHOLE_CARD = `0 0 ${art.width} ${art.height}`;

function expand(markup: string): string {
  return markup.replace(/\{\{(.+?)\}\}/g, (_, name: string) => expand(parts[name] ?? ""));
}

function drawing(className: string, markup: string, box = WHOLE_CARD): HTMLElement {
  const node = element("div", className);
  node.innerHTML = `<svg viewBox="${box}" aria-hidden="true">${expand(markup)}</svg>`;
  return node;
}

export function cardFace(card: Card): HTMLElement {
  return drawing(`demon-card demon-suit-${card.charAt(1)}`, faces[card] ?? "");
}

/** A card's index, its rank and its suit, as two patches that can shrink over the printed ones. */
export function cardIndex(card: Card): HTMLElement[] {
  const pip = `<path fill="currentColor" d="{{${card.charAt(1)}}}"/>`;
  return [
    drawing("demon-index", `{{rank-${card.charAt(0)}}}`, "2 3.5 27 24"),
    drawing("demon-index", pip, "-13.5 -12 27 24"),
  ];
}

export function cardBack(): HTMLElement {
  return drawing("demon-card demon-back", faces.back ?? "");
}

/** The symbol on an empty foundation: its suit, drawn as on the cards. */
export function suitSymbol(suit: string): HTMLElement {
  const pip = `<path transform="translate(50 96) scale(1.7)" fill="currentColor" d="{{${suit}}}"/>`;
  return drawing("demon-suit-symbol", pip);
}
