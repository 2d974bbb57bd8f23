import assert from "node:assert/strict";
import { test } from "node:test";
import type { GameRow, Reply } from "../src/transport/protocol";
import { matching, readGames } from "../src/view/dialogs/game-list";

const ROWS = [
  { deal: "Deal 402", rules: "british", player: "", status: "won", solverHelped: true },
  { deal: "Deal 140", rules: "british-easy", player: "Zoë", status: "stuck" },
  { deal: "Deal 40", rules: "casino", player: "", status: "playing" },
] as GameRow[];

test("games are found as people type them, with the very deal first", () => {
  const found = (typed: string, status = "") =>
    matching(ROWS, typed, status).map((row) => row.deal);
  assert.deepEqual(found(""), ["Deal 402", "Deal 140", "Deal 40"]);
  assert.deepEqual(found(" #40 "), ["Deal 40", "Deal 402"]);
  assert.deepEqual(found("CASINO deal 40"), ["Deal 40"]);
  assert.deepEqual(found("zoe\u0308"), ["Deal 140"]);
  assert.deepEqual(found("solver"), ["Deal 402"]);
  assert.deepEqual(found("british", "stuck"), ["Deal 140"]);
});

test("names give way to details as the parts arrive, and an unreadable file drops out", async () => {
  const [a, b, c] = ["a", "b", "c"].map((key) => ({ key }));
  const parts = [
    { rows: [a], unread: [b, c], unreadable: [], next: 1 },
    { rows: [], unread: [], unreadable: ["b is damaged"], next: 2 },
    { rows: [c], unread: [], unreadable: [], next: 3, record: [] },
  ];
  const ask = async () => ({ games: parts.shift() }) as Reply;
  const seen: string[] = [];
  await readGames({ ask }, new AbortController().signal, ({ rows, unread, unreadable }) => {
    const keys = [rows, unread].map((games) => games.map(({ key }) => key).join(""));
    seen.push([...keys, unreadable].join("|"));
  });
  assert.deepEqual(seen, ["a|bc|", "a|c|b is damaged", "ac||b is damaged"]);
});
