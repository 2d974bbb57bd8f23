/** The modal dialogs that open over the cards: choosing a game, the record, files, rules and help. */
import type { DealForm } from "./deal-form";
import { button, element, focusWithin, forPointer, setText } from "../dom";
import { EarlierGames } from "./earlier-games";
import { filesForm } from "./files-form";
import { readGames } from "./game-list";
import { icon } from "../icons";
import { KEY_HELP, NOTEBOOK_KEY_HELP } from "../../input/keyboard";
import { ListFooter } from "./list-footer";
import { shareForm } from "./share-form";
import { RecordSheet } from "./record";
import type { Command } from "../../transport/protocol";
import type { Controller } from "../../input/controller";

const TITLES = {
  deal: "Choose a game",
  earlier: "Earlier games",
  record: "Your record",
  share: "Share",
  files: "Save or load",
  rules: "Rules",
  help: "Help and keys",
};

export type DialogName = keyof typeof TITLES;

/** These are pages of one dialog. */
const TABS: DialogName[] = ["deal", "earlier", "record"];

const HOW_TO_PLAY =
  "Get all 52 cards to the foundations. Click a card and then where it should go, or drag it. " +
  "Double click a card to send it where it can go. Click the hand to draw. " +
  "The rules are under More.";

export class Dialogs {
  readonly node = element("div", "demon-backdrop", { hidden: "" });
  private readonly note = element("p", "demon-note", { role: "status" });
  private opener: HTMLElement | null = null;
  private reading = new AbortController();

  constructor(
    private readonly controller: Controller,
    private readonly dealForm: DealForm,
    private readonly board: HTMLElement,
    /** What a dialog covers, and so puts out of reach. */
    private readonly covered: HTMLElement[],
  ) {
    this.node.addEventListener("click", ({ target }) => target === this.node && this.close());
  }

  get isOpen(): boolean {
    return !this.node.hidden;
  }

  open(name: DialogName): void {
    if (!this.isOpen) this.opener = focusWithin(this.board);
    const title = name === "rules" ? `Rules: ${this.controller.snapshot.rules.name}` : TITLES[name];
    const close = button(icon("close"), () => this.close(), "demon-quiet");
    close.setAttribute("aria-label", "Close");
    const dialog = element("div", "demon-dialog", {
      role: "dialog",
      "aria-label": title,
      tabindex: "0",
      "data-dialog": name,
    });
    const label = TABS.includes(name) ? this.tabs(name) : element("b", "", {}, title);
    const heading = element("div", "demon-dialog-title", {}, label, close);
    this.reading.abort();
    this.reading = new AbortController();
    setText(this.note, "");
    dialog.append(heading, this.note, ...this.content(name));
    this.node.replaceChildren(dialog);
    this.setOpen(true);
    dialog.focus({ preventScroll: true });
  }

  /** Closes the dialog, and says whether one was open. */
  close(): boolean {
    if (!this.isOpen) return false;
    this.reading.abort();
    this.setOpen(false);
    (this.opener?.offsetParent ? this.opener : this.board).focus({ preventScroll: true });
    this.node.replaceChildren();
    return true;
  }

  private setOpen(open: boolean): void {
    this.node.hidden = !open;
    for (const node of this.covered) node.inert = open;
  }

  private tabs(current: DialogName): HTMLElement {
    const tabs = TABS.map((name) => {
      const tab = button(TITLES[name], () => this.open(name), "demon-quiet");
      tab.setAttribute("aria-current", String(name === current));
      return tab;
    });
    return element("div", "demon-tabs", {}, ...tabs);
  }

  private withGames(view: EarlierGames | RecordSheet): HTMLElement[] {
    const footer = new ListFooter();
    void readGames(this.controller.channel, this.reading.signal, (list) => {
      view.update(list);
      footer.update(list);
    });
    return [...view.nodes, footer.node];
  }

  private content(name: DialogName): HTMLElement[] {
    const say = (words: string) => {
      setText(this.note, words);
      this.note.scrollIntoView({ block: "nearest" });
    };
    const submit = (command: Command) =>
      this.controller.command(command, ({ refusal }) => (refusal ? say(refusal) : this.close()));
    switch (name) {
      case "deal":
        return this.dealForm.build(submit);
      case "earlier":
        return this.withGames(new EarlierGames(submit));
      case "record":
        return this.withGames(new RecordSheet());
      case "share":
        return shareForm(this.controller, say);
      case "files":
        return filesForm(this.controller, submit, say);
      case "rules": {
        const { sentences } = this.controller.snapshot.rules;
        return [element("ul", "", {}, ...sentences.map((words) => element("li", "", {}, words)))];
      }
      case "help": {
        const more = this.controller.snapshot.inNotebook ? NOTEBOOK_KEY_HELP : [];
        const rows = [...KEY_HELP, ...more].flatMap(([keys, meaning]) => [
          element(
            "dt",
            "",
            {},
            ...keys.split(" ").flatMap((key) => [element("kbd", "", {}, key), " "]),
          ),
          element("dd", "", {}, meaning),
        ]);
        return [element("p", "", {}, forPointer(HOW_TO_PLAY)), element("dl", "", {}, ...rows)];
      }
    }
  }
}
