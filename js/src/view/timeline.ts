/** The timeline: a slider that goes to any move of the game, back or forward. */
import type { Seeker } from "../input/seeker";
import type { Snapshot } from "../transport/protocol";
import { element, setAttribute, setShown, setText } from "./dom";

export class Timeline {
  private readonly slider = element("input", "", {
    type: "range",
    min: "0",
    "aria-label": "Timeline",
    title: "Timeline: go back to any move",
  });
  private readonly place = element("span", "", { "aria-hidden": "true" });
  readonly node = element("div", "demon-timeline", {}, this.slider, this.place);

  constructor(private readonly seeker: Seeker) {
    this.slider.addEventListener("input", () => seeker.goTo(this.slider.valueAsNumber));
  }

  update({ moveCount, allowUndo }: Snapshot): void {
    const { place, end } = this.seeker;
    setShown(this.node, allowUndo);
    setAttribute(this.slider, "max", String(end));
    setAttribute(this.slider, "aria-valuetext", `${moveCount} of ${end} moves played`);
    setText(this.place, `${moveCount} / ${end}`);
    this.slider.value = String(place);
  }
}
