/** A widget's line to Python: it notices when Python falls silent, and polls for news. */

type Timer = ReturnType<typeof setTimeout> | undefined;

export class Connection<Message> {
  silent = false;
  private watchdog: Timer;
  private nextPoll: Timer;

  constructor(
    private readonly model: { send(message: Message): void },
    private readonly patienceMs: number,
    /** Called when an answer is given up on, and when Python answers again after that. */
    private readonly changed: () => void,
  ) {}

  send(message: Message): void {
    try {
      this.model.send(message);
    } catch {
      this.giveUp(); // Jupyter throws once the kernel has gone.
    }
  }

  /** Starts the clock for an answer, unless it is running. */
  expectAnswer(): void {
    this.watchdog ??= setTimeout(this.giveUp, this.patienceMs);
  }

  stopExpecting(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  heard(): void {
    if (!this.silent) return;
    this.silent = false;
    this.changed();
  }

  giveUp = (): void => {
    this.silent = true;
    this.changed();
  };

  /** Polls once, in place of any poll that is due. */
  pollAfter(ms: number, poll: () => void): void {
    clearTimeout(this.nextPoll);
    this.nextPoll = setTimeout(poll, ms);
  }

  close(): void {
    this.stopExpecting();
    clearTimeout(this.nextPoll);
  }
}
