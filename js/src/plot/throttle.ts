/** Drawing that can wait, so that it never delays the cards. */

/** Moves that come faster than this are drawn together, after the board has drawn them. */
const REDRAW_MS = 120;

export class Throttle {
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly draw: () => void) {}

  soon = (): void => {
    this.timer ??= setTimeout(this.now, REDRAW_MS);
  };

  now = (): void => {
    this.cancel();
    this.draw();
  };

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
