import assert from "node:assert/strict";
import { test } from "node:test";
import type { Move } from "../src/transport/protocol";
import { moveTo, notation, withMove } from "../src/input/selection";
import { table } from "./fake-kernel";

const ON: Move = { text: "5H-1", card: "5H", target: "column-1", under: false };
const UNDER: Move = { text: "5H^1", card: "5H", target: "column-1", under: true };

test("where both kinds of grace fit one column, the slot chooses between them", () => {
  assert.equal(moveTo([ON, UNDER], "5H", { pile: "column-1" }), ON);
  assert.equal(moveTo([ON, UNDER], "5H", { pile: "column-1", under: true }), UNDER);
  assert.equal(moveTo([UNDER], "5H", { pile: "column-1" }), UNDER);
});

test("any foundation stands for the card's own", () => {
  const up: Move = { text: "5H-F", card: "5H", target: "foundation-H", under: false };
  assert.equal(moveTo([up], "5H", { pile: "foundation-C" }), up);
  assert.equal(notation("5H", { pile: "foundation-C" }), "5H-F");
});

test("a grace under the head goes first in its column", () => {
  const after = withMove(table({ "column-1": ["4C"], "foundation-H": ["4H", "5H"] }), UNDER);
  assert.deepEqual(after, table({ "column-1": ["5H", "4C"], "foundation-H": ["4H"] }));
});
