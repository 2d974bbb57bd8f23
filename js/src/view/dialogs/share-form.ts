/** The result code to hand in, and a link to the same deal. */
import { button, element, setShown, setText } from "../dom";
import { CopyBox } from "./copy-box";
import { NameField } from "./name-field";
import { playAddress } from "../../transport/addresses";
import type { Shared } from "../../transport/protocol";
import type { Controller } from "../../input/controller";

const CODE = "A result code holds your name and your moves. Your teacher can replay it.";
const LINK = "A link gives someone else the same deal and rules, without your moves.";
const NO_DEAL = "This game began from a position, so there is no link to it.";
const NO_PAGE = "A link needs the game to be published, on Binder or as a site.";

export function shareForm(controller: Controller, say: (words: string) => void): HTMLElement[] {
  const name = new NameField(controller);
  const code = new CopyBox("Result code", say);
  const link = new CopyBox("Link to this deal", say);
  const aboutLink = element("p", "", {}, LINK);
  const addressOf = ({ binderLink, query }: Shared) => {
    const page = playAddress(aboutLink);
    return binderLink ?? (page && query ? `${page}?${query}` : "");
  };

  const choices = element("fieldset", "", { "aria-label": "Which game" });
  const leftWords = element("span");
  const correct = button("It is mine: I only corrected my name", () =>
    controller.command({ do: "correct_name" }, () => refresh()),
  );
  const left = element("p", "", { hidden: "" }, leftWords, " ", correct);
  const chosen = () => choices.querySelector<HTMLInputElement>(":checked")?.value ?? "";

  const show = (shared: Shared) => {
    const { results, leftBy } = shared;
    const kept = results.find((result) => result.code === chosen()) ?? results[0];
    const rows = results.map((result) => {
      const radio = element("input", "", { type: "radio", name: "result", value: result.code });
      radio.checked = result === kept;
      return element("label", "demon-choice", {}, radio, result.label);
    });
    choices.replaceChildren(...rows);
    code.show(chosen());
    setText(leftWords, `The last game was ${leftBy}'s, and is kept for them. This one is yours.`);
    setShown(left, leftBy != null);
    setShown(copyLink, Boolean(addressOf(shared)));
    if (!addressOf(shared)) setText(aboutLink, shared.query == null ? NO_DEAL : NO_PAGE);
  };
  const refresh = () => name.send(show);
  const copyCode = () =>
    name.send((shared) => {
      show(shared);
      void code.copy(chosen(), "Paste it into the form or the chat.");
    });
  const copyLink = button("Copy link", () =>
    name.send((shared) => void link.copy(addressOf(shared), "Paste it into a message.")),
  );
  choices.addEventListener("change", () => code.show(chosen()));
  // Half a name would be another pupil's, so the code waits for the whole of it.
  name.input.addEventListener("input", () => code.show(""));
  name.input.addEventListener("change", refresh);
  refresh();

  const row = (...parts: HTMLElement[]) => element("div", "demon-row", {}, ...parts);
  return [
    element("p", "", {}, CODE),
    row(name.node, button("Copy result code", copyCode, "demon-primary")),
    choices,
    left,
    code.node,
    aboutLink,
    row(copyLink),
    link.node,
  ];
}
