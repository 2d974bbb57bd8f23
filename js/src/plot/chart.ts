/** The chart of the cards in each pile. Its elements are made once; a move changes attributes. */
import { element, setAttribute, setShown, setText, svgElement } from "../view/dom";
import { Axes, trace } from "./axes";
import { SERIES, moveCount, movesOfKind, downsample, sizeAt } from "./progress";
import type { Progress } from "../transport/protocol";

const VERDICTS = { w: "Winnable", l: "Lost", u: "Unknown" };

export function key(name: string, shape: string, ...words: (Node | string)[]): HTMLElement {
  const swatch = svgElement("svg", { viewBox: "0 0 24 12", "aria-hidden": "true" });
  swatch.append(svgElement("path", { class: `demon-chart-${name}`, d: shape }));
  return element("span", "", {}, swatch, ...words);
}

function diamond(x: number, y: number): string {
  return `M${x} ${y - 6}l6 6-6 6-6-6z`;
}

export class Chart {
  readonly node = element("div", "demon-chart");
  readonly axes = new Axes();
  private readonly shades = Object.entries(VERDICTS).map(([letter, label]) => ({
    letter,
    path: this.axes.path(letter),
    key: key(letter, "M0 0h24v12H0z", label),
  }));
  private readonly redeals = this.axes.path("redeal");
  private readonly lines = SERIES.map((name) => this.axes.path(name.toLowerCase()));
  private readonly grace = this.axes.path("grace");
  private readonly undone = this.axes.path("undone");
  private readonly tip = this.axes.path("tip");
  private readonly counts = SERIES.map(() => element("b"));

  constructor() {
    this.axes.svg.append(...[...this.lines].reverse(), this.grace, this.undone, this.tip);
    const legend = element(
      "div",
      "demon-chart-legend",
      {},
      ...SERIES.map((name, index) =>
        key(name.toLowerCase(), "M0 6h24", `${name} `, this.counts[index] ?? ""),
      ),
      key("redeal", "M12 0v12", "Redeal"),
      key("grace", diamond(12, 6), "Grace"),
      ...this.shades.map((shade) => shade.key),
    );
    for (const shade of this.shades) setShown(shade.key, false);
    this.node.append(legend, this.axes.svg);
  }

  /** Moves after `current` have been undone, and are drawn faintly. */
  draw(progress: Progress, current = moveCount(progress)): void {
    this.axes.draw(moveCount(progress), "Cards", 52);
    this.drawLines(progress, current);
    this.drawVerdicts(progress);
    this.counts.forEach((count, series) =>
      setText(count, String(sizeAt(progress, current, series))),
    );
    const score = sizeAt(progress, current, 0);
    const summary = `At move ${current}, ${score} are on the foundations.`;
    setAttribute(this.axes.svg, "aria-label", `Cards in each pile by move. ${summary}`);
  }

  private drawLines(progress: Progress, current: number): void {
    const moves = moveCount(progress);
    const point = (move: number, series = 0): [number, number] => [
      this.axes.x(move),
      this.axes.y(sizeAt(progress, move, series)),
    ];
    // In a long game, many redeals fall on one pixel.
    const redeals = new Set(
      movesOfKind(progress, "r").map((move) => Math.round(this.axes.x(move))),
    );
    trace(
      this.redeals,
      [...redeals].map((x) => `M${x} ${this.axes.y(52)}V${this.axes.y(0)}`),
    );
    trace(
      this.grace,
      movesOfKind(progress, "g").map((move) => diamond(...point(move))),
    );
    const points = downsample(moves, Math.max(1, this.axes.width));
    this.lines.forEach((line, series) =>
      trace(
        line,
        points.map((move) => `${move ? "L" : "M"}${point(move, series)}`),
      ),
    );
    trace(this.undone, current < moves ? [this.axes.band(current, moves, 3)] : []);
    trace(this.tip, [`M${point(current)}h.01`]);
  }

  private drawVerdicts(progress: Progress): void {
    const edge = (move: number) => Math.min(moveCount(progress), Math.max(0, move - 0.5));
    for (const shade of this.shades) {
      const runs = [...progress.verdicts.matchAll(new RegExp(`${shade.letter}+`, "g"))];
      trace(
        shade.path,
        runs.map((run) => this.axes.band(edge(run.index), edge(run.index + run[0].length))),
      );
      setShown(shade.key, runs.length > 0);
    }
  }
}
