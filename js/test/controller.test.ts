import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { TIMEOUT_MS } from "../src/transport/channel";
import type { Move } from "../src/transport/protocol";
import { Controller } from "../src/input/controller";
import { FakeKernel, table } from "./fake-kernel";

const START = table({ "column-1": ["9D", "8C"], "column-2": ["TS"], waste: ["2C", "7H"] });
const RUN: Move = { text: "9D-2", card: "9D", target: "column-2", under: false };
const MOVED = table({ "column-2": ["TS", "9D", "8C"], waste: ["2C", "7H"] });
const REFILLED = table({ ...MOVED.faceUp, "column-1": ["5H"] });

function open({ mock }: TestContext) {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const python = new FakeKernel({ table: START, legal: [RUN] });
  const nothing = () => undefined;
  const display = { render: nothing, showBusy: nothing, announce: nothing, arrived: nothing };
  const controller = new Controller(python, display);
  controller.channel.open();
  python.reply();
  return { python, controller, wait: (ms: number) => mock.timers.tick(ms) };
}

test("a legal move is shown before Python confirms it", (context) => {
  const { python, controller } = open(context);
  controller.tap({ pile: "column-1", card: "9D" });
  controller.tap({ pile: "column-2" });
  assert.deepEqual(controller.table, MOVED);
  assert.deepEqual(python.moves, ["9D-2"]);
});

test("an illegal move is left to Python to explain, and moves nothing", (context) => {
  const { python, controller } = open(context);
  controller.carry("8C", "column-1", { pile: "column-2" });
  assert.equal(controller.table, START);
  python.reply({ refusal: "8♣ needs a red nine." });
  assert.deepEqual([controller.refusal, controller.picked], ["8♣ needs a red nine.", null]);
});

test("fast input is sent in order, each with the revision that the last one left", (context) => {
  const { python, controller } = open(context);
  controller.tap({ pile: "hand" });
  controller.command({ do: "undo" });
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
  const { python, controller } = open(context);
  controller.tap({ pile: "hand" });
  python.reply({ serial: 2 });
  assert.equal(controller.channel.idle, false);
  python.move(START);
  assert.equal(controller.channel.idle, true);
});

test("a drag made ahead of a draw never takes the card that the draw turns up", (context) => {
  const { python, controller } = open(context);
  controller.tap({ pile: "hand" });
  controller.carry("7H", "waste", { pile: "column-1" });
  python.move(table({ ...START.faceUp, waste: ["2C", "7H", "7D"] }));
  python.reply();
  assert.deepEqual(python.moves, ["draw", "7H-1"]);
});

test("a refill waits its turn, but input cuts it short", (context) => {
  const { python, controller, wait } = open(context);
  python.move(MOVED, REFILLED);
  assert.equal(controller.table, MOVED);
  wait(400);
  assert.equal(controller.table, REFILLED);
  python.move(MOVED, REFILLED);
  controller.tap({ pile: "column-1" });
  assert.deepEqual([controller.table, controller.picked], [REFILLED, "5H"]);
});

test("a quick second click on a card that has just been covered picks it up", (context) => {
  const { python, controller } = open(context);
  python.move(MOVED);
  controller.doubleTap("TS", { pile: "column-2", card: "TS" });
  assert.deepEqual([controller.picked, python.moves], ["TS", []]);
});

test("a double click, or one tap, sends a card to its one place", (context) => {
  const spot = { pile: "column-1", card: "9D" } as const;
  const { python, controller } = open(context);
  controller.tap(spot);
  controller.doubleTap("9D", spot);
  python.reply({ refusal: "So that the cards go back." });
  controller.tap(spot, true);
  assert.deepEqual(python.moves, ["9D-2", "9D-2"]);
});

test("when Python is silent the cards go back, and no input is kept for later", (context) => {
  const { python, controller, wait } = open(context);
  controller.carry("9D", "column-1", { pile: "column-2" });
  controller.tap({ pile: "hand" });
  assert.equal(python.sent.at(-1)?.expires, 1000 + TIMEOUT_MS / 1000);
  wait(TIMEOUT_MS);
  assert.deepEqual([controller.channel.silent, controller.table], [true, START]);
  controller.tap({ pile: "hand" });
  python.reply();
  assert.deepEqual([controller.channel.silent, python.moves], [false, ["9D-2"]]);
});

test("a busy cell that plays the game is left in sight, until the player tries a move", (context) => {
  const { python, controller, wait } = open(context);
  controller.channel.sync();
  python.move(MOVED);
  wait(TIMEOUT_MS);
  assert.deepEqual([controller.channel.silent, controller.channel.warnOfSilence], [true, false]);
  wait(TIMEOUT_MS);
  assert.equal(controller.channel.warnOfSilence, true);
  python.move(REFILLED);
  assert.equal(controller.channel.warnOfSilence, false);
  controller.tap({ pile: "hand" });
  python.move(MOVED);
  assert.equal(controller.channel.warnOfSilence, true);
});

test("a command that expires only because a clock jumped is sent again", (context) => {
  const { python, controller } = open(context);
  controller.tap({ pile: "hand" });
  python.reply({ untimely: "expired", clock: 5000 });
  assert.deepEqual(python.moves, ["draw", "draw"]);
  assert.equal(python.sent.at(-1)?.expires, 5000 + TIMEOUT_MS / 1000);
});

test("input that waited behind a stale command is dropped with it", (context) => {
  const { python, controller } = open(context);
  controller.tap({ pile: "hand" });
  controller.tap({ pile: "hand" });
  python.reply({ untimely: "stale", refusal: "The game had moved on." });
  assert.deepEqual(python.moves, ["draw"]);
});

test("another display's reply is not taken for ours", (context) => {
  const { python, controller } = open(context);
  controller.tap({ pile: "hand" });
  python.reply({ id: "another-2" });
  assert.equal(controller.channel.idle, false);
});
