/**
 * Keeps the board's picture in the notebook up to date where Python cannot.
 *
 * Jupyter forgets on a reload which output a display's id names, and ignores updates to it. In
 * JupyterLab and Notebook 7 the page can reach the notebook's outputs itself.
 */
import type { Picture, Snapshot } from "./protocol";

interface Outputs {
  length: number;
  get(index: number): { data: Record<string, unknown> };
  set(index: number, output: object): void;
}

export interface NotebookContext {
  model?: { cells?: Iterable<{ outputs?: Outputs }> };
}

/** A way to replace each picture of this board or its plots that is older than the snapshot. */
export function stalePictures(
  host: { widget_manager?: { context?: NotebookContext } },
  { boardId, revision }: Snapshot,
): ((pictures: Record<string, Picture>) => void)[] {
  const opening = new RegExp(
    `^<div class="[^"]*(demon-still-${boardId}[^"]*)" data-revision="(\\d+)"`,
  );
  const stale: ((pictures: Record<string, Picture>) => void)[] = [];
  let boardIsStale = false;
  for (const { outputs } of host.widget_manager?.context?.model?.cells ?? []) {
    for (let index = 0; outputs && index < outputs.length; index++) {
      const [, name = "", drawn] = opening.exec(String(outputs.get(index).data["text/html"])) ?? [];
      if (!drawn || Number(drawn) >= revision) continue;
      boardIsStale ||= name.endsWith(boardId);
      stale.push(({ [name]: picture }) => {
        const data = { "text/html": picture?.html ?? "", "text/plain": picture?.text ?? "" };
        outputs.set(index, { output_type: "display_data", data, metadata: {} });
      });
    }
  }
  // A plot's picture comes later than the board's, so only the board's shows that updates are lost.
  return boardIsStale ? stale : [];
}
