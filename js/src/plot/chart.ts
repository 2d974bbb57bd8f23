/** The chart of a game's measures. Its elements are made once; a move changes attributes. */
import { button, element, setAttribute, setShown, setText, svgElement } from "../view/dom";
import { Axes, trace } from "./axes";
import { brief, downsample, valueAxis } from "./progress";
import type { Progress, Series } from "../transport/protocol";

const VERDICTS = { w: "Winnable", l: "Lost", u: "Unknown" };

export function key(name: string, shape: string, ...words: (Node | string)[]): HTMLElement {
  const swatch = svgElement("svg", { viewBox: "0 0 24 12", "aria-hidden": "true" });
  swatch.append(svgElement("path", { class: `demon-chart-${name}`, d: shape }));
  return element("span", "", {}, swatch, ...words);
}

function diamond(x: number, y: number): string {
  return `M${x} ${y - 6}l6 6-6 6-6-6z`;
}

function inWords({ kind, values }: Series, move: number): string {
  const value = values[move];
  if (value == null) return "…";
  return kind === "chance" ? `${Math.round(100 * value)}%` : brief(value);
}

/** The looks in chart.css for measures that have none of their own. */
const OTHER_LOOKS = 4;

interface Curve {
  path: SVGElement;
  key: HTMLElement;
  value: HTMLElement;
}

/** Which series the player has chosen. With this, each key is a button. */
export interface Choice {
  shows(kind: Series["kind"]): boolean;
  toggle(kind: Series["kind"]): void;
}

export class Chart {
  readonly node = element("div", "demon-chart");
  readonly axes = new Axes();
  private readonly legend = element("div", "demon-chart-legend");
  private readonly shades = Object.entries(VERDICTS).map(([letter, label]) => ({
    letter,
    path: this.axes.path(letter),
    key: key(letter, "M0 0h24v12H0z", label),
  }));
  private readonly redeals = this.axes.path("redeal");
  private readonly grace = this.axes.path("grace");
  private readonly undone = this.axes.path("undone");
  private readonly tip = this.axes.path("tip");
  private readonly keys = {
    redeals: key("redeal", "M12 0v12", "Redeal"),
    graces: key("grace", diamond(12, 6), "Grace"),
  };
  private curves: Curve[] = [];

  constructor(private readonly choice?: Choice) {
    const marks = [...Object.values(this.keys), ...this.shades.map((shade) => shade.key)];
    for (const mark of marks) setShown(mark, false);
    this.legend.append(...marks);
    this.node.append(this.legend, this.axes.svg);
  }

  /** Moves after `current` have been undone, and are drawn faintly. */
  draw(progress: Progress, current = progress.moveCount): void {
    if (!this.curves.length) this.makeCurves(progress.series);
    const shown = progress.series.filter(({ kind }) => this.choice?.shows(kind) ?? true);
    this.drawAxes(progress.moveCount, shown);
    this.drawMarks(progress, current, shown);
    this.drawVerdicts(progress);
    const moves = downsample(progress.moveCount, Math.max(1, this.axes.width));
    progress.series.forEach((series, place) => {
      const { path, key, value } = this.curves[place] as Curve;
      trace(path, shown.includes(series) ? this.line(series, moves) : []);
      setText(value, inWords(series, current));
      if (this.choice) setAttribute(key, "aria-pressed", String(shown.includes(series)));
    });
    const now = shown.map((series) => `${series.label} ${inWords(series, current)}`).join(", ");
    setAttribute(
      this.axes.svg,
      "aria-label",
      `The game, move by move. At move ${current}: ${now}.`,
    );
  }

  private makeCurves(all: Series[]): void {
    let others = 0;
    this.curves = all.map(({ kind, label }) => {
      const look = kind === "other" ? `other-${others++ % OTHER_LOOKS}` : kind;
      const value = element("b");
      const own = key(look, "M0 6h24", `${label} `, value);
      const node = this.choice ? button(own, () => this.choice?.toggle(kind)) : own;
      if (this.choice) node.title = "Show or hide this line";
      node.dataset.measure = label;
      return { path: this.axes.path(look), key: node, value };
    });
    this.legend.prepend(...this.curves.map((curve) => curve.key));
    const paths = this.curves.map((curve) => curve.path).reverse();
    this.axes.svg.append(...paths, this.grace, this.undone, this.tip);
  }

  private drawAxes(moves: number, shown: Series[]): void {
    const counted = shown.filter(({ kind }) => kind !== "chance");
    const withShares = counted.length < shown.length;
    if (withShares && !counted.length) return this.axes.draw(moves, "Chance of a win, %", 100);
    if (counted.every(({ kind }) => kind !== "other"))
      return this.axes.draw(moves, "Cards", 52, 0, withShares);
    const { least, most } = valueAxis(counted.flatMap(({ values }) => values.map((v) => v ?? 0)));
    this.axes.draw(moves, "", most, least, withShares);
  }

  /** A value that is missing leaves a gap, and one that stands alone is a dot. */
  private line({ kind, values }: Series, moves: number[]): string[] {
    let joined = false;
    return moves.map((move) => {
      const value = values[move];
      const wasJoined = joined;
      joined = value != null;
      if (value == null) return "";
      const point = [
        this.axes.x(move),
        kind === "chance" ? this.axes.up(value) : this.axes.y(value),
      ];
      return wasJoined ? `L${point}` : `M${point}m-1 0h2`;
    });
  }

  private drawMarks(progress: Progress, current: number, shown: Series[]): void {
    const { axes } = this;
    const scores = shown.find(({ kind }) => kind === "foundations")?.values;
    const point = (move: number) => [axes.x(move), axes.y(scores?.[move] ?? 0)] as const;
    // In a long game, many redeals fall on one pixel.
    const redeals = new Set(progress.redeals.map((move) => Math.round(axes.x(move))));
    trace(
      this.redeals,
      [...redeals].map((x) => `M${x} ${axes.up(1)}V${axes.up(0)}`),
    );
    trace(
      this.grace,
      progress.graces.map((move) => diamond(...point(move))),
    );
    for (const kind of ["redeals", "graces"] as const)
      setShown(this.keys[kind], progress[kind].length > 0);
    const { moveCount } = progress;
    trace(this.undone, current < moveCount ? [axes.band(current, moveCount, 3)] : []);
    trace(this.tip, scores ? [`M${point(current)}h.01`] : []);
  }

  private drawVerdicts(progress: Progress): void {
    const edge = (move: number) => Math.min(progress.moveCount, Math.max(0, move - 0.5));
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
