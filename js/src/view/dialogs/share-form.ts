/** The result code to hand in, and a link to the same deal. */
import { button, element, setShown, setText } from "../dom";
import { CopyBox } from "./copy-box";
import { NameField } from "./name-field";
import { playAddress } from "../../transport/addresses";
import type { Shared } from "../../transport/protocol";
import type { Controller } from "../../input/controller";

const CODE = "A result code holds your name and your moves so far. Your teacher can replay it.";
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

  const copyCode = () =>
    name.send((shared) => void code.copy(shared.code, "Paste it into the form or the chat."));
  const copyLink = button("Copy link", () =>
    name.send((shared) => void link.copy(addressOf(shared), "Paste it into a message.")),
  );
  const refresh = () =>
    name.send((shared) => {
      code.show(shared.code);
      setShown(copyLink, Boolean(addressOf(shared)));
      if (!addressOf(shared)) setText(aboutLink, shared.query == null ? NO_DEAL : NO_PAGE);
    });
  name.input.addEventListener("input", refresh);
  refresh();

  const row = (...parts: HTMLElement[]) => element("div", "demon-row", {}, ...parts);
  return [
    element("p", "", {}, CODE),
    row(name.node, button("Copy result code", copyCode, "demon-primary")),
    code.node,
    aboutLink,
    row(copyLink),
    link.node,
  ];
}
