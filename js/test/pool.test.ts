import assert from "node:assert/strict";
import { test } from "node:test";
import { corners, movesToPlot } from "../src/pool/geometry";

const steps = [
  [0, 1],
  [3, 2],
  [4, 5],
];

test("a line is flat until the move that scores, and stops at the game's end or the plot's", () => {
  assert.equal(corners({ steps, moves: 9 }, 40).join(" "), "0,1 2,1 3,2 4,5 9,5");
  assert.equal(corners({ steps, moves: 9 }, 3).join(" "), "0,1 2,1 3,2");
  assert.equal(corners({ steps: [[0, 1]], moves: 0 }, 40).join(" "), "0,1");
});

test("one endless game does not squash the others", () => {
  const plotted = (...lengths: number[]) => movesToPlot(lengths.map((moves) => ({ steps, moves })));
  assert.deepEqual([plotted(20, 30, 250), plotted(90, 100, 9000), plotted(9000)], [250, 100, 9000]);
  assert.equal(plotted(), 0);
});
