/** Every game within reach: a list to search, in which a click opens the game. */
import { button, element, setChildren, setShown, setText } from "../dom";
import { type Listed, STATUS_NAMES, matching, statusName } from "./game-list";
import type { Command, GameList } from "../../transport/protocol";

const ROWS_AT_A_TIME = 50;

function when(seconds: number): string {
  const [time, now] = [new Date(seconds * 1000), new Date()];
  const clock = time.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  if (time.toDateString() === now.toDateString()) return `Today, ${clock}`;
  const year = time.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${time.toLocaleDateString([], { day: "numeric", month: "short", year })}, ${clock}`;
}

function cells(row: Listed): (HTMLElement | string)[] {
  const soft = (words: string) => element("span", "demon-soft", {}, words);
  const about = [row.rules, row.player].filter(Boolean).join(" · ");
  const time = row.current ? "On the board" : when(row.played);
  return [
    element("span", "", {}, element("b", "", {}, row.deal), " ", soft(about)),
    element("span", "demon-game-status", { "data-result": row.status ?? "" }, statusName(row)),
    soft(row.status ? `move ${row.moveCount}, score ${row.score}` : ""),
    soft(row.unsaved ? `${time}, not saved` : time),
  ].flatMap((cell) => [cell, " "]); // The spaces part the cells when the row is read out.
}

export class EarlierGames {
  private readonly search = element("input", "demon-field", {
    type: "search",
    "aria-label": "Find a game",
    placeholder: "Deal number, rules or name",
    autocomplete: "off",
  });
  private readonly status = element("select", "demon-field", { "aria-label": "Show" });
  private readonly count = element("span", "demon-soft", { role: "status" });
  private readonly list = element("ul", "demon-games", { "aria-label": "Games" });
  private readonly more = button("Show more", () => this.showMore());
  private readonly items = new Map<
    string,
    { node: HTMLElement; open: HTMLElement; row?: Listed }
  >();
  private games: GameList | null = null;
  private limit = ROWS_AT_A_TIME;
  readonly nodes = [
    element("div", "demon-row demon-game-filter", {}, this.search, this.status, this.count),
    element("div", "demon-games-scroller", {}, this.list, this.more),
  ];

  constructor(private readonly submit: (command: Command) => void) {
    this.status.add(new Option("All games", ""));
    for (const [value, label] of Object.entries(STATUS_NAMES))
      this.status.add(new Option(label, value));
    for (const field of [this.search, this.status]) {
      field.addEventListener("input", () => {
        this.limit = ROWS_AT_A_TIME;
        this.draw();
      });
    }
    setShown(this.more, false);
  }

  update(games: GameList): void {
    this.games = games;
    this.draw();
  }

  private draw(): void {
    if (!this.games) return;
    const { record } = this.games;
    const rows = [...this.games.rows, ...this.games.unread];
    const found = matching(rows, this.search.value, this.status.value);
    setChildren(
      this.list,
      found.slice(0, this.limit).map((row) => this.itemFor(row)),
    );
    setShown(this.more, found.length > this.limit);
    const [some, all] = [found, rows].map(({ length }) => length.toLocaleString("en"));
    const noun = rows.length === 1 ? "game" : "games";
    setText(this.count, record ? `${some === all ? all : `${some} of ${all}`} ${noun}` : "");
  }

  /** A game keeps its button when its details arrive, since a click may be under way. */
  private itemFor(row: Listed): HTMLElement {
    let item = this.items.get(row.key);
    if (!item) {
      const open = button([], () => this.submit({ do: "open_game", key: row.key }), "demon-game");
      open.setAttribute("aria-current", String(row.current ?? false));
      item = { open, node: element("li", "", {}, open) };
      this.items.set(row.key, item);
    }
    if (item.row !== row) item.open.replaceChildren(...cells(row));
    item.row = row;
    return item.node;
  }

  /** The focus goes to the first new row, since the button may vanish. */
  private showMore(): void {
    const first = this.limit;
    this.limit += 4 * ROWS_AT_A_TIME;
    this.draw();
    this.list.children[first]?.querySelector("button")?.focus();
  }
}
