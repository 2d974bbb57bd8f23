/** The row of buttons around the timeline, and the menu that holds the rarer ones. */
import { button, element, focusWithin, setAttribute, setEnabled, setShown } from "./dom";
import { type IconName, icon } from "./icons";
import type { Command } from "../transport/protocol";
import type { Controller } from "../input/controller";
import type { DialogName } from "./dialogs/dialogs";
import type { Panel } from "./panel/panel";
import type { Timeline } from "./timeline";
import { prefer, preferred } from "./preferences";
import { repeatable } from "../input/double-click";

interface Parts {
  timeline: Timeline;
  panel: Panel;
  newDeal(): void;
  open(dialog: DialogName): void;
}

/** The words of a label that a narrow board leaves out. */
const SPARE_WORDS = /(^Show | deal$)/;

function tool(name: IconName, label: string, press: () => void, tip = label): HTMLElement {
  const words = label
    .split(SPARE_WORDS)
    .map((part, index) => (index % 2 ? element("span", "demon-wide", {}, part) : part));
  const node = button([icon(name), element("span", "", {}, ...words)], press, `demon-tool-${name}`);
  node.setAttribute("aria-label", label);
  node.title = tip;
  return node;
}

export class Toolbar {
  readonly node = element("div", "demon-toolbar");
  private readonly menu = element("div", "demon-menu", { hidden: "" });
  private readonly tools;
  private readonly items;

  constructor(
    private readonly controller: Controller,
    private readonly board: HTMLElement,
    { timeline, panel, ...actions }: Parts,
  ) {
    const sends = (command: Command) => () => controller.command(command);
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
      timeline: timeline.node,
      hint: tool("hint", "Hint", sends({ do: "hint" }), "Uses only the cards you have seen (h)"),
      solve: tool(
        "solution",
        "Show solution",
        () => controller.peek({ do: "solve" }),
        "Looks at the hidden cards",
      ),
      share: tool("share", "Share", () => actions.open("share"), "A result code, or a link"),
      panel: tool("panel", "Panel", () => panel.toggle(), "Show or hide the plot and the moves"),
      more: tool("more", "More", () => this.showMenu(this.menu.hasAttribute("hidden"))),
    };
    this.items = {
      rank: button("Rank the moves", sends({ do: "rank" })),
      annotate: button("Review my play", sends({ do: "annotate" })),
      review: button("Where did I go wrong?", () => controller.peek({ do: "review" })),
      choose: button("Choose a game…", () => actions.open("deal")),
      earlier: button("Earlier games…", () => actions.open("earlier")),
      share: button("Share…", () => actions.open("share")),
      files: button("Save or load…", () => actions.open("files")),
      map: button(["Map of the hand", icon("tick")], () => this.toggleMap(panel)),
      colours: button(["Four-colour pack", icon("tick")], () => this.toggleColours()),
      screen: button("Full screen", () => this.toggleFullScreen()),
      tour: button("How to play", () => this.startTour()),
      rules: button("Rules", () => actions.open("rules")),
      help: button("Help and keys", () => actions.open("help")),
    };
    this.menu.append(...Object.values(this.items));
    this.node.append(...Object.values(this.tools), this.menu);
    // The menu closes before its item acts, so that a dialog gives the focus back to More.
    const close = () => this.closeMenu() && this.tools.more.focus({ preventScroll: true });
    this.menu.addEventListener("click", close, true);
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      // Safari gives the focus to the board itself when an item is pressed.
      if (!(relatedTarget instanceof Node) || relatedTarget === board) return;
      if (!this.belongsToMenu(relatedTarget)) this.showMenu(false);
    });
    [this.tools.undo, this.tools.redo, this.tools.hint].forEach(repeatable);
    panel.onShown = (shown) => setAttribute(this.tools.panel, "aria-expanded", String(shown));
    panel.onShown(false);
    setShown(this.items.screen, document.fullscreenEnabled);
    setShown(this.items.map, Boolean(controller.snapshot.handMap));
    this.items.map.setAttribute("aria-pressed", String(!preferred("map-off")));
    this.showMenu(false);
    this.showColours(preferred("four-colour"));
  }

  update(): void {
    const { tools, items } = this;
    const { allowUndo, allowHints, moveCount, redoCount, status } = this.controller.snapshot;
    for (const node of [tools.restart, tools.undo, tools.redo]) setShown(node, allowUndo);
    for (const node of [tools.hint, tools.solve, items.rank, items.annotate, items.review])
      setShown(node, allowHints);
    for (const node of [tools.restart, tools.undo, items.annotate, items.review])
      setEnabled(node, moveCount > 0);
    for (const node of [tools.hint, tools.solve, items.rank]) setEnabled(node, status !== "won");
    setEnabled(tools.redo, redoCount > 0);
  }

  /** Closes the menu, and says whether it was open. */
  closeMenu(): boolean {
    if (this.menu.hidden) return false;
    if (focusWithin(this.menu)) this.tools.more.focus({ preventScroll: true });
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
    if (!open) return document.removeEventListener("pointerdown", this.closeIfOutside, true);
    document.addEventListener("pointerdown", this.closeIfOutside, true);
    this.controller.autoplay.stop();
  }

  private belongsToMenu(target: EventTarget | undefined): boolean {
    return (
      target instanceof Node && (this.menu.contains(target) || this.tools.more.contains(target))
    );
  }

  private closeIfOutside = (event: Event): void => {
    if (!this.belongsToMenu(event.composedPath()[0])) this.closeMenu();
  };

  private startTour(): void {
    const { advice, line } = this.controller.snapshot;
    for (const shown of [advice, line]) if (shown) this.controller.command({ do: "dismiss" });
    this.controller.tour.goTo(0);
  }

  private toggleMap(panel: Panel): void {
    const on = this.items.map.getAttribute("aria-pressed") !== "true";
    prefer("map-off", !on);
    this.items.map.setAttribute("aria-pressed", String(on));
    panel.offerTabs(on);
  }

  private toggleColours(): void {
    const four = !this.board.classList.contains("demon-four-colour");
    prefer("four-colour", four);
    this.showColours(four);
  }

  private showColours(four: boolean): void {
    this.board.classList.toggle("demon-four-colour", four);
    this.items.colours.setAttribute("aria-pressed", String(four));
  }

  private toggleFullScreen(): void {
    void (document.fullscreenElement ? document.exitFullscreen() : this.board.requestFullscreen());
  }
}
