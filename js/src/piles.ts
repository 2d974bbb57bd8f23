/** The names of the piles, in the order that the arrow keys visit them. */
import type { Pile } from "./transport/protocol";

export const FOUNDATIONS = [
  "foundation-C",
  "foundation-D",
  "foundation-H",
  "foundation-S",
] as const;
export const COLUMNS = ["column-1", "column-2", "column-3", "column-4"] as const;
export const PILES = ["hand", "waste", "heel", ...COLUMNS, ...FOUNDATIONS] as const;

export const isColumn = (pile: Pile): boolean => pile.startsWith("column");
export const isFoundation = (pile: Pile): boolean => pile.startsWith("foundation");
