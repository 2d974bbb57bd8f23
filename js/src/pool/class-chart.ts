/** Everyone's score by move, on one plot. A cross marks the move that lost each game. */
import { Axes, trace } from "../plot/axes";
import { key } from "../plot/chart";
import { moveAxis } from "../plot/progress";
import { element, setAttribute, setText, svgElement } from "../view/dom";
import { corners, movesToPlot, scoreAt } from "./geometry";
import type { PlayerRow } from "./protocol";

const REACH_PX = 14;

function cross(x: number, y: number): string {
  return `M${x - 4} ${y - 4}l8 8m0-8l-8 8`;
}

export class ClassChart {
  readonly node = element("div", "demon-chart");
  private readonly axes = new Axes();
  private readonly band = this.axes.path("l");
  private readonly lines = this.axes.svg.appendChild(svgElement("g", {}));
  private readonly crosses = this.axes.path("fault");
  private readonly chosen = this.axes.path("chosen");
  private readonly caption = element("bdi", "demon-pool-caption");
  private rows: PlayerRow[] = [];
  private move: number | null = null;
  private end = 0;
  private pointed: number | null = null;

  constructor(show: (player: number) => void, point: (player: number | null) => void) {
    const { svg } = this.axes;
    const keys = [
      key("won", "M0 6h24", "Won"),
      key("other", "M0 6h24", "Not won"),
      key("fault", cross(12, 6), "The win is lost"),
    ];
    this.node.append(element("div", "demon-chart-legend", {}, ...keys, this.caption), svg);
    setAttribute(svg, "aria-label", "Each game's score by move. The ranking has the numbers.");
    svg.addEventListener("pointermove", (event) => point(this.playerAt(event)));
    svg.addEventListener("pointerleave", () => point(null));
    svg.addEventListener("click", (event) => {
      const player = this.playerAt(event);
      if (player !== null) show(player);
    });
  }

  watchSize(): () => void {
    return this.axes.watchSize(() => this.update(this.rows, this.move));
  }

  update(rows: PlayerRow[], move: number | null): void {
    const { axes } = this;
    const moves = movesToPlot(rows);
    [this.rows, this.move, this.end] = [rows, move, moveAxis(moves).end];
    axes.draw(moves, "Score", 52);
    // Lines are see-through, so that a way that many took is dark. The best are drawn last.
    setAttribute(this.lines, "stroke-opacity", String(Math.max(0.3, 1 - rows.length / 80)));
    this.lines.replaceChildren(
      ...[...rows].reverse().map((row) => {
        const kind = row.fate === "won" ? "won" : "other";
        return svgElement("path", { class: `demon-chart-${kind}`, d: this.path(row) });
      }),
    );
    const marks = rows.map((row) =>
      row.lostAt && row.lostAt <= this.end
        ? cross(axes.x(row.lostAt), axes.y(scoreAt(row, row.lostAt)))
        : "",
    );
    trace(this.crosses, marks);
    trace(this.band, move && move <= this.end ? [axes.band(move - 0.5, move + 0.5, 1)] : []);
    this.highlight(this.pointed);
  }

  highlight(player: number | null): void {
    this.pointed = player;
    const row = this.rows.find((each) => each.player === player);
    const cut = this.rows.filter((each) => each.moves > this.end).length;
    const note = cut ? `${cut} ${cut > 1 ? "go" : "goes"} on past move ${this.end}` : "";
    trace(this.chosen, row ? [this.path(row)] : []);
    setText(this.caption, row ? [row.name, row.help].filter(Boolean).join(": ") : note);
    this.node.classList.toggle("demon-pool-pointing", !!row);
  }

  private path(row: PlayerRow): string {
    const points = corners(row, this.end).map(([x, y]) => [this.axes.x(x), this.axes.y(y)]);
    return `M${points.join("L")}h.01`;
  }

  private playerAt({ clientX, clientY }: MouseEvent): number | null {
    const move = this.axes.moveAt(clientX);
    const y = clientY - this.axes.svg.getBoundingClientRect().top;
    let nearest = { player: null as number | null, distance: REACH_PX };
    for (const row of move < 0 ? [] : this.rows.filter(({ moves }) => move <= moves)) {
      const distance = Math.abs(this.axes.y(scoreAt(row, move)) - y);
      if (distance < nearest.distance) nearest = { player: row.player, distance };
    }
    return nearest.player;
  }
}
