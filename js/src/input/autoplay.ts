/** Plays the line on show by pressing Next at a steady pace, until anything else happens. */
import type { Channel } from "../transport/channel";
import type { Reply } from "../transport/protocol";

export const PAUSES_MS = { Slow: 1800, Normal: 800, Fast: 250 };
const FINISHING_PAUSE_MS = 60;

/** What autoplay needs of the controller. */
interface Stepper {
  readonly channel: Channel;
  readonly settled: boolean;
  autoStep(done: (reply: Reply) => void): void;
}

export class Autoplay {
  pauseMs = PAUSES_MS.Normal;
  private mode: "off" | "playing" | "finishing" = "off";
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

  start(mode: "playing" | "finishing" = "playing"): void {
    this.mode = mode;
    this.interruptions = this.controller.channel.snapshot.line?.interruptions;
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
    const { line } = channel.snapshot;
    if (!line?.next || line.interruptions !== this.interruptions || channel.silent) this.stop();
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
