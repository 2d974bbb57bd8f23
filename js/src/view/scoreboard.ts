/** The scoreboard: the game's name, and its score, moves, pass, grace and money. */
import { button, element, setShown, setText } from "./dom";
import { icon } from "./icons";
import type { Snapshot } from "../transport/protocol";

function dollars(amount: number): string {
  return `${amount < 0 ? "−" : "+"}$${Math.abs(amount)}`;
}

const FIGURES: Record<string, (snapshot: Snapshot) => string | null> = {
  Score: ({ score }) => `${score}/52`,
  Moves: ({ moveCount }) => String(moveCount),
  Pass: ({ passNumber, passLimit }) => `${passNumber}${passLimit ? ` of ${passLimit}` : ""}`,
  Grace: ({ graceLeft }) => (graceLeft == null ? null : graceLeft ? "left" : "used"),
  Money: ({ money }) => (money == null ? null : dollars(money)),
};

export class Scoreboard {
  readonly node = element("div", "demon-scoreboard");
  private readonly name = element("span");
  private readonly figures = Object.entries(FIGURES).map(([label, read]) => {
    const value = element("b");
    const node = element("span", "", { "data-figure": label.toLowerCase() }, `${label} `, value);
    return { node, value, read };
  });

  constructor(chooseGame: () => void) {
    const game = button([this.name, icon("down")], chooseGame, "demon-game-name");
    game.title = "Choose the rules or the deal";
    this.node.append(game, ...this.figures.map(({ node }) => node));
  }

  update(snapshot: Snapshot): void {
    setText(this.name, snapshot.gameName);
    for (const { node, value, read } of this.figures) {
      const text = read(snapshot);
      setShown(node, text !== null);
      setText(value, text ?? "");
    }
  }
}
