/** The link to Python. It polls while there may be news, and never before the last answer. */
import type { Hosted } from "../transport/kernel-status";
import type { PoolSnapshot, Request } from "./protocol";

const SEARCHING_MS = 200;
const WATCHING_MS = 1500;
const PATIENCE_MS = 10_000;

export interface Model extends Hosted {
  get(name: "_snapshot"): PoolSnapshot;
  send(message: Request): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

export class Link {
  silent = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly model: Model,
    private readonly silenceChanged: () => void,
  ) {}

  /** Starts polling, and returns the way to stop. */
  open(): () => void {
    // Jupyter may deliver a snapshot after the answer that followed it.
    const events = ["msg:custom", "change:_snapshot"];
    for (const event of events) this.model.on(event, this.answered);
    this.send({ do: "poll" });
    return () => {
      for (const event of events) this.model.off(event, this.answered);
      clearTimeout(this.timer);
    };
  }

  send(request: Request): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.giveUp, PATIENCE_MS);
    try {
      this.model.send(request);
    } catch {
      this.giveUp(); // Jupyter throws once the kernel has gone.
    }
  }

  giveUp = (): void => this.setSilent(true);

  private answered = (): void => {
    clearTimeout(this.timer);
    this.setSilent(false);
    const { searching, watching } = this.model.get("_snapshot");
    if (!searching && !watching) return;
    const wait = searching ? SEARCHING_MS : WATCHING_MS;
    this.timer = setTimeout(() => this.send({ do: "poll" }), wait);
  };

  private setSilent(silent: boolean): void {
    if (silent === this.silent) return;
    this.silent = silent;
    this.silenceChanged();
  }
}
