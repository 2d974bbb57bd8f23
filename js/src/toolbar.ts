/** The row of buttons, and the menu that holds the rarer ones. */
import { button, element, focusWithin, setEnabled, setShown } from "./dom";
import { type IconName, icon } from "./icons";
import type { Command } from "./protocol";
import type { Session } from "./session";
import type { SheetName } from "./sheets";

const FOUR_COLOUR_KEY = "demon-widget:four-colour";

interface Actions {
  newDeal(): void;
  open(sheet: SheetName): void;
}

function tool(name: IconName, label: string, press: () => void, tip = label): HTMLElement {
  const node = button([icon(name), element("span", "", {}, label)], press, `demon-tool-${name}`);
  node.setAttribute("aria-label", label);
  node.title = tip;
  return node;
}

/** Reads the choice of pack, or with an argument records it. */
function rememberedFourColour(choice?: boolean): boolean {
  try {
    if (choice !== undefined) localStorage.setItem(FOUR_COLOUR_KEY, String(choice));
    return localStorage.getItem(FOUR_COLOUR_KEY) === "true";
  } catch {
    return choice ?? false; // A sandboxed output frame has no storage.
  }
}

export class Toolbar {
  readonly node = element("div", "demon-toolbar");
  private readonly menu = element("div", "demon-menu", { hidden: "" });
  private readonly tools;
  private readonly items;

  constructor(
    private readonly session: Session,
    private readonly board: HTMLElement,
    actions: Actions,
  ) {
    const sends = (command: Command) => () => session.command(command);
    this.tools = {
      deal: tool("deal", "New deal", actions.newDeal),
      restart: tool(
        "restart",
        "Restart",
        sends({ do: "restart" }),
        "Back to the start of this deal",
      ),
      undo: tool("undo", "Undo", sends({ do: "undo" }), "Undo (u)"),
      redo: tool("redo", "Redo", sends({ do: "redo" }), "Redo (r)"),
      gap: element("span", "demon-gap"),
      hint: tool("hint", "Hint", sends({ do: "hint" }), "Uses only the cards you have seen (h)"),
      solve: tool("solution", "Show solution", sends({ do: "solve" }), "Looks at the hidden cards"),
      more: tool("more", "More", () => this.showMenu(this.menu.hasAttribute("hidden"))),
    };
    this.items = {
      rank: button("Rank the moves", sends({ do: "rank" })),
      review: button("Where did I go wrong?", sends({ do: "review" })),
      choose: button("Choose a game…", () => actions.open("deal")),
      files: button("Save or load…", () => actions.open("files")),
      colours: button("Four-colour pack", () => this.toggleColours()),
      screen: button("Full screen", () => this.toggleFullScreen()),
      rules: button("Rules", () => actions.open("rules")),
      help: button("Help and keys", () => actions.open("help")),
    };
    this.menu.append(...Object.values(this.items));
    this.node.append(...Object.values(this.tools), this.menu);
    this.menu.addEventListener("click", () => this.closeMenu());
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !this.node.contains(relatedTarget)) this.showMenu(false);
    });
    setShown(this.items.screen, document.fullscreenEnabled);
    this.showMenu(false);
    this.showColours(rememberedFourColour());
  }

  update(): void {
    const { tools, items } = this;
    const { allowUndo, allowHints, moveCount, redoCount, status } = this.session.snapshot;
    for (const node of [tools.restart, tools.undo, tools.redo]) setShown(node, allowUndo);
    for (const node of [tools.hint, tools.solve, items.rank, items.review])
      setShown(node, allowHints);
    for (const node of [tools.restart, tools.undo, items.review]) setEnabled(node, moveCount > 0);
    for (const node of [tools.hint, tools.solve, items.rank]) setEnabled(node, status !== "won");
    setEnabled(tools.redo, redoCount > 0);
  }

  /** Closes the menu, and says whether it was open. */
  closeMenu(): boolean {
    if (this.menu.hidden) return false;
    if (focusWithin(this.menu)) this.tools.more.focus();
    this.showMenu(false);
    return true;
  }

  /** Moves through the open menu with the arrows, and says whether the key was used. */
  press(key: string): boolean {
    if (this.menu.hidden || (key !== "ArrowDown" && key !== "ArrowUp")) return false;
    const items = Object.values(this.items).filter((item) => !item.hidden);
    const at = items.findIndex((item) => item === focusWithin(this.menu));
    items.at(key === "ArrowDown" ? (at + 1) % items.length : Math.max(at, 0) - 1)?.focus();
    return true;
  }

  private showMenu(open: boolean): void {
    setShown(this.menu, open);
    this.tools.more.setAttribute("aria-expanded", String(open));
  }

  private toggleColours(): void {
    this.showColours(rememberedFourColour(!this.board.classList.contains("demon-four-colour")));
  }

  private showColours(four: boolean): void {
    this.board.classList.toggle("demon-four-colour", four);
    this.items.colours.setAttribute("aria-pressed", String(four));
  }

  private toggleFullScreen(): void {
    void (document.fullscreenElement ? document.exitFullscreen() : this.board.requestFullscreen());
  }
}
