/** The fair review's chart: the chance of winning, with faults and turns of luck marked. */
import type { FairReview, Mark } from "../transport/protocol";
import { element, setAttribute } from "../view/dom";
import { Axes, trace } from "./axes";
import { key } from "./chart";

const SHAPES = {
  fault: (x: number, y: number) => `M${x - 4} ${y - 4}l8 8m0-8l-8 8`,
  "good-luck": (x: number, y: number) => `M${x} ${y - 5}l5 9h-10z`,
  "bad-luck": (x: number, y: number) => `M${x} ${y + 5}l5-9h-10z`,
};
const LABELS = { fault: "Fault", "good-luck": "Good luck", "bad-luck": "Bad luck" };
const KINDS = ["good-luck", "bad-luck", "fault"] as const;

export function kindOf({ kind }: Mark): (typeof KINDS)[number] {
  return kind === "good luck" ? "good-luck" : kind === "bad luck" ? "bad-luck" : "fault";
}

export class OutlookChart {
  readonly node = element("div", "demon-chart demon-outlook");
  readonly axes = new Axes();
  private readonly here = this.axes.path("redeal");
  private readonly line = this.axes.path("outlook");
  private readonly marks = KINDS.map((kind) => ({ kind, path: this.axes.path(kind) }));

  constructor() {
    const keys = KINDS.map((kind) => key(kind, SHAPES[kind](12, 6), LABELS[kind]));
    this.node.append(element("div", "demon-chart-legend", {}, ...keys), this.axes.svg);
  }

  draw({ outlook, unit, marks }: FairReview, current: number): void {
    const { axes } = this;
    const [label, most, scale] =
      unit === "chance" ? ["Chance of a win, %", 100, 100] : ["Cards to expect", 52, 1];
    const last = outlook.length - 1;
    const point = (move: number) => [axes.x(move), axes.y(scale * (outlook[move] ?? 0))] as const;
    axes.draw(last, label, most);
    trace(this.here, current <= last ? [axes.band(current, current)] : []);
    trace(
      this.line,
      outlook.map((_, move) => `${move ? "L" : "M"}${point(move)}`),
    );
    for (const { kind, path } of this.marks) {
      const own = marks.filter((mark) => kindOf(mark) === kind);
      trace(
        path,
        own.map((mark) => SHAPES[kind](...point(mark.moveNumber))),
      );
    }
    setAttribute(axes.svg, "aria-label", `${label}, move by move`);
  }
}
