/** The names that a screen reader speaks. */
import { isColumn, isFoundation } from "../piles";
import type { Card, Pile, Table } from "../transport/protocol";

const RANKS: Record<string, string> = {
  A: "ace", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven",
  8: "eight", 9: "nine", T: "ten", J: "jack", Q: "queen", K: "king",
}; // prettier-ignore
const SUITS: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const SUIT_OF_SYMBOL: Record<string, string> = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

export function cardName(card: Card): string {
  return `${RANKS[card.charAt(0)]} of ${SUITS[card.charAt(1)]}`;
}

/** A card as messages write it, such as "10♥". */
export function cardSymbol(card: Card): string {
  return card.charAt(0).replace("T", "10") + "♣♦♥♠".charAt("CDHS".indexOf(card.charAt(1)));
}

/** Spells out the cards in a sentence, since readers say "black heart suit" for ♥. */
export function spoken(words: string): string {
  return words.replace(/(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank: string, symbol: string) =>
    cardName(`${rank === "10" ? "T" : rank}${SUIT_OF_SYMBOL[symbol]}`),
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function pileSize(table: Table, pile: Pile): number {
  const faceDown = pile === "hand" || pile === "heel" ? table.faceDown[pile] : 0;
  return table.faceUp[pile].length + faceDown;
}

export function pileName(table: Table, pile: Pile, base: string, canRedeal: boolean): string {
  const cards = table.faceUp[pile];
  const size = pileSize(table, pile);
  const last = pile.slice(-1);
  const top = cards.at(-1);
  let title = pile.charAt(0).toUpperCase() + pile.slice(1).replace("-", " ");
  if (isFoundation(pile)) title = `Foundation of ${SUITS[last]}`;

  if (size === 0) {
    if (isFoundation(pile)) return `${title}, empty, starts with the ${cardName(base + last)}`;
    return pile === "hand" && canRedeal ? "Hand, empty: redeal" : `${title}, empty`;
  }
  const summary = `${title}, ${counted(size, "card")}`;
  if (isColumn(pile))
    return `${summary}, from the foot: ${cards.map(cardName).reverse().join(", ")}`;
  if (pile === "hand") return `${summary}: draw`;
  return top ? `${summary}, ${cardName(top)} on top` : summary;
}
