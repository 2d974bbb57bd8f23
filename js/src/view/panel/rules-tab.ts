/** The rules in force, to read beside the cards. */
import type { Controller } from "../../input/controller";
import { element } from "../dom";
import type { Tab } from "./tabs";

export class RulesTab implements Tab {
  readonly title = "Rules";
  readonly node = element("ul", "demon-rules", { tabindex: "0" });

  constructor(private readonly controller: Controller) {}

  update(): void {
    const { sentences } = this.controller.snapshot.rules;
    if (this.node.textContent === sentences.join("")) return;
    this.node.replaceChildren(...sentences.map((words) => element("li", "", {}, words)));
  }
}
