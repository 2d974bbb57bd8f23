/** Choosing the rules: a preset, and then any switch. Python says what the choice comes to. */
import type { Channel } from "../../transport/channel";
import type { RulesForm as Described } from "../../transport/protocol";
import { element, setText } from "../dom";

export class RulesForm {
  readonly nodes: HTMLElement[];
  /** The rules that are chosen, as text. They may not go together. */
  chosen: string;
  private readonly radios: HTMLInputElement[] = [];
  private readonly fields = new Map<string, HTMLSelectElement>();
  private readonly switches = element("div", "demon-switches");
  private readonly name = element("b", "", { role: "status" });
  private readonly sentences = element("ul");

  constructor(private readonly channel: Pick<Channel, "ask" | "snapshot">) {
    const { presets, rules } = channel.snapshot;
    const rows = Object.entries(presets).map(([name, summary]) => {
      const radio = element("input", "", { type: "radio", name: "rules", value: name });
      radio.checked = name === rules.name;
      radio.addEventListener("change", () => void this.choose(name));
      this.radios.push(radio);
      const words = [element("b", "", {}, name), element("span", "", {}, summary)];
      return element("label", "demon-preset", {}, radio, ...words);
    });
    const details = element("details", "", {}, element("summary", "", {}, "Change any rule"));
    details.append(this.switches, this.name, this.sentences);
    details.open = !(rules.name in presets);
    let wasOpen = details.open;
    details.addEventListener("toggle", () => {
      // On a laptop the presets would leave no room for the switches and their sentences.
      const dialog = details.open && !wasOpen && details.closest(".demon-dialog");
      wasOpen = details.open;
      if (!dialog) return;
      dialog.scrollTop += details.getBoundingClientRect().top - dialog.getBoundingClientRect().top;
    });
    this.nodes = [element("fieldset", "", { "aria-label": "Rules" }, ...rows), details];
    this.switches.addEventListener("change", () => {
      const settings = [...this.fields].map(([name, { value }]) => `${name}=${value}`);
      void this.choose(["british", ...settings].join());
    });
    void this.choose((this.chosen = rules.name));
  }

  private async choose(text: string): Promise<void> {
    this.chosen = text;
    const { rules, refusal } = await this.channel.ask({ do: "describe_rules", rules: text });
    if (text !== this.chosen) return;
    setText(this.name, rules ? `Rules: ${rules.name}` : (refusal ?? ""));
    const sentences = rules?.sentences ?? [];
    this.sentences.replaceChildren(...sentences.map((words) => element("li", "", {}, words)));
    for (const radio of this.radios) radio.checked = radio.value === rules?.name;
    for (const field of rules?.switches ?? []) this.show(field);
  }

  private show({ name, label, value, choices }: Described["switches"][number]): void {
    let field = this.fields.get(name);
    if (!field) {
      this.fields.set(name, (field = element("select", "demon-field")));
      this.switches.append(element("label", "", {}, label, field));
    }
    field.replaceChildren(...choices.map((each) => new Option(each, each, false, each === value)));
  }
}
