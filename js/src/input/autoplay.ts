/** Plays the line on show by pressing Next at a steady pace, until anything else happens. */
import type { Channel } from "../transport/channel";
import type { Reply } from "../transport/protocol";

export const PAUSES_MS = { Slow: 1800, Normal: 800, Fast: 250 };
const FINISHING_PAUSE_MS = 60;

type Mode = "line" | "stage" | "finishing";

/** What autoplay needs of the controller. */
interface Stepper {
  readonly channel: Channel;
  readonly settled: boolean;
  autoStep(done: (reply: Reply) => void): void;
}

export class Autoplay {
  pauseMs = PAUSES_MS.Normal;
  private mode: "off" | Mode = "off";
  /** The move count at which to stop. */
  private until = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Python's count of other actions, as it stood at the start. */
  private interruptions: number | undefined;

  constructor(
    private readonly controller: Stepper,
    private readonly changed: () => void,
  ) {}

  get running(): boolean {
    return this.mode !== "off";
  }

  start(mode: Mode = "line"): void {
    const { line } = this.controller.channel.snapshot;
    this.mode = mode;
    this.until = (mode === "stage" && line?.aimAt) || Infinity;
    this.interruptions = line?.interruptions;
    this.step();
  }

  stop(): void {
    if (!this.running) return;
    clearTimeout(this.timer);
    this.mode = "off";
    this.changed();
  }

  /** Stops when the line ends, when Python falls silent, or when code or another display acts. */
  review(): void {
    const { channel } = this.controller;
    const { line, moveCount } = channel.snapshot;
    const isOver = !line?.next || moveCount >= this.until;
    if (isOver || line.interruptions !== this.interruptions || channel.silent) this.stop();
  }

  private step(): void {
    this.controller.autoStep((reply) => {
      if (reply.refusal) this.stop();
      if (this.running) this.wait();
    });
  }

  private wait(): void {
    clearTimeout(this.timer);
    const hurried = this.mode === "finishing" || this.pauseMs === PAUSES_MS.Fast;
    this.timer = setTimeout(
      () => (this.controller.settled || hurried ? this.step() : this.wait()),
      this.mode === "finishing" ? FINISHING_PAUSE_MS : this.pauseMs,
    );
  }
}
