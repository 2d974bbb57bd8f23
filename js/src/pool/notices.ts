/** The list of what was left out, or needs the teacher's eye. */
import { button, element } from "../view/dom";
import type { Notice } from "./protocol";

export class Notices {
  readonly node = element("ul", "demon-pool-notices", { tabindex: "0", "aria-label": "To check" });
  private drawn = "";

  constructor(private readonly show: (player: number) => void) {}

  update(notices: Notice[]): void {
    const drawing = JSON.stringify(notices);
    if (drawing === this.drawn) return;
    this.drawn = drawing;
    this.node.replaceChildren(
      ...notices.map(({ text, player }) => {
        const show = player === null ? [] : [button("Show", () => this.show(player))];
        return element("li", "", {}, element("span", "", {}, text), ...show);
      }),
    );
  }
}
