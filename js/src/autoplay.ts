/** Plays the line on show by pressing Next at a steady pace. */
import type { Session } from "./session";

export const PAUSES_MS = { Slow: 1800, Normal: 800, Fast: 250 };
const FINISHING_PAUSE_MS = 60;

export class Autoplay {
  pauseMs = PAUSES_MS.Normal;
  private mode: "off" | "playing" | "finishing" = "off";
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly session: Session,
    private readonly changed: () => void,
  ) {}

  get running(): boolean {
    return this.mode !== "off";
  }

  start(mode: "playing" | "finishing" = "playing"): void {
    this.mode = mode;
    this.step();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.mode = "off";
  }

  /** Call after every render: stops when the line ends or goes, or when Python falls silent. */
  review(): void {
    if (!this.session.snapshot.line?.next || this.session.channel.silent) this.stop();
  }

  private step(): void {
    this.session.command({ do: "step" }, (reply) => {
      if (reply.refusal) this.stop();
      if (this.running) this.wait();
      this.changed();
    });
  }

  private wait(): void {
    clearTimeout(this.timer);
    const hurried = this.mode === "finishing" || this.pauseMs === PAUSES_MS.Fast;
    this.timer = setTimeout(
      () => (this.session.settled || hurried ? this.step() : this.wait()),
      this.mode === "finishing" ? FINISHING_PAUSE_MS : this.pauseMs,
    );
  }
}
