/** The live plot's data and geometry. The other half is in widget/jupyter/live_plot.py. No DOM. */
import type { Progress } from "../transport/protocol";

export const SERIES = ["Foundations", "Heel", "Columns", "Hand", "Waste"] as const;
const ROW_LENGTH = SERIES.length + 1;
const ZERO = "0".charCodeAt(0);

export function moveCount({ rows }: Progress): number {
  return rows.length / ROW_LENGTH - 1;
}

export function sizeAt({ rows }: Progress, move: number, series: number): number {
  return rows.charCodeAt(move * ROW_LENGTH + series) - ZERO;
}

export function movesOfKind(progress: Progress, kind: "r" | "g"): number[] {
  const moves = Array.from({ length: moveCount(progress) + 1 }, (_, move) => move);
  return moves.filter((move) => progress.rows[move * ROW_LENGTH + SERIES.length] === kind);
}

/** The axis grows in jumps, so that the lines hold still between most moves. */
export function moveAxis(moves: number): { end: number; step: number } {
  for (let scale = 10; ; scale *= 10) {
    for (const step of [1, 1.5, 2, 3, 5, 7.5].map((factor) => factor * scale)) {
      if (step * 4 >= moves) return { end: step * 4, step };
    }
  }
}

/** At most about `most` of the moves, evenly spread, with the first and the last. */
export function downsample(moves: number, most: number): number[] {
  const interval = Math.max(1, Math.ceil(moves / most));
  return [...Array.from({ length: Math.ceil(moves / interval) }, (_, at) => at * interval), moves];
}
