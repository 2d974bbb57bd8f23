/** The page's copy of the game's timeline. The other half is in widget/display/move_log.py. */
import type { LogEntry, LogPart } from "./protocol";

export class MoveLog {
  /** The deal, then each move. It lags behind the snapshot while `complete` is false. */
  entries: LogEntry[] = [];
  complete = false;
  private readonly listeners: (() => void)[] = [];

  /** Calls `listener` when the entries have changed. */
  subscribe(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Joins parts on in turn, where they meet the entries that are here. */
  join(...parts: LogPart[]): void {
    const last = this.entries.at(-1)?.stamp;
    for (const { first, entries } of parts) {
      this.complete = first === 0 || this.entries[first]?.stamp === entries[0]?.stamp;
      if (this.complete) this.entries = this.entries.slice(0, first).concat(entries);
    }
    if (this.entries.at(-1)?.stamp !== last) for (const listener of this.listeners) listener();
  }
}
