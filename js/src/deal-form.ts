/** Choosing the rules and the deal, or going back to an earlier game. */
import { button, element } from "./dom";
import type { Command } from "./protocol";
import type { Session } from "./session";

const KINDS = {
  any: "Any deal",
  winnable: "Proved winnable",
  easy: "Winnable: easy",
  medium: "Winnable: medium",
  hard: "Winnable: hard",
};

export class DealForm {
  /** New deal keeps to the kind that was chosen last. */
  private kind = "any";

  constructor(private readonly session: Session) {}

  newDeal(): void {
    this.session.command({ do: "deal", rules: "", number: "", kind: this.kind });
  }

  /** `submit` sends a command, and closes the sheet unless the command is refused. */
  build(submit: (command: Command) => void): HTMLElement[] {
    const { presets, rules, earlierGames } = this.session.snapshot;
    const choices =
      rules.name in presets ? presets : { [rules.name]: "This board's own rules.", ...presets };
    const radios = Object.entries(choices).map(([name, summary]) => {
      const radio = element("input", "", { type: "radio", name: "rules", value: name });
      radio.checked = name === rules.name;
      return element(
        "label",
        "demon-preset",
        {},
        radio,
        element("b", "", {}, name),
        element("span", "", {}, summary),
      );
    });
    const kind = element("select", "demon-field");
    for (const [value, label] of Object.entries(KINDS)) {
      kind.add(new Option(label, value, false, value === this.kind));
    }
    const number = element("input", "demon-field", {
      inputmode: "numeric",
      placeholder: "at random",
      autocomplete: "off",
    });
    number.addEventListener("input", () => (kind.disabled = number.value.trim() !== ""));

    const form = element(
      "form",
      "",
      {},
      element("fieldset", "", { "aria-label": "Rules" }, ...radios),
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
      this.kind = kind.value;
      const chosen = String(new FormData(form).get("rules"));
      submit({ do: "deal", rules: chosen, number: number.value, kind: kind.value });
    });

    const earlier = earlierGames.map((label, index) =>
      button(label, () => submit({ do: "return_to", index })),
    );
    if (!earlier.length) return [form];
    return [
      form,
      element("b", "", {}, "Go back to an earlier game"),
      element("div", "demon-row", {}, ...earlier),
    ];
  }
}
