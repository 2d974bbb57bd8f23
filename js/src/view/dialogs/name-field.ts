/** The player's name, which goes into a result code and names a download. */
import { element } from "../dom";
import type { Shared } from "../../transport/protocol";
import type { Controller } from "../../input/controller";

export function nameInput(value: string): HTMLInputElement {
  return element("input", "demon-field", { value, maxlength: "200", autocomplete: "off" });
}

export class NameField {
  readonly input: HTMLInputElement;
  readonly node: HTMLElement;

  constructor(private readonly controller: Controller) {
    this.input = nameInput(controller.snapshot.player);
    this.node = element("label", "", {}, "Your name", this.input);
  }

  send(use?: (shared: Shared) => void): void {
    const command = { do: "share", player: this.input.value } as const;
    this.controller.command(command, ({ shared }) => shared && use?.(shared));
  }
}
