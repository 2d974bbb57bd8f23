/** The parts of a pile that outlast its cards: its outline, caption and spoken name. */
import { suitSymbol } from "./cards";
import { element, setAttribute, setShown, setText, setVariable } from "./dom";
import { icon } from "./icons";
import { FOUNDATIONS, isColumn, isFoundation } from "../piles";
import type { Pile, Snapshot, Table } from "../transport/protocol";
import { pileName, pileSize } from "./spoken-names";

export class PileView {
  readonly node: HTMLElement;
  readonly cards = element("div", "demon-cards");
  /** Where a grace goes under the head; shown only while one can. */
  readonly underSlot = element("div", "demon-under", { role: "button", tabindex: "-1" }, "under");
  private readonly outline = element("div", "demon-outline", { "aria-hidden": "true" });
  private readonly count = element("span", "demon-count");
  private readonly base = element("span", "demon-base");
  private readonly redeal = element("span", "demon-redeal", {}, icon("redeal"), "Redeal");

  constructor(readonly pile: Pile) {
    const role = pile === "hand" ? "button" : "group";
    const title = isFoundation(pile) ? "" : pile.replace("-", " ");
    const caption = element("div", "demon-caption", { "aria-hidden": "true" });
    // Over small cards, "Column 1" shortens to "Col 1".
    const words = isColumn(pile)
      ? ["Col", element("span", "demon-wide", {}, "umn"), title.slice(-2)]
      : [title];
    caption.append(element("span", "demon-pile-title", {}, ...words), this.count);
    this.node = element("div", "demon-pile", { "data-pile": pile, role, tabindex: "-1" });
    if (role === "group") this.node.setAttribute("aria-roledescription", "pile");
    this.node.style.gridArea = pile;
    this.node.append(caption, this.outline, this.cards);
    if (isFoundation(pile)) this.outline.append(this.base, suitSymbol(pile.slice(-1)));
    if (pile === "hand") this.outline.append(this.redeal);
    if (isColumn(pile)) {
      this.underSlot.setAttribute("aria-label", `Under the head of ${title}`);
      this.underSlot.hidden = true;
      this.node.prepend(this.underSlot);
    }
  }

  update(table: Table, { base, legal }: Snapshot): void {
    const rank = base === "T" ? "10" : base;
    const size = pileSize(table, this.pile);
    const canRedeal = legal.some((move) => move.text === "redeal");
    const label = this.pile === FOUNDATIONS[0] ? `Foundations: up in suit from ${rank}` : "";
    // A column's cards can be counted by eye, and a count would run into its number.
    setText(this.count, isFoundation(this.pile) ? label : isColumn(this.pile) ? "" : String(size));
    setText(this.base, rank);
    setShown(this.redeal, canRedeal);
    this.node.classList.toggle("demon-empty", size === 0);
    if (isColumn(this.pile)) setVariable(this.node, "--covered", Math.max(1, size - 1));
    setAttribute(this.node, "aria-label", pileName(table, this.pile, base, canRedeal));
    setAttribute(this.node, "data-thickness", String(Math.min(3, Math.floor(size / 4))));
  }
}
