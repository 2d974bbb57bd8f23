import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { PATIENCE_MS } from "../src/channel";
import type { Move } from "../src/protocol";
import { Session } from "../src/session";
import { Python, table } from "./python";

const START = table({ "column-1": ["9D", "8C"], "column-2": ["TS"], waste: ["2C", "7H"] });
const RUN: Move = { text: "9D-2", card: "9D", target: "column-2", under: false };
const MOVED = table({ "column-2": ["TS", "9D", "8C"], waste: ["2C", "7H"] });
const REFILLED = table({ ...MOVED.faceUp, "column-1": ["5H"] });

function open({ mock }: TestContext) {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const python = new Python({ table: START, legal: [RUN] });
  const nothing = () => undefined;
  const display = { render: nothing, showBusy: nothing, announce: nothing, arrived: nothing };
  const session = new Session(python, display);
  session.channel.open();
  python.reply();
  return { python, session, wait: (ms: number) => mock.timers.tick(ms) };
}

test("a legal move is shown before Python confirms it", (context) => {
  const { python, session } = open(context);
  session.tap({ pile: "column-1", card: "9D" });
  session.tap({ pile: "column-2" });
  assert.deepEqual(session.table, MOVED);
  assert.deepEqual(python.moves, ["9D-2"]);
});

test("an illegal move is left to Python to explain, and moves nothing", (context) => {
  const { python, session } = open(context);
  session.carry("8C", "column-1", { pile: "column-2" });
  assert.equal(session.table, START);
  python.reply({ refusal: "8♣ needs a red nine." });
  assert.deepEqual([session.refusal, session.picked], ["8♣ needs a red nine.", null]);
});

test("fast input is sent in order, each with the revision that the last one left", (context) => {
  const { python, session } = open(context);
  session.tap({ pile: "hand" });
  session.command({ do: "undo" });
  assert.equal(python.sent.length, 2);
  python.move(START);
  python.reply();
  assert.deepEqual(
    python.sent.slice(1).map((sent) => [sent.do, sent.revision]),
    [
      ["play", 1],
      ["undo", 2],
    ],
  );
});

test("a reply that overtakes its snapshot waits for it", (context) => {
  const { python, session } = open(context);
  session.tap({ pile: "hand" });
  python.reply({ serial: 2 });
  assert.equal(session.channel.idle, false);
  python.move(START);
  assert.equal(session.channel.idle, true);
});

test("a drag made ahead of a draw never takes the card that the draw turns up", (context) => {
  const { python, session } = open(context);
  session.tap({ pile: "hand" });
  session.carry("7H", "waste", { pile: "column-1" });
  python.move(table({ ...START.faceUp, waste: ["2C", "7H", "7D"] }));
  python.reply();
  assert.deepEqual(python.moves, ["draw", "7H-1"]);
});

test("a refill waits its turn, but input cuts it short", (context) => {
  const { python, session, wait } = open(context);
  python.move(MOVED, REFILLED);
  assert.equal(session.table, MOVED);
  wait(400);
  assert.equal(session.table, REFILLED);
  python.move(MOVED, REFILLED);
  session.tap({ pile: "column-1" });
  assert.deepEqual([session.table, session.picked], [REFILLED, "5H"]);
});

test("a quick second click on a card that has just been covered picks it up", (context) => {
  const { python, session } = open(context);
  python.move(MOVED);
  session.doubleTap("TS", { pile: "column-2", card: "TS" });
  assert.deepEqual([session.picked, python.moves], ["TS", []]);
  session.doubleTap("8C", { pile: "column-2", card: "8C" });
  assert.deepEqual(python.moves, ["8C-F"]);
});

test("when Python is silent the cards go back, and no input is kept for later", (context) => {
  const { python, session, wait } = open(context);
  session.carry("9D", "column-1", { pile: "column-2" });
  session.tap({ pile: "hand" });
  assert.equal(python.sent.at(-1)?.expires, 1000 + PATIENCE_MS / 1000);
  wait(PATIENCE_MS);
  assert.deepEqual([session.channel.silent, session.table], [true, START]);
  session.tap({ pile: "hand" });
  python.reply();
  assert.deepEqual([session.channel.silent, python.moves], [false, ["9D-2"]]);
});

test("a busy cell that plays the game is left in sight, until the player tries a move", (context) => {
  const { python, session, wait } = open(context);
  session.channel.sync();
  python.move(MOVED);
  wait(PATIENCE_MS);
  assert.deepEqual([session.channel.silent, session.channel.worthSaying], [true, false]);
  wait(PATIENCE_MS);
  assert.equal(session.channel.worthSaying, true);
  python.move(REFILLED);
  assert.equal(session.channel.worthSaying, false);
  session.tap({ pile: "hand" });
  python.move(MOVED);
  assert.equal(session.channel.worthSaying, true);
});

test("a command that expires only because a clock jumped is sent again", (context) => {
  const { python, session } = open(context);
  session.tap({ pile: "hand" });
  python.reply({ untimely: "expired", clock: 5000 });
  assert.deepEqual(python.moves, ["draw", "draw"]);
  assert.equal(python.sent.at(-1)?.expires, 5000 + PATIENCE_MS / 1000);
});

test("input that waited behind a stale command is dropped with it", (context) => {
  const { python, session } = open(context);
  session.tap({ pile: "hand" });
  session.tap({ pile: "hand" });
  python.reply({ untimely: "stale", refusal: "The game had moved on." });
  assert.deepEqual(python.moves, ["draw"]);
});

test("another display's reply is not taken for ours", (context) => {
  const { python, session } = open(context);
  session.tap({ pile: "hand" });
  python.reply({ id: "another-2" });
  assert.equal(session.channel.idle, false);
});
