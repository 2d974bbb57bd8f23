import assert from "node:assert/strict";
import { test } from "node:test";
import { moveAxis, downsample } from "../src/plot/progress";

test("the axis always has room, and grows in a few jumps", () => {
  const ends = Array.from({ length: 2001 }, (_, moves) => moveAxis(moves).end);
  assert.ok(ends.every((end, moves) => end >= moves));
  assert.ok(new Set(ends).size < 15);
});

test("a long game is thinned, keeping its first and last moves", () => {
  const moves = downsample(2001, 300);
  assert.deepEqual([moves[0], moves.at(-1), moves.length <= 301], [0, 2001, true]);
  assert.deepEqual(downsample(2, 300), [0, 1, 2]);
  assert.deepEqual(downsample(0, 300), [0]);
});
