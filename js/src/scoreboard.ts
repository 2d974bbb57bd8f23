/** The figures along the top of the felt, and the timeline along the bottom. */
import { button, element, setAttribute, setShown, setText } from "./dom";
import { icon } from "./icons";
import type { Snapshot } from "./protocol";
import type { Session } from "./session";

function dollars(amount: number): string {
  return `${amount < 0 ? "−" : "+"}$${Math.abs(amount)}`;
}

const FIGURES: Record<string, (snapshot: Snapshot) => string | null> = {
  Score: ({ score }) => `${score}/52`,
  Moves: ({ moveCount }) => String(moveCount),
  Pass: ({ pass, passLimit }) => (passLimit ? `${pass} of ${passLimit}` : String(pass)),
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
    this.node.append(
      game,
      element("div", "demon-figures", {}, ...this.figures.map(({ node }) => node)),
    );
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

export class Timeline {
  private readonly slider = element("input", "", {
    type: "range",
    min: "0",
    "aria-label": "Timeline",
  });
  private readonly place = element("span", "", { "aria-hidden": "true" });
  readonly node = element(
    "div",
    "demon-timeline",
    {},
    element("span", "", {}, "Timeline"),
    this.slider,
    this.place,
  );
  /** Where the player has dragged to, until Python gets there. */
  private wanted: number | null = null;

  constructor(private readonly session: Session) {
    this.slider.addEventListener("input", () => {
      const onItsWay = this.wanted !== null && !session.channel.idle;
      this.wanted = this.slider.valueAsNumber;
      if (!onItsWay) this.seek();
    });
  }

  update(): void {
    const { moveCount, redoCount, allowUndo } = this.session.snapshot;
    const { idle, silent } = this.session.channel;
    if (idle || silent) this.wanted = null;
    const total = moveCount + redoCount;
    setShown(this.node, allowUndo);
    setAttribute(this.slider, "max", String(total));
    setAttribute(this.slider, "aria-valuetext", `${moveCount} of ${total} moves played`);
    setText(this.place, `${moveCount} / ${total}`);
    this.slider.value = String(this.wanted ?? moveCount);
  }

  /** Asks for one place at a time, skipping those that the slider has already left behind. */
  private seek(): void {
    const asked = this.wanted;
    if (asked === null) return;
    this.session.command({ do: "go_to", move_number: asked }, (reply) => {
      if (reply.refusal || this.wanted === asked) this.wanted = null;
      this.seek();
      this.update();
    });
  }
}
