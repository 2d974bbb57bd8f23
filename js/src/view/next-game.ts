/** What is offered when a game is over: to look back over it, to pass it on, and to play again. */
import type { Controller } from "../input/controller";
import { button, setShown } from "./dom";

export interface GameOver {
  newDeal(): void;
  share(): void;
}

export class NextGame {
  readonly buttons: [
    again: HTMLElement,
    another: HTMLElement,
    review: HTMLElement,
    share: HTMLElement,
  ];

  constructor(
    private readonly controller: Controller,
    { newDeal, share }: GameOver,
  ) {
    this.buttons = [
      button("Play this deal again", () => controller.command({ do: "restart" })),
      button("Another deal", newDeal),
      button("Review my play", () => controller.command({ do: "annotate" })),
      button("Share", share),
    ];
  }

  /** A deal that is proved lost is not over, but another is worth offering. */
  update(isOver: boolean, isLost = false): void {
    const { allowUndo, allowHints, moveCount, onGivenDeal, watching } = this.controller.snapshot;
    const [again, another, review, share] = this.buttons;
    const isOwn = isOver && watching == null;
    setShown(again, isOwn && allowUndo && moveCount > 0);
    setShown(another, isOwn || isLost);
    setShown(review, isOver && allowHints && moveCount > 0);
    setShown(share, isOwn && moveCount > 0);
    // The deal that the cell or the link names may be an exercise, which another deal would leave.
    again.classList.toggle("demon-primary", onGivenDeal);
    another.classList.toggle("demon-primary", isOver && !onGivenDeal);
  }
}
