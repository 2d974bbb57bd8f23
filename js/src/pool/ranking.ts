/** The ranking. A row is kept from one snapshot to the next, so that news never takes the focus. */
import { element, setAttribute, setChildren, setText } from "../view/dom";
import type { PlayerRow } from "./protocol";

const HEADINGS = ["#", "Name", "Score", "Moves", "Outcome"];

class RankedRow {
  readonly node = element("tr");
  readonly name = element("button", "", { type: "button", dir: "auto" });
  private readonly help = element("small");
  private readonly cells = HEADINGS.map(() => this.node.appendChild(element("td")));

  constructor() {
    this.cells[1]?.append(element("div", "", {}, this.name, this.help));
  }

  update(row: PlayerRow): void {
    [row.rank, null, row.score, row.moves, row.outcome].forEach((value, column) => {
      const cell = this.cells[column];
      if (cell && value !== null) setText(cell, String(value));
    });
    setText(this.name, row.name);
    setText(this.help, row.help && "helped");
    setAttribute(this.node, "title", [row.name, row.help].filter(Boolean).join(": "));
    setAttribute(this.node, "data-fate", row.fate);
  }
}

export class Ranking {
  readonly node = element("div", "demon-pool-ranking");
  private readonly body = element("tbody");
  private rows = new Map<number, RankedRow>();

  constructor(
    private readonly show: (player: number) => void,
    private readonly point: (player: number | null) => void,
  ) {
    const headings = HEADINGS.map((words) => element("th", "", { scope: "col" }, words));
    const head = element("thead", "", {}, element("tr", "", {}, ...headings));
    this.node.append(element("table", "", { "aria-label": "Ranking" }, head, this.body));
  }

  update(rows: PlayerRow[]): void {
    this.rows = new Map(
      rows.map((row) => {
        const ranked = this.rows.get(row.player) ?? this.newRow(row.player);
        ranked.update(row);
        return [row.player, ranked];
      }),
    );
    setChildren(
      this.body,
      [...this.rows.values()].map((row) => row.node),
    );
  }

  highlight(player: number | null): void {
    for (const [each, row] of this.rows)
      row.node.classList.toggle("demon-pool-chosen", each === player);
  }

  buttonOf(player: number | null): HTMLElement | undefined {
    return player === null ? undefined : this.rows.get(player)?.name;
  }

  private newRow(player: number): RankedRow {
    const row = new RankedRow();
    row.node.addEventListener("click", () => this.show(player));
    for (const type of ["pointerenter", "focusin"])
      row.node.addEventListener(type, () => this.point(player));
    for (const type of ["pointerleave", "focusout"])
      row.node.addEventListener(type, () => this.point(null));
    return row;
  }
}
