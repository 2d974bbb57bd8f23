/**
 * A double click on a button is one action.
 *
 * The first click often takes the button away, and the second would land on whatever took its
 * place: another button, a dialog's backdrop or a card. So the second is dropped before it arrives.
 */

const DOUBLE_CLICK_MS = 500;
const SAME_PLACE_PX = { mouse: 4, touch: 16 };

const repeatables = new WeakSet<Element>();

/** Marks a button, such as Undo, that people press several times quickly on purpose. */
export function repeatable(button: Element): void {
  repeatables.add(button);
}

function buttonOf({ target }: Event): Element | null {
  return target instanceof Element ? target.closest("button") : null;
}

export function dropSecondClicks(board: HTMLElement): void {
  let first: { button: Element; click: MouseEvent } | null = null;
  let touched = false;

  const isSecond = (event: MouseEvent): boolean => {
    if (!first) return false;
    // `detail` counts clicks as the system does, but pointer events and iOS leave it out.
    const counted = event.detail > 1;
    const { timeStamp, clientX, clientY } = first.click;
    const near =
      event.timeStamp - timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(event.clientX - clientX, event.clientY - clientY) <=
        SAME_PLACE_PX[touched ? "touch" : "mouse"];
    if (buttonOf(event) !== first.button) return counted || near;
    return !repeatables.has(first.button) && (counted || (touched && near));
  };

  const filter = (event: MouseEvent) => {
    if (event.type === "pointerdown") touched = (event as PointerEvent).pointerType === "touch";
    const second = isSecond(event);
    if (second) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (event.type !== "click") return;
    const button = !second && event.detail > 0 && buttonOf(event);
    first = button ? { button, click: event } : null;
  };
  for (const type of ["pointerdown", "mousedown", "click"] as const) {
    board.addEventListener(type, filter, true);
  }
}
