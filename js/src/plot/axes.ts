/** A chart's frame: moves along the bottom, and five ticks up the side. */
import { setAttribute, setText, svgElement } from "../view/dom";
import { brief, moveAxis } from "./progress";

/** In ems, so that the labels fit at any size of text. */
const MARGIN = { left: 3, right: 1.2, top: 0.7, bottom: 2.6 };
const QUARTERS = [0, 1, 2, 3, 4];

export function trace(path: SVGElement, parts: string[]): void {
  setAttribute(path, "d", parts.join(""));
}

function place(text: SVGElement, words: string | number, x: number, y: number, turn = 0): void {
  setText(text, String(words));
  setAttribute(text, "transform", `translate(${x} ${y}) rotate(${turn})`);
}

export class Axes {
  readonly svg = svgElement("svg", { role: "img" });
  private readonly grid = this.path("grid");
  private readonly ticks = QUARTERS.map(() => ({
    side: this.text(),
    bottom: this.text(),
    share: this.text(),
  }));
  private readonly labels = { side: this.text(), bottom: this.text() };
  /** The box inside the axes. */
  private frame = { left: 0, top: 0, width: 0, height: 0, em: 0 };
  private axis = moveAxis(0);
  private least = 0;
  private most = 1;
  private room = 0;

  get width(): number {
    return this.frame.width;
  }

  /** Calls `redraw` once the axes have a size, and when that changes. Returns a way to stop. */
  watchSize(redraw: () => void): () => void {
    const observer = new ResizeObserver(() => {
      const { width, height } = this.svg.getBoundingClientRect();
      const em = parseFloat(getComputedStyle(this.svg).fontSize) || 0;
      this.frame = {
        left: MARGIN.left * em,
        top: MARGIN.top * em,
        width: (this.room = Math.max(0, width - (MARGIN.left + MARGIN.right) * em)),
        height: Math.max(0, height - (MARGIN.top + MARGIN.bottom) * em),
        em,
      };
      redraw();
    });
    // Not every browser reports the size of an SVG, which its two neighbours decide.
    for (const node of [this.svg.parentElement, this.svg.previousElementSibling])
      if (node) observer.observe(node);
    return () => observer.disconnect();
  }

  /** The move nearest to a point of the window. */
  moveAt(clientX: number): number {
    const along = clientX - this.svg.getBoundingClientRect().left - this.frame.left;
    return Math.round((along / this.frame.width) * this.axis.end);
  }

  /** `withShares` adds percentages up the right side. */
  draw(moves: number, label: string, most: number, least = 0, withShares = false): void {
    this.axis = moveAxis(moves);
    [this.least, this.most] = [least, most];
    this.frame.width = Math.max(0, this.room - (withShares ? 2 * this.frame.em : 0));
    const { left, width, em } = this.frame;
    const { step, end } = this.axis;
    trace(
      this.grid,
      QUARTERS.map((quarter) => `M${left} ${this.up(quarter / 4)}h${width}`),
    );
    this.ticks.forEach(({ side, bottom, share }, quarter) => {
      const level = this.up(quarter / 4) + em / 3;
      place(side, brief(least + (quarter * (most - least)) / 4), left - em, level);
      place(share, withShares ? `${25 * quarter}%` : "", left + width + 1.6 * em, level);
      place(bottom, quarter * step, this.x(quarter * step), this.up(0) + 1.25 * em);
    });
    place(this.labels.side, label, 0.9 * em, this.up(0.5), -90);
    place(this.labels.bottom, "Move", this.x(end / 2), this.up(0) + 2.35 * em);
  }

  /** The full height between two moves, and `spill` pixels beyond the edges. */
  band(from: number, to: number, spill = 0): string {
    const [left, top] = [this.x(from), this.up(1) - spill];
    return `M${left} ${top}H${this.x(to) + spill}V${this.up(0) + spill}H${left}z`;
  }

  x(move: number): number {
    return Math.round((this.frame.left + (this.frame.width * move) / this.axis.end) * 10) / 10;
  }

  y(value: number): number {
    return this.up((value - this.least) / (this.most - this.least));
  }

  /** So far up the frame, from 0 to 1. */
  up(share: number): number {
    return Math.round(this.frame.top + this.frame.height * (1 - share));
  }

  path(name: string): SVGElement {
    return this.svg.appendChild(svgElement("path", { class: `demon-chart-${name}` }));
  }

  private text(): SVGElement {
    return this.svg.appendChild(svgElement("text", {}));
  }
}
