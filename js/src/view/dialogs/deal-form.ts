/** Choosing the rules and the deal. */
import { element } from "../dom";
import { RulesForm } from "./rules-form";
import type { Command, DealKind } from "../../transport/protocol";
import type { Controller } from "../../input/controller";

const KINDS: Record<DealKind, string> = {
  any: "Any deal",
  winnable: "Proved winnable",
  easy: "Winnable: easy",
  medium: "Winnable: medium",
  hard: "Winnable: hard",
};

export class DealForm {
  /** New deal keeps to the kind that was chosen last. */
  private kind: DealKind = "any";

  constructor(private readonly controller: Controller) {}

  newDeal(): void {
    this.controller.command({ do: "deal", rules: "", number: "", kind: this.kind });
  }

  /** `submit` sends a command, and closes the dialog unless the command is refused. */
  build(submit: (command: Command) => void): HTMLElement[] {
    const { deal } = this.controller.snapshot;
    const rules = new RulesForm(this.controller.channel);
    const kind = element("select", "demon-field");
    for (const [value, label] of Object.entries(KINDS)) {
      kind.add(new Option(label, value));
    }
    const number = element("input", "demon-field", {
      inputmode: "numeric",
      value: deal,
      placeholder: "at random",
      autocomplete: "off",
    });
    // A number and a kind cannot both be had, so choosing one lets go of the other.
    const byNumber = new Option("That number", this.kind);
    kind.prepend(byNumber);
    const followNumber = () => {
      byNumber.hidden = number.value.trim() === "";
      kind.selectedIndex = byNumber.hidden ? 1 + Object.keys(KINDS).indexOf(this.kind) : 0;
    };
    number.addEventListener("input", followNumber);
    kind.addEventListener("change", () => {
      if (byNumber.selected) return;
      number.value = "";
      byNumber.hidden = true;
    });
    followNumber();

    const form = element(
      "form",
      "",
      {},
      ...rules.nodes,
      element(
        "div",
        "demon-row",
        {},
        element("label", "", {}, "Deal number", number),
        element("label", "", {}, "Kind of deal", kind),
        element("button", "demon-button demon-primary", { type: "submit" }, "Deal"),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.kind = kind.value as DealKind;
      submit({ do: "deal", rules: rules.chosen, number: number.value, kind: this.kind });
    });

    return [form];
  }
}
