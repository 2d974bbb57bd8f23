/** The fair review's faults and turns of luck, with a way to try again at each fault. */
import type { Controller } from "../../input/controller";
import { kindOf } from "../../plot/outlook-chart";
import type { Mark } from "../../transport/protocol";
import { button, element, setEnabled, setText, setWords } from "../dom";
import type { Tab } from "./tabs";

const ABOUT =
  "A review judges each of your moves on the cards that you could see then, " +
  "and tells mistakes from bad luck.";

export class ReviewTab implements Tab {
  readonly title = "Review";
  private readonly summary = element("p");
  private readonly list = element("ol");
  private readonly start = button("Review my play", () =>
    this.controller.command({ do: "annotate" }),
  );
  readonly node = element("div", "demon-review", { tabindex: "0" });
  private drawn = "";

  constructor(private readonly controller: Controller) {
    this.node.append(this.list, this.summary, this.start);
  }

  update(): void {
    const { fairReview, moveCount } = this.controller.snapshot;
    setText(this.summary, fairReview?.summary ?? ABOUT);
    setEnabled(this.start, moveCount > 0);
    const marks = fairReview?.marks ?? [];
    if (JSON.stringify(marks) === this.drawn) return;
    this.drawn = JSON.stringify(marks);
    this.list.replaceChildren(...marks.map((mark) => this.row(mark)));
  }

  private row(mark: Mark): HTMLElement {
    const { controller } = this;
    const words = element("div");
    setWords(words, mark.words);
    const heading = element("b", "", {}, `Move ${mark.moveNumber}: ${mark.kind}`);
    const row = element("li", "", { "data-mark": kindOf(mark) }, heading, words);
    if (kindOf(mark) === "fault" && controller.snapshot.allowUndo) {
      const move_number = mark.moveNumber;
      const offer = (label: string, action: "try_again" | "show_me") => {
        const node = button(label, () => controller.command({ do: action, move_number }));
        node.setAttribute("aria-label", `${label} at move ${move_number}`);
        return node;
      };
      row.append(offer("Try again", "try_again"), offer("Show me", "show_me"));
    }
    return row;
  }
}
