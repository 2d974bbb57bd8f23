/** The sheets that open over the cards: choosing a game, files, rules and help. */
import type { DealForm } from "./deal-form";
import { button, element, focusWithin, setText } from "./dom";
import { filesForm } from "./files";
import { icon } from "./icons";
import { KEY_HELP } from "./keyboard";
import type { Command } from "./protocol";
import type { Session } from "./session";

const TITLES = {
  deal: "Choose a game",
  files: "Save or load",
  rules: "Rules",
  help: "Help and keys",
};

export type SheetName = keyof typeof TITLES;

const HOW_TO_PLAY =
  "Get all 52 cards to the foundations. Click a card and then where it should go, or drag it. " +
  "Double click a card to send it to its foundation. Click the hand to draw. " +
  "The rules are under More.";

export class Sheets {
  readonly node = element("div", "demon-shade", { hidden: "" });
  private readonly note = element("p", "demon-note", { role: "status" });
  private opener: HTMLElement | null = null;

  constructor(
    private readonly session: Session,
    private readonly dealForm: DealForm,
    private readonly board: HTMLElement,
    /** What a sheet covers, and so puts out of reach. */
    private readonly covered: HTMLElement[],
  ) {
    this.node.addEventListener("click", ({ target }) => target === this.node && this.close());
  }

  get isOpen(): boolean {
    return !this.node.hidden;
  }

  open(name: SheetName): void {
    if (!this.isOpen) this.opener = focusWithin(this.board);
    const title = name === "rules" ? `Rules: ${this.session.snapshot.rules.name}` : TITLES[name];
    const close = button(icon("close"), () => this.close(), "demon-quiet");
    close.setAttribute("aria-label", "Close");
    const sheet = element("div", "demon-sheet", {
      role: "dialog",
      "aria-label": title,
      tabindex: "0",
    });
    const heading = element("div", "demon-sheet-title", {}, element("b", "", {}, title), close);
    setText(this.note, "");
    sheet.append(heading, this.note, ...this.content(name));
    this.node.replaceChildren(sheet);
    this.setOpen(true);
    sheet.focus({ preventScroll: true });
  }

  /** Closes the sheet, and says whether one was open. */
  close(): boolean {
    if (!this.isOpen) return false;
    this.setOpen(false);
    (this.opener?.offsetParent ? this.opener : this.board).focus({ preventScroll: true });
    this.node.replaceChildren();
    return true;
  }

  private setOpen(open: boolean): void {
    this.node.hidden = !open;
    for (const node of this.covered) node.inert = open;
  }

  private content(name: SheetName): HTMLElement[] {
    const say = (words: string) => {
      setText(this.note, words);
      this.note.scrollIntoView({ block: "nearest" });
    };
    const submit = (command: Command) =>
      this.session.command(command, ({ refusal }) => (refusal ? say(refusal) : this.close()));
    switch (name) {
      case "deal":
        return this.dealForm.build(submit);
      case "files":
        return filesForm(this.session, submit, say);
      case "rules": {
        const { sentences } = this.session.snapshot.rules;
        return [element("ul", "", {}, ...sentences.map((words) => element("li", "", {}, words)))];
      }
      case "help": {
        const rows = KEY_HELP.flatMap(([keys, meaning]) => [
          element("dt", "", {}, ...keys.split(" ").map((key) => element("kbd", "", {}, key))),
          element("dd", "", {}, meaning),
        ]);
        return [element("p", "", {}, HOW_TO_PLAY), element("dl", "", {}, ...rows)];
      }
    }
  }
}
