/** A chart's data and geometry. No DOM. */
import type { LogEntry, Progress } from "../transport/protocol";

export const PILES = ["foundations", "heel", "columns", "hand", "waste"] as const;
const ZERO = "0".charCodeAt(0);

/** The side panel's chart, from the log of moves. */
export function pilesByMove(entries: LogEntry[], verdicts: string): Progress {
  const ofKind = (kind: string) => entries.flatMap(({ row }, at) => (row.endsWith(kind) ? at : []));
  const series = PILES.map((kind, place) => ({
    kind,
    label: kind.charAt(0).toUpperCase() + kind.slice(1),
    values: entries.map(({ row }) => row.charCodeAt(place) - ZERO),
  }));
  return {
    moveCount: entries.length - 1,
    series,
    redeals: ofKind("r"),
    graces: ofKind("g"),
    verdicts,
  };
}

/** A range that holds zero and these values, and whose quarters are round numbers. */
export function valueAxis(values: number[]): { least: number; most: number } {
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = values.reduce((a, b) => Math.max(a, b), 0) || (low ? 0 : 4);
  for (let scale = 10 ** Math.floor(Math.log10(high / 4 - low / 4)); ; scale *= 10) {
    for (const step of [1, 2, 3, 5].map((factor) => factor * scale)) {
      const least = Math.floor(low / step) * step;
      if (!(least + 4 * step < high)) return { least, most: least + 4 * step };
    }
  }
}

/** Short enough for a tick or a key. */
export function brief(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e4) return value.toLocaleString("en", { notation: "compact" });
  return String(size >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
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
