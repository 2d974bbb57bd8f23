/** The line to Python: one command at a time, in order, and none that could be applied late. */
import type { Hosted } from "./kernel";
import type { Command, Reply, Snapshot } from "./protocol";

/** How long Python has to answer before the board calls it busy and the command lapses. */
export const PATIENCE_MS = 2000;
const POLL_MS = 120;
const SETTLE_MS = 500;
const WATCHING_MS = 3000;

/** The part of anywidget's model that the channel uses. */
export interface Model extends Hosted {
  get(name: "_snapshot"): Snapshot;
  send(message: object): void;
  on(event: string, listener: (reply: Reply) => void): void;
  off(event: string, listener: (reply: Reply) => void): void;
}

interface Listener {
  snapshot(previous: Snapshot): void;
  /** Python has stopped answering, or has started again. */
  connection(): void;
  /** A command has been answered, and the inputs that waited for it have had their turn. */
  answered(): void;
}

interface Pending {
  id: string;
  command: Command | { do: "sync" };
  revision: number;
  giveUpAt: number;
  done: (reply: Reply | null) => void;
  reply?: Reply;
}

type Timer = ReturnType<typeof setTimeout> | undefined;

export class Channel {
  snapshot: Snapshot;
  silent = false;

  // Every display of a widget hears every reply, so ids start with the display's own name.
  private readonly name = Math.random().toString(36).slice(2);
  private sent = 0;
  private pending: Pending | null = null;
  private waiting: (() => void)[] = [];
  private kernelLeadMs = 0;
  private heardAt = -Infinity;
  private watchdog: Timer;
  private nextSync: Timer;
  private inputDropped = false;
  /** Set while the cards have lately moved. */
  private moving: Timer;

  constructor(
    private readonly model: Model,
    private readonly listener: Listener,
  ) {
    this.snapshot = model.get("_snapshot");
  }

  /** Starts listening. Input waits for the first reply, which tells us the kernel's clock. */
  open(): void {
    this.model.on("change:_snapshot", this.onSnapshot);
    this.model.on("msg:custom", this.onReply);
    this.request({ do: "sync" });
  }

  close(): void {
    this.model.off("change:_snapshot", this.onSnapshot);
    this.model.off("msg:custom", this.onReply);
    clearTimeout(this.watchdog);
    clearTimeout(this.nextSync);
    clearTimeout(this.moving);
  }

  /** Whether to say that Python is silent. A running cell that plays the game is there to be watched. */
  get worthSaying(): boolean {
    return this.silent && (this.inputDropped || this.moving === undefined);
  }

  get idle(): boolean {
    return this.pending === null && !this.silent;
  }

  /** Runs an input once all earlier ones are answered, so that it sees their result. */
  inTurn(input: () => void): void {
    if (this.silent) {
      this.inputDropped = true;
      this.listener.connection();
      this.sync();
    } else if (this.pending) this.waiting.push(input);
    else input();
  }

  /** Sends a command; call it from `inTurn`. `done` gets null if Python did not answer in time. */
  request(command: Pending["command"], done: Pending["done"] = () => undefined): void {
    const giveUpAt = Date.now() + PATIENCE_MS;
    this.pending = { id: this.newId(), command, revision: this.snapshot.revision, giveUpAt, done };
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(this.giveUp, PATIENCE_MS);
    this.transmit(this.pending);
  }

  /** Finds out whether Python is there, unless it has only just spoken. */
  check(): void {
    if (!this.pending && Date.now() - this.heardAt > PATIENCE_MS) this.sync();
  }

  /** Lets Python hand over finished work, redraw its still picture and resend what we missed. */
  sync = (): void => {
    if (this.pending) return;
    this.watchdog ??= setTimeout(this.giveUp, PATIENCE_MS);
    this.post({ do: "sync", id: this.newId() });
  };

  private newId(): string {
    return `${this.name}-${++this.sent}`;
  }

  private transmit({ id, command, revision, giveUpAt }: Pending): void {
    this.post({ ...command, id, revision, expires: (giveUpAt + this.kernelLeadMs) / 1000 });
  }

  private post(message: object): void {
    try {
      this.model.send({ ...message, serial: this.snapshot.serial });
    } catch {
      this.giveUp(); // Jupyter throws once the kernel has gone.
    }
  }

  private syncLater(): void {
    clearTimeout(this.nextSync);
    this.nextSync = setTimeout(this.sync, this.snapshot.working ? POLL_MS : SETTLE_MS);
  }

  private giveUp = (): void => {
    const { pending } = this;
    this.inputDropped ||= this.waiting.length > 0 || (pending?.command.do ?? "sync") !== "sync";
    this.pending = null;
    this.waiting = [];
    this.silent = true;
    pending?.done(null);
    this.listener.connection();
  };

  private onSnapshot = (): void => {
    const previous = this.snapshot;
    this.snapshot = this.model.get("_snapshot");
    if (this.snapshot.revision !== previous.revision) {
      clearTimeout(this.moving);
      this.moving = setTimeout(this.stoppedMoving, WATCHING_MS);
    }
    this.listener.snapshot(previous);
    this.syncLater();
    this.finishPending();
  };

  private stoppedMoving = (): void => {
    this.moving = undefined;
    if (this.silent) this.listener.connection();
  };

  private onReply = (reply: Reply): void => {
    if (typeof reply.id !== "string" || !reply.id.startsWith(`${this.name}-`)) return;
    this.heardAt = Date.now();
    this.kernelLeadMs = reply.clock * 1000 - this.heardAt;
    if (this.silent) {
      this.silent = this.inputDropped = false;
      this.listener.connection();
    }
    const { pending } = this;
    if (!pending) this.stopWatchdog();
    else if (pending.id === reply.id) {
      // Expired although we are still waiting: one of the clocks jumped, as after a laptop's sleep.
      if (reply.untimely === "expired") return this.transmit(pending);
      pending.reply = reply;
      this.finishPending();
    }
    if (this.snapshot.working || pending) this.syncLater();
  };

  private stopWatchdog(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  private finishPending(): void {
    const { pending } = this;
    // A reply can overtake the snapshot that was sent before it.
    if (!pending?.reply || pending.reply.serial > this.snapshot.serial) return;
    this.stopWatchdog();
    this.pending = null;
    if (pending.reply.untimely) this.waiting = [];
    pending.done(pending.reply);
    while (this.idle && this.waiting.length) this.waiting.shift()?.();
    this.listener.answered();
  }
}
