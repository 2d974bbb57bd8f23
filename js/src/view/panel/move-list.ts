/** The list of moves. It is a virtual list: only the rows in or near sight are in the page. */
import type { Controller } from "../../input/controller";
import type { Seeker } from "../../input/seeker";
import type { LogEntry } from "../../transport/protocol";
import { element, setAttribute, setChildren, setVariable, setWords } from "../dom";
import { spoken } from "../spoken-names";
import type { Tab } from "./tabs";

const SPARE_ROWS = 8;
const KEY_STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export class MoveList implements Tab {
  readonly title = "Moves";
  private readonly sheet = element("div");
  readonly node = element(
    "div",
    "demon-moves",
    { tabindex: "0", "aria-label": "Moves" },
    this.sheet,
  );
  /** The rows in the page, by their entries' stamps. */
  private rows = new Map<number, HTMLElement>();
  /** The entry that was last scrolled into sight. */
  private followed: number | undefined;
  private readonly seekable: boolean;

  constructor(
    private readonly controller: Controller,
    seeker: Seeker,
  ) {
    const { node } = this;
    this.seekable = controller.snapshot.allowUndo;
    node.setAttribute("role", this.seekable ? "listbox" : "list");
    node.addEventListener("scroll", () => this.drawRows());
    // A list that is hidden, or taken out of the page, loses its place.
    new ResizeObserver(() => {
      this.followed = undefined;
      this.update();
    }).observe(node);
    if (!this.seekable) return;
    node.classList.add("demon-seekable");
    node.addEventListener("click", ({ target }) => {
      const row = (target as Element).closest<HTMLElement>("[data-move]");
      if (row) seeker.goTo(Number(row.dataset.move));
    });
    node.addEventListener("keydown", (event) => {
      const step = KEY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      seeker.goTo(seeker.place + step);
    });
  }

  update(): void {
    const { node } = this;
    const { snapshot, channel } = this.controller;
    const { entries, complete } = channel.log;
    if (!complete || !node.clientHeight) return;
    setVariable(this.sheet, "--rows", entries.length);
    const stamp = entries[snapshot.moveCount]?.stamp;
    if (stamp !== this.followed) {
      const top = snapshot.moveCount * this.rowHeight;
      const least = top + this.rowHeight - node.clientHeight;
      node.scrollTop = Math.min(top, Math.max(node.scrollTop, least));
      this.followed = stamp;
    }
    this.drawRows();
  }

  private get rowHeight(): number {
    const rows = Number(this.sheet.style.getPropertyValue("--rows"));
    return this.sheet.getBoundingClientRect().height / rows;
  }

  private drawRows(): void {
    const { scrollTop, clientHeight } = this.node;
    const { snapshot, channel } = this.controller;
    const { entries } = channel.log;
    const first = Math.max(0, Math.floor(scrollTop / this.rowHeight) - SPARE_ROWS);
    const last = Math.ceil((scrollTop + clientHeight) / this.rowHeight) + SPARE_ROWS;
    const rows = entries.slice(first, last).map((entry, offset): [number, HTMLElement] => {
      const number = first + offset;
      const row = this.rows.get(entry.stamp) ?? this.row(entry, number);
      const current = String(number === snapshot.moveCount);
      setAttribute(row, "aria-current", current);
      if (this.seekable) setAttribute(row, "aria-selected", current);
      setAttribute(row, "aria-setsize", String(entries.length));
      row.classList.toggle("demon-undone", number > snapshot.moveCount);
      return [entry.stamp, row];
    });
    this.rows = new Map(rows);
    setChildren(this.sheet, [...this.rows.values()]);
  }

  private row({ words }: LogEntry, number: number): HTMLElement {
    const text = element("span");
    setWords(text, words);
    const attributes = {
      role: this.seekable ? "option" : "listitem",
      title: words,
      "aria-label": `${number}. ${spoken(words)}`,
      "aria-posinset": String(number + 1),
      "data-move": String(number),
    };
    const row = element(
      "div",
      "demon-move",
      attributes,
      element("span", "", {}, `${number}`),
      text,
    );
    setVariable(row, "--index", number);
    return row;
  }
}
