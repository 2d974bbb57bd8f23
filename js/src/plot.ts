/** The live plot. Its elements are made once, and a move only changes their attributes. */
import "./styles/plot.css";
import { element, setAttribute, setShown, setText, svgElement } from "./dom";
import {
  type Progress,
  SERIES,
  moveAxis,
  moveCount,
  movesOfKind,
  sampled,
  sizeAt,
} from "./progress";
import { followTheme } from "./theme";

const HEIGHT = 230;
const MARGIN = { left: 46, right: 18, top: 10, bottom: 40 };
const CARD_TICKS = [0, 13, 26, 39, 52];
const VERDICTS = { w: "Winnable", l: "Lost", u: "Unknown" };
/** Moves that come faster than this are drawn together, after the board has drawn them. */
const REDRAW_MS = 120;

interface Model {
  get(name: "_snapshot"): Progress;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

function key(name: string, shape: string, ...words: (Node | string)[]): HTMLElement {
  const swatch = svgElement("svg", { width: 24, height: 12, "aria-hidden": "true" });
  swatch.append(svgElement("path", { class: `demon-plot-${name}`, d: shape }));
  return element("span", "", {}, swatch, ...words);
}

function diamond(x: number, y: number): string {
  return `M${x} ${y - 6}l6 6-6 6-6-6z`;
}

class Plot {
  readonly node = element("div", "demon-plot");
  readonly svg = svgElement("svg", { role: "img", width: "100%", height: HEIGHT });
  private readonly shades = Object.entries(VERDICTS).map(([letter, label]) => ({
    letter,
    path: this.path(letter),
    key: key(letter, "M0 0h24v12H0z", label),
  }));
  private readonly grid = this.path("grid");
  private readonly redeals = this.path("redeal");
  private readonly lines = SERIES.map((name) => this.path(name.toLowerCase()));
  private readonly grace = this.path("grace");
  private readonly tip = this.path("tip");
  private readonly moveTicks = CARD_TICKS.map(() => this.text("", { y: HEIGHT - 23 }));
  private readonly moveLabel = this.text("Move", { y: HEIGHT - 5 });
  private readonly counts = SERIES.map(() => element("b"));

  constructor() {
    for (const cards of CARD_TICKS)
      this.text(String(cards), { x: MARGIN.left - 14, y: this.y(cards) + 4 });
    this.text("Cards", { transform: `translate(12 ${this.y(26)}) rotate(-90)` });
    this.svg.append(...[...this.lines].reverse(), this.grace, this.tip);
    const legend = element(
      "div",
      "demon-plot-legend",
      {},
      ...SERIES.map((name, index) =>
        key(name.toLowerCase(), "M0 6h24", `${name} `, this.counts[index] ?? ""),
      ),
      key("redeal", "M12 0v12", "Redeal"),
      key("grace", diamond(12, 6), "Grace"),
      ...this.shades.map((shade) => shade.key),
    );
    this.node.append(legend, this.svg);
  }

  draw(progress: Progress): void {
    const moves = moveCount(progress);
    const axis = moveAxis(moves);
    const width = Math.max(100, this.node.clientWidth - MARGIN.left - MARGIN.right);
    const x = (move: number) => Math.round((MARGIN.left + (width * move) / axis.end) * 10) / 10;
    const scoreAt = (move: number) => this.y(sizeAt(progress, move, 0));
    const [top, bottom] = [this.y(52), this.y(0)];
    const trace = (path: SVGElement, parts: string[]) => setAttribute(path, "d", parts.join(""));

    trace(
      this.grid,
      CARD_TICKS.map((cards) => `M${x(0)} ${this.y(cards)}h${width}`),
    );
    trace(
      this.redeals,
      movesOfKind(progress, "r").map((move) => `M${x(move)} ${top}V${bottom}`),
    );
    trace(
      this.grace,
      movesOfKind(progress, "g").map((move) => diamond(x(move), scoreAt(move))),
    );
    trace(this.tip, [`M${x(moves)} ${scoreAt(moves)}h.01`]);
    const points = sampled(moves, width / 2);
    this.lines.forEach((line, series) => {
      trace(
        line,
        points.map(
          (move) => `${move ? "L" : "M"}${x(move)} ${this.y(sizeAt(progress, move, series))}`,
        ),
      );
    });
    for (const shade of this.shades) {
      const runs = [...progress.verdicts.matchAll(new RegExp(`${shade.letter}+`, "g"))];
      const edge = (move: number) => x(Math.min(moves, Math.max(0, move - 0.5)));
      trace(
        shade.path,
        runs.map(
          (run) =>
            `M${edge(run.index)} ${top}H${edge(run.index + run[0].length)}V${bottom}H${edge(run.index)}z`,
        ),
      );
      setShown(shade.key, runs.length > 0);
    }
    this.moveTicks.forEach((tick, index) => {
      setAttribute(tick, "x", String(x(index * axis.step)));
      setText(tick, String(index * axis.step));
    });
    setAttribute(this.moveLabel, "x", String(x(axis.end / 2)));
    this.counts.forEach((count, series) => setText(count, String(sizeAt(progress, moves, series))));

    const score = sizeAt(progress, moves, 0);
    setAttribute(
      this.svg,
      "aria-label",
      `Cards in each pile by move. At move ${moves}, ${score} are on the foundations.`,
    );
    setAttribute(this.node, "data-score", String(score));
    setAttribute(this.node, "data-move-count", String(moves));
  }

  private y(cards: number): number {
    return Math.round(
      HEIGHT - MARGIN.bottom - ((HEIGHT - MARGIN.top - MARGIN.bottom) * cards) / 52,
    );
  }

  private path(name: string): SVGElement {
    return this.svg.appendChild(svgElement("path", { class: `demon-plot-${name}` }));
  }

  private text(words: string, place: Record<string, string | number>): SVGElement {
    const node = this.svg.appendChild(svgElement("text", place));
    node.textContent = words;
    return node;
  }
}

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const plot = new Plot();
    const draw = () => plot.draw(model.get("_snapshot"));
    let timer: ReturnType<typeof setTimeout> | undefined;
    const drawSoon = () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        draw();
      }, REDRAW_MS);
    };
    el.append(plot.node);
    draw();
    const resizes = new ResizeObserver(draw);
    resizes.observe(plot.svg);
    model.on("change:_snapshot", drawSoon);
    const stopTheme = followTheme(plot.node, el);
    return () => {
      clearTimeout(timer);
      resizes.disconnect();
      model.off("change:_snapshot", drawSoon);
      stopTheme();
    };
  },
};
