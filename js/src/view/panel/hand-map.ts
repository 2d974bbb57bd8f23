/** The map of the hand: the cards that have been seen, in their threes, and which are in reach. */
import type { Controller } from "../../input/controller";
import type { Card, Threes } from "../../transport/protocol";
import { element, focusWithin, setAttribute, setChildren, setShown, setWords } from "../dom";
import { cardName, cardSymbol } from "../spoken-names";
import type { Tab } from "./tabs";

const REACHES = {
  top: "on top of the waste",
  "this-pass": "within reach",
  "next-pass": "within reach after a redeal",
  gained: "would come within reach",
  none: "out of reach",
};
type Reach = keyof typeof REACHES;

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function inReach({ thisPass, nextPass }: Threes): Card[] {
  return [...thisPass, ...nextPass];
}

export class HandMap implements Tab {
  readonly title = "Hand";
  private readonly threes = element("div", "demon-threes");
  private readonly words = element("p");
  private readonly legend = element("p", "demon-map-key", { "aria-hidden": "true" });
  readonly node = element("div", "demon-map", {}, this.threes, this.legend, this.words);
  /** The elements last for the board, since each new one makes the browser restyle the page. */
  private readonly places: HTMLElement[] = [];
  private readonly groups: HTMLElement[] = [];

  constructor(private readonly controller: Controller) {
    const key = (reach: Reach, words: string) =>
      element("span", "", { "data-reach": reach }, words);
    this.legend.append(
      key("top", "On top"),
      key("this-pass", "This pass"),
      key("next-pass", "Next pass"),
    );
    this.threes.addEventListener("click", ({ target }) => {
      const { seen, reach } = (target as Element).closest("button")?.dataset ?? {};
      if (seen && reach !== "gained") controller.command({ do: "draw_to", card: seen });
    });
    this.threes.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const stops = this.stops();
      const at = stops.findIndex((place) => place === focusWithin(this.threes));
      stops.at((at + step) % stops.length)?.focus();
    });
  }

  update(): void {
    const { snapshot, picked } = this.controller;
    if (!snapshot.handMap) return;
    const { now, ifPlayed } = snapshot.handMap;
    const held = picked === snapshot.table.faceUp.waste.at(-1) ? picked : null;
    const shown = (held && ifPlayed) || now;
    const gained = inReach(shown).filter((card) => !inReach(now).includes(card));
    let index = 0;
    const groups = shown.groups.map((cards, at) => {
      const group = (this.groups[at] ??= element("div"));
      setChildren(
        group,
        cards.map((card) => this.place(index++, card, shown, gained)),
      );
      return group;
    });
    setChildren(this.threes, groups);
    setShown(this.threes, shown.groups.flat().some(Boolean));
    // One card is a tab stop, and the arrows go to the others.
    const first = focusWithin(this.threes) ?? this.stops()[0];
    for (const place of this.places) setAttribute(place, "tabindex", place === first ? "0" : "-1");
    setShown(this.legend, inReach(shown).length > 0);
    setWords(this.words, held ? preview(held, gained) : guidance(now));
  }

  private stops(): HTMLElement[] {
    return [...this.threes.querySelectorAll<HTMLElement>('button:not([data-reach="none"])')];
  }

  private place(index: number, card: Card | null, threes: Threes, gained: Card[]): HTMLElement {
    const place = (this.places[index] ??= element("button", "", { type: "button" }));
    let reach: Reach = "none";
    if (card && gained.includes(card)) reach = "gained";
    else if (index === threes.turned - 1) reach = "top";
    else if (card && threes.thisPass.includes(card)) reach = "this-pass";
    else if (card && threes.nextPass.includes(card)) reach = "next-pass";
    setWords(place, card ? cardSymbol(card) : "");
    setAttribute(place, "data-seen", card ?? "");
    setAttribute(place, "data-reach", reach);
    setAttribute(place, "aria-label", card ? `${cardName(card)}, ${REACHES[reach]}` : "not seen");
    return place;
  }
}

function guidance(threes: Threes): string {
  if (!threes.groups.length) return "The hand and the waste are empty.";
  if (!threes.groups.flat().some(Boolean))
    return "As you go through the hand, the cards that you have seen are set out here.";
  return "Click a marked card to draw to it. Hold the waste's card to look ahead.";
}

function preview(held: Card, gained: Card[]): string {
  const cards = gained.length ? gained.map(cardSymbol).join(", ") : "no card that you have seen";
  return `Playing ${cardSymbol(held)} brings ${cards} within reach.`;
}
