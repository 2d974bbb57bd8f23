/** Which stop of the first minute's tour is on show. The browser remembers that it has been seen. */
import { prefer, preferred } from "../view/preferences";

export class Tour {
  stop: number | null = null;

  constructor(private readonly changed: () => void) {}

  get isNew(): boolean {
    return !preferred("tour-seen");
  }

  startOnce(): void {
    if (this.isNew) this.goTo(0);
  }

  /** With null, or a stop past the last, it is over. */
  goTo(stop: number | null): void {
    if (stop !== 0) prefer("tour-seen", true);
    this.stop = stop;
    this.changed();
  }
}
