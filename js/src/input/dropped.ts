/** The words for inputs that were dropped because Python was slow. No DOM. */
import { isColumn, isFoundation } from "../piles";
import type { Command, Pile } from "../transport/protocol";

const MOST_NAMED = 3;
const BUTTONS: Partial<Record<Command["do"], string>> = {
  undo: "Undo",
  redo: "Redo",
  restart: "Restart",
  hint: "Hint",
  solve: "Show solution",
  step: "Next",
  step_back: "Back",
  deal: "New deal",
  go_to: "going to another move",
};

export function commandName(command: Command): string {
  return "move" in command ? command.move : (BUTTONS[command.do] ?? "a button");
}

export function pileWords(pile: Pile): string {
  if (isFoundation(pile)) return "a foundation";
  return isColumn(pile) ? pile.replace("-", " ") : `the ${pile}`;
}

export function clickName(pile: Pile): string {
  return pile === "hand" ? "a draw" : `a click on ${pileWords(pile)}`;
}

export function droppedWords(names: string[]): string {
  const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : "";
  const these = names.length > 1 ? "these were" : "this was";
  return `Python was slow, so ${these} not played: ${names.slice(0, MOST_NAMED).join(", ")}${more}.`;
}
