/** A row of tabs and the page of the chosen one.  */
import { button, element, setAttribute, setChildren } from "../dom";

export interface Tab {
  readonly title: string;
  /** It fills the page, and scrolls. */
  readonly node: HTMLElement;
  update(): void;
}

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  readonly row = element("div", "demon-panel-tabs", { role: "tablist" });
  readonly page = element("div", "demon-tab-page", { role: "tabpanel" });
  private readonly buttons = new Map<Tab, HTMLElement>();
  private offered: Tab[] = [];
  chosen: Tab | undefined;

  constructor(private readonly onChoice: () => void) {
    this.row.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step || !this.chosen) return;
      event.preventDefault();
      this.choose(
        this.offered.at((this.offered.indexOf(this.chosen) + step) % this.offered.length),
      );
      this.buttons.get(this.chosen)?.focus();
    });
  }

  /** Sets which tabs there are, and opens the first. */
  offer(tabs: Tab[]): void {
    this.offered = tabs;
    this.buttons.clear();
    for (const tab of tabs) {
      const node = button(tab.title, () => this.choose(tab), "demon-quiet");
      node.setAttribute("role", "tab");
      this.buttons.set(tab, node);
    }
    this.row.replaceChildren(...this.buttons.values());
    this.choose(tabs[0]);
  }

  choose(tab: Tab | undefined): void {
    if (!tab) return;
    this.chosen = tab;
    for (const [each, node] of this.buttons) {
      setAttribute(node, "aria-selected", String(each === tab));
      node.tabIndex = each === tab ? 0 : -1;
    }
    setAttribute(this.page, "aria-label", tab.title);
    setChildren(this.page, [tab.node]);
    this.onChoice();
  }
}
