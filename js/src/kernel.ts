/** Notices a long cell or a restart before the player clicks, in hosts that show their kernel. */

const LONG_CELL_MS = 600;

type StatusListener = (kernel: unknown, status: string) => void;
type Signal = Record<"connect" | "disconnect", (listener: StatusListener) => void>;

export interface Hosted {
  widget_manager?: { kernel?: { statusChanged?: Signal } | null };
}

/** Calls `doubt` when Python may have stopped answering. Returns a way to stop watching. */
export function watchKernel(model: Hosted, doubt: () => void): () => void {
  const signal = model.widget_manager?.kernel?.statusChanged;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const listener: StatusListener = (_, status) => {
    clearTimeout(timer);
    if (status === "busy") timer = setTimeout(doubt, LONG_CELL_MS);
    else if (status !== "idle") doubt();
  };
  signal?.connect(listener);
  return () => {
    clearTimeout(timer);
    signal?.disconnect(listener);
  };
}
