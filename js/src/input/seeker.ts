/** Going to a move, for the timeline, the plot and the list of moves. No DOM. */
import type { Controller } from "./controller";

export class Seeker {
  /** Where the player has asked to go, until Python gets there. */
  private wanted: number | null = null;

  constructor(
    private readonly controller: Controller,
    private readonly arrived: () => void,
  ) {}

  /** The move that the game is at, or is on its way to. */
  get place(): number {
    return this.onItsWay ?? this.controller.snapshot.moveCount;
  }

  /** The last move that can be gone to. */
  get end(): number {
    const { moveCount, redoCount } = this.controller.snapshot;
    return moveCount + redoCount;
  }

  goTo(move: number): void {
    const target = Math.min(this.end, Math.max(0, move));
    if (!this.controller.snapshot.allowUndo) return;
    if (target === this.place) return this.controller.autoplay.stop();
    const asking = this.onItsWay !== null;
    this.wanted = target;
    if (!asking) this.ask();
  }

  private get onItsWay(): number | null {
    const { idle, silent } = this.controller.channel;
    if (idle || silent) this.wanted = null;
    return this.wanted;
  }

  /** Asks for one place at a time, skipping those that a drag has already left behind. */
  private ask(): void {
    const asked = this.wanted;
    if (asked === null) return;
    this.controller.command({ do: "go_to", move_number: asked }, (reply) => {
      if (reply.refusal || this.wanted === asked) this.wanted = null;
      this.ask();
      this.arrived();
    });
  }
}
