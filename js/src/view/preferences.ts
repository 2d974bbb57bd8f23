/** Choices that the browser remembers from one board to the next. */

type Preference =
  "four-colour" | "panel-closed" | "map-off" | "tour-seen" | `plot-${string}-switched`;

export function preferred(name: Preference): boolean {
  try {
    return localStorage.getItem(`demon-widget:${name}`) === "true";
  } catch {
    return false; // A sandboxed output frame has no storage.
  }
}

export function prefer(name: Preference, choice: boolean): void {
  try {
    localStorage.setItem(`demon-widget:${name}`, String(choice));
  } catch {
    // Without storage, the choice lasts as long as the board.
  }
}
