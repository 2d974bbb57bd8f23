/**
 * Selection logic: which cards a spot picks up, and which legal move is meant. No rules and no DOM.
 */
import { PILES, isColumn, isFoundation } from "../piles";
import type { Card, Move, Pile, Snapshot, Table } from "../transport/protocol";

/** A place that the player pointed at. */
export interface Spot {
  pile: Pile;
  card?: Card;
  /** The slot above a column's head. */
  under?: boolean;
}

export function pileOf(table: Table, card: Card): Pile | undefined {
  return PILES.find((pile) => table.faceUp[pile].includes(card));
}

/** The card with those that lie on it. */
export function runFrom(table: Table, card: Card): Card[] {
  const pile = pileOf(table, card);
  if (!pile) return [];
  const cards = table.faceUp[pile];
  return cards.slice(cards.indexOf(card));
}

/** The card that a spot would pick up: none if the card pointed at has since left that pile. */
export function cardAt(table: Table, { pile, card }: Spot): Card | undefined {
  const cards = table.faceUp[pile];
  if (card && !cards.includes(card)) return undefined;
  return card && isColumn(pile) ? card : cards.at(-1);
}

/** The legal move that takes a card to a spot. Any foundation stands for the card's own. */
export function moveTo(legal: Move[], card: Card, spot: Spot): Move | undefined {
  const moves = legal.filter(
    (move) =>
      move.card === card &&
      (isFoundation(spot.pile) ? isFoundation(move.target) : move.target === spot.pile),
  );
  return moves.find((move) => move.under === Boolean(spot.under)) ?? moves[0];
}

/** The notation of an attempt, legal or not, so that Python can say what is wrong with it. */
export function notation(card: Card, spot: Spot): string {
  if (isFoundation(spot.pile)) return `${card}-F`;
  return `${card}${spot.under ? "^" : "-"}${spot.pile.slice(-1)}`;
}

/** The table with the picked cards moved. Refills and forced moves are left to Python. */
export function withMove(table: Table, move: Move): Table {
  const source = move.card && pileOf(table, move.card);
  if (!move.card || !source) return table;
  const run = runFrom(table, move.card);
  const target = table.faceUp[move.target];
  const faceUp = {
    ...table.faceUp,
    [source]: table.faceUp[source].slice(0, -run.length),
    [move.target]: move.under ? [...run, ...target] : [...target, ...run],
  };
  return { ...table, faceUp };
}

/**
 * Where a card might be sent without asking, its foundation first. A grace is never one, and gaps
 * count as one place, and only for a card with nowhere else to go.
 */
export function sensibleMoves({ legal, table }: Snapshot, card: Card): Move[] {
  const from = pileOf(table, card);
  const moves = legal.filter((move) => move.card === card && from && !isFoundation(from));
  const ups = moves.filter(({ target }) => isFoundation(target));
  const builds = moves.filter(({ target }) => isColumn(target) && table.faceUp[target].length);
  return ups.length || builds.length ? [...ups, ...builds] : moves.slice(0, 1);
}
