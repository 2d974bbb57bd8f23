/** The class chart's arithmetic. No DOM. */
import type { PlayerRow } from "./protocol";

type Line = Pick<PlayerRow, "steps" | "moves">;

const ALWAYS_SHOWN = 300;

export function scoreAt({ steps }: Line, move: number): number {
  return steps.filter(([at = 0]) => at <= move).at(-1)?.[1] ?? 0;
}

/** How many moves to plot. One game that went round the hand for ever must not squash the rest. */
export function movesToPlot(lines: Line[]): number {
  const lengths = lines.map((line) => line.moves).sort((a, b) => a - b);
  const most = Math.max(ALWAYS_SHOWN, 3 * (lengths[(lengths.length - 1) >> 1] ?? 0));
  return lengths.filter((length) => length <= most).at(-1) ?? 0;
}

/** The corners of a line up to `end`. The score rises over the move that raised it. */
export function corners(line: Line, end: number): [number, number][] {
  const last = Math.min(line.moves, end);
  const moves = line.steps.flatMap(([at = 0]) => [at - 1, at]).filter((at) => at >= 0 && at < last);
  return [...new Set([...moves, last])].map((move) => [move, scoreAt(line, move)]);
}
