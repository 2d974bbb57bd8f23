/** What stands under the list of games and the record: progress, the folder, and what was left out. */
import { element, setShown, setText } from "../dom";
import { counted } from "../spoken-names";
import type { GameList } from "../../transport/protocol";

export class ListFooter {
  private readonly progress = element("p", "", {}, "Reading the games…");
  private readonly summary = element("summary");
  private readonly reasons = element("ul");
  private readonly unreadable = element("details", "", { hidden: "" }, this.summary, this.reasons);
  readonly node = element("div", "demon-list-footer", {}, this.unreadable, this.progress);

  update({ unreadable, next, total, note, record }: GameList): void {
    const reading = `Reading the games: ${next.toLocaleString("en")} of ${total.toLocaleString("en")}…`;
    setText(this.progress, record ? note : reading);
    setShown(this.unreadable, unreadable.length > 0);
    setText(this.summary, `${counted(unreadable.length, "file")} could not be read`);
    const fresh = unreadable.slice(this.reasons.childElementCount);
    this.reasons.append(...fresh.map((reason) => element("li", "", {}, reason)));
    // A few are named outright; a folder full of them must not push the games out of sight.
    if (fresh.length) this.unreadable.open = unreadable.length <= 3;
  }
}
