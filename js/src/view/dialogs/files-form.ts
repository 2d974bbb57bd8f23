/** Downloading the game, loading one, and the line of code that rebuilds it. */
import { button, element } from "../dom";
import { CopyBox } from "./copy-box";
import { NameField } from "./name-field";
import type { Command, Exported } from "../../transport/protocol";
import type { Controller } from "../../input/controller";

/** Python refuses larger files too, but a huge message would break the link to the kernel first. */
const MAX_FILE_BYTES = 5_000_000;

function download({ name, text }: Exported): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function filesForm(
  controller: Controller,
  submit: (command: Command) => void,
  say: (words: string) => void,
): HTMLElement[] {
  // A saved game holds the hidden cards, so it comes to the page only when it is asked for.
  const withExport = (use: (exported: Exported) => void) => () => {
    name.send();
    controller.command({ do: "export" }, ({ exported }) => exported && use(exported));
  };

  const code = new CopyBox("Code that rebuilds this game", say);
  const name = new NameField(controller);

  const picker = element("input", "", {
    type: "file",
    accept: ".json,application/json",
    hidden: "",
  });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) say(`${file.name} is over 5 MB, too large to be a saved game.`);
    else {
      // Unlike file.text(), this heeds a UTF-16 byte-order mark.
      const reader = new FileReader();
      reader.onload = () => submit({ do: "load", text: reader.result as string });
      reader.onerror = () => say(`${file.name} could not be read.`);
      reader.readAsText(file);
    }
    picker.value = "";
  });

  const row = element(
    "div",
    "demon-row",
    {},
    name.node,
    button("Download this game", withExport(download), "demon-primary"),
  );
  const copy = withExport((exported) => void code.copy(exported.code, "Paste it into a cell."));
  if (controller.snapshot.inNotebook) row.append(button("Copy as code", copy));
  if (controller.snapshot.allowUndo)
    row.append(
      button("Load a game…", () => picker.click()),
      picker,
    );
  return [
    element("p", "", {}, "A saved game holds the deal, the rules and every move."),
    row,
    code.node,
  ];
}
