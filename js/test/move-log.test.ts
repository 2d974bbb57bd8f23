import assert from "node:assert/strict";
import { test } from "node:test";
import { MoveLog } from "../src/transport/move-log";

function part(first: number, ...stamps: number[]) {
  return { first, entries: stamps.map((stamp) => ({ stamp, words: "", row: String(stamp) })) };
}

const rows = (log: MoveLog) => log.entries.map(({ row }) => row).join("");

test("a tail extends the log, or replaces its end, and listeners hear only of changes", () => {
  const log = new MoveLog();
  const heard: string[] = [];
  log.subscribe(() => heard.push(rows(log)));
  for (const tail of [part(0, 0, 1), part(1, 1, 2, 3), part(1, 1, 2, 3), part(1, 1, 4)])
    log.join(tail);
  assert.deepEqual(heard, ["01", "0123", "014"]);
});

test("a tail that does not meet the log leaves it incomplete until the whole arrives", () => {
  const log = new MoveLog();
  log.join(part(0, 0, 1, 2));
  log.join(part(2, 7, 8));
  assert.deepEqual([log.complete, rows(log)], [false, "012"]);
  log.join(part(0, 5, 6, 7), part(2, 7, 8));
  assert.deepEqual([log.complete, rows(log)], [true, "5678"]);
});
