/**
 * Where the board's keys meet the notebook's.
 *
 * Jupyter's one-letter shortcuts must not fire during a game, where `dd` would delete the cell. But
 * chords such as Ctrl+S should work as they do anywhere else.
 */
import { focusWithin, setAttribute } from "../view/dom";

const NO_SHORTCUTS = "data-lm-suppress-shortcuts";

/** `press` is given each key that is the board's to act on. */
export function shareKeys(board: HTMLElement, press: (event: KeyboardEvent) => void): void {
  setAttribute(board, NO_SHORTCUTS, "true");
  // Notebook 7 matches its shortcuts on the focused element before it looks at any parent.
  board.addEventListener("focusin", ({ target }) =>
    setAttribute(target as Element, NO_SHORTCUTS, "true"),
  );
  for (const type of ["keyup", "keypress"]) {
    board.addEventListener(type, (event) => event.stopPropagation());
  }
  board.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const chord = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && (chord || event.shiftKey || event.altKey)) {
      // Each of these runs the cell, which would replace the game with a fresh one.
      event.preventDefault();
      if (event.shiftKey) goToNextCell(board);
    } else if (chord && event.key.toLowerCase() !== "z") passOn(board, event);
    else press(event);
  });
}

/** Gives the keys back to the notebook, and returns the board's cell if it is in one. */
export function leave(board: HTMLElement): HTMLElement | null {
  const cell = board.closest<HTMLElement>(".jp-Cell");
  if (document.fullscreenElement && board.matches(":fullscreen")) void document.exitFullscreen();
  focusWithin(board)?.blur();
  cell?.focus({ preventScroll: true });
  return cell;
}

/** A widget has no handle on the notebook, so it presses the notebook's own keys. */
function goToNextCell(board: HTMLElement): void {
  const cell = leave(board);
  if (!cell) return;
  // After the last cell, Shift+Enter makes a new one.
  const key = cell.nextElementSibling
    ? { key: "ArrowDown", keyCode: 40 }
    : { key: "b", keyCode: 66 };
  cell.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
}

/** Presses the key again just outside the board, where the host's shortcuts are on. */
function passOn(board: HTMLElement, event: KeyboardEvent): void {
  const copy = new KeyboardEvent("keydown", event);
  board.parentNode?.dispatchEvent(copy);
  if (copy.defaultPrevented) event.preventDefault();
}
