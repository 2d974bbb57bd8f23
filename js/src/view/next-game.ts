/** What is offered when a game is over: the same deal again, or another. */
import type { Controller } from "../input/controller";
import { button, setShown } from "./dom";

export class NextGame {
  readonly buttons: [again: HTMLElement, another: HTMLElement];

  constructor(
    private readonly controller: Controller,
    newDeal: () => void,
  ) {
    const restart = () => controller.command({ do: "restart" });
    this.buttons = [button("Play this deal again", restart), button("Another deal", newDeal)];
  }

  update(offered: boolean, isLost = false): void {
    const { allowUndo, moveCount, onGivenDeal } = this.controller.snapshot;
    const [again, another] = this.buttons;
    const canRestart = allowUndo && moveCount > 0;
    setShown(again, offered && canRestart);
    setShown(another, offered || isLost);
    // The deal that the cell names may be an exercise, which another deal would leave.
    again.classList.toggle("demon-primary", onGivenDeal);
    another.classList.toggle("demon-primary", offered && !onGivenDeal);
  }
}
