import assert from "node:assert/strict";
import { test } from "node:test";
import { moveAxis, downsample, valueAxis } from "../src/plot/progress";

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

test("the axis of values holds them all, with little to spare", () => {
  for (const values of [[], [0], [0.003], [1], [7], [-3, 9], [-0.5], [52], [1e9], [-1, 1000]]) {
    const { least, most } = valueAxis(values);
    assert.ok(least < most && values.every((value) => least <= value && value <= most));
    assert.ok(most - least <= Math.max(4, 3 * (Math.max(0, ...values) - Math.min(0, ...values))));
  }
});
