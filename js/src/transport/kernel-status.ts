/** Watches the kernel's status, to notice a long cell or a restart before the player clicks. */
import type { NotebookContext } from "./saved-picture";

const LONG_CELL_MS = 600;

type StatusListener = (kernel: unknown, status: string) => void;
type Signal = Record<"connect" | "disconnect", (listener: StatusListener) => void>;

export interface Hosted {
  widget_manager?: { kernel?: { statusChanged?: Signal } | null; context?: NotebookContext };
}

/** Calls `doubt` when Python may have stopped answering. Returns a way to stop watching. */
export function watchKernelStatus(model: Hosted, doubt: () => void): () => void {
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

/** Calls `lost` when the kernel restarts or dies. Returns a way to stop watching. */
export function watchKernelLoss(model: Hosted, lost: () => void): () => void {
  const signal = model.widget_manager?.kernel?.statusChanged;
  const listener: StatusListener = (_, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) lost();
  };
  signal?.connect(listener);
  return () => signal?.disconnect(listener);
}
