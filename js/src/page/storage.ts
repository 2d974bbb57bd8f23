/** The visitor's saved games, in the browser's own storage. Python gives them their form. */
import type { StoredFile } from "../transport/protocol";

const PREFIX = "demon-widget:game:";

type Files = Record<string, string>;

function ours(entries: [string, string][]): Files {
  const files = entries.filter(([key]) => key.startsWith(PREFIX));
  return Object.fromEntries(files.map(([key, text]) => [key.slice(PREFIX.length), text]));
}

/** Null if the browser allows this site no storage. */
export function storedFiles(): Files | null {
  try {
    return ours(Object.entries(localStorage));
  } catch {
    return null;
  }
}

/** Says whether the file was kept. */
export function store({ name, text }: StoredFile): boolean {
  try {
    localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

/** Python must hear of another tab's saves, or it would write over them. */
export function watchOtherTabs(changed: (files: Files) => void, signal?: AbortSignal): void {
  const listener = ({ key, newValue }: StorageEvent) => {
    if (key?.startsWith(PREFIX) && newValue) changed(ours([[key, newValue]]));
  };
  window.addEventListener("storage", listener, { signal });
}
