/**
 * Request and reply over the widget's link to Python.
 *
 * One command is in flight at a time, and later input waits in a queue. Each command carries the
 * revision that it saw (optimistic concurrency) and a deadline, so that none is played late.
 */
import { Connection } from "./connection";
import type { Hosted } from "./kernel-status";
import { MoveLog } from "./move-log";
import type { Command, Envelope, Read, Reply, Snapshot } from "./protocol";
import { stalePictures } from "./saved-picture";

/** How long Python has to answer before the board calls it busy and the command lapses. */
export const TIMEOUT_MS = 2000;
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
  /** Python is back, and these inputs were not played while it was slow. */
  dropped(names: string[]): void;
}

interface Pending {
  id: string;
  command: Command;
  name: string;
  revision: number;
  giveUpAt: number;
  done: (reply: Reply | null) => void;
  reply?: Reply;
}

interface Input {
  act: () => void;
  /** What to call it if it is dropped, or nothing if that would not matter. */
  name: string;
}

export class Channel {
  snapshot: Snapshot;
  readonly log = new MoveLog();

  // Every display of a widget hears every reply, so ids start with the display's own name.
  private readonly name = Math.random().toString(36).slice(2);
  private sent = 0;
  private pending: Pending | null = null;
  private waiting: Input[] = [];
  private running = "";
  private dropped: string[] = [];
  /** A command that was given up on. Its late reply tells whether it was played. */
  private lapsed: Pending | null = null;
  private kernelLeadMs = 0;
  private heardAt = -Infinity;
  private readonly connection: Connection<Command & Envelope>;
  private inputDropped = false;
  private readonly reads = new Map<string, (reply: Reply) => void>();
  private logAsked = false;
  /** Set while the cards have lately moved. */
  private moving: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly model: Model,
    private readonly listener: Listener,
  ) {
    this.connection = new Connection(model, TIMEOUT_MS, this.onSilence);
    this.snapshot = model.get("_snapshot");
    this.log.join(this.snapshot.logTail);
  }

  get silent(): boolean {
    return this.connection.silent;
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
    this.connection.close();
    clearTimeout(this.moving);
  }

  /** Whether to say that Python is silent. A running cell that plays the game is there to be watched. */
  get warnOfSilence(): boolean {
    return this.silent && (this.inputDropped || this.moving === undefined);
  }

  get idle(): boolean {
    return this.pending === null && !this.silent;
  }

  /** Runs an input once all earlier ones are answered, so that it sees their result. */
  enqueue(act: () => void, name = ""): void {
    if (this.silent) {
      this.inputDropped = true;
      this.dropped.push(name);
      this.listener.connection();
      this.sync();
    } else if (this.pending) this.waiting.push({ act, name });
    else this.run({ act, name });
  }

  private run({ act, name }: Input): void {
    this.running = name;
    act();
  }

  /** Sends a command; call it from `enqueue`. `done` gets null if Python did not answer in time. */
  request(command: Command, done: Pending["done"] = () => undefined): void {
    const giveUpAt = Date.now() + TIMEOUT_MS;
    const { revision } = this.snapshot;
    this.pending = { id: this.newId(), command, name: this.running, revision, giveUpAt, done };
    this.connection.stopExpecting();
    this.connection.expectAnswer();
    this.transmit(this.pending);
  }

  /** Reads something. That needs no turn and never lapses, so the reply may be long in coming. */
  ask(command: Read): Promise<Reply> {
    return new Promise((resolve) => {
      const id = this.newId();
      this.reads.set(id, resolve);
      this.post({ ...command, id });
    });
  }

  /** Finds out whether Python is there, unless it has only just spoken. */
  check(): void {
    if (!this.pending && Date.now() - this.heardAt > TIMEOUT_MS) this.sync();
  }

  /** Lets Python hand over finished work, redraw its still picture and resend what we missed. */
  sync = (): void => {
    if (this.pending) return;
    this.connection.expectAnswer();
    this.post({ do: "sync", id: this.newId() });
  };

  private async completeLog(): Promise<void> {
    if (this.log.complete || this.logAsked) return;
    this.logAsked = true;
    const { log, serial } = await this.ask({ do: "log" });
    this.logAsked = false;
    if (!log) return;
    // A reply can overtake a snapshot, whose tail is then the older of the two.
    this.log.join(log, ...(serial < this.snapshot.serial ? [this.snapshot.logTail] : []));
    await this.completeLog();
  }

  private async mendPictures(): Promise<void> {
    const stale = () => stalePictures(this.model, this.snapshot);
    if (!stale().length) return;
    const { pictures } = await this.ask({ do: "picture" });
    if (pictures) for (const replace of stale()) replace(pictures);
  }

  private newId(): string {
    return `${this.name}-${++this.sent}`;
  }

  private transmit({ id, command, revision, giveUpAt }: Pending): void {
    this.post({ ...command, id, revision, expires: (giveUpAt + this.kernelLeadMs) / 1000 });
  }

  private post(message: Command & Envelope): void {
    this.connection.send({ ...message, serial: this.snapshot.serial });
  }

  private syncLater(): void {
    this.connection.pollAfter(this.snapshot.working ? POLL_MS : SETTLE_MS, this.sync);
  }

  private onSilence = (): void => {
    const { pending } = this;
    if (this.silent) {
      this.inputDropped ||= this.waiting.length > 0 || (pending?.command.do ?? "sync") !== "sync";
      this.lapsed = pending ?? this.lapsed;
      this.pending = null;
      this.dropWaiting();
      this.logAsked = false;
      pending?.done(null);
    } else this.inputDropped = false;
    this.listener.connection();
  };

  private onSnapshot = (): void => {
    const previous = this.snapshot;
    this.snapshot = this.model.get("_snapshot");
    if (this.snapshot.revision !== previous.revision) {
      clearTimeout(this.moving);
      this.moving = setTimeout(this.stoppedMoving, WATCHING_MS);
    }
    this.log.join(this.snapshot.logTail);
    void this.completeLog();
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
    if (reply.id === this.lapsed?.id && reply.untimely) this.dropped.unshift(this.lapsed.name);
    this.connection.heard();
    this.nameDropped();
    const read = this.reads.get(reply.id);
    this.reads.delete(reply.id);
    if (read) read(reply);
    else {
      void this.completeLog();
      if (!this.pending) void this.mendPictures();
    }
    const { pending } = this;
    if (!pending) this.connection.stopExpecting();
    else if (pending.id === reply.id) {
      // Expired although we are still waiting: one of the clocks jumped, as after a laptop's sleep.
      if (reply.untimely === "expired") return this.transmit(pending);
      pending.reply = reply;
      this.finishPending();
    }
    if (this.snapshot.working || pending) this.syncLater();
  };

  private dropWaiting(): void {
    this.dropped.push(...this.waiting.splice(0).map(({ name }) => name));
  }

  private nameDropped(): void {
    const names = this.dropped.splice(0).filter(Boolean);
    if (names.length) this.listener.dropped(names);
  }

  private finishPending(): void {
    const { pending } = this;
    // A reply can overtake the snapshot that was sent before it.
    if (!pending?.reply || pending.reply.serial > this.snapshot.serial) return;
    this.connection.stopExpecting();
    this.pending = null;
    // They were meant for the same stale board, so its refusal speaks for them too.
    if (pending.reply.untimely) this.waiting = [];
    pending.done(pending.reply);
    for (let next; this.idle && (next = this.waiting.shift());) this.run(next);
    this.listener.answered();
  }
}
