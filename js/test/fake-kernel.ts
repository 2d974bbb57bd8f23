/** A test double for the kernel, which answers only when a test tells it to. */
import type { Model } from "../src/transport/channel";
import { PILES } from "../src/piles";
import type { Card, Pile, Reply, Snapshot, Table } from "../src/transport/protocol";

export function table(cards: Partial<Record<Pile, Card[]>>): Table {
  const faceUp = Object.fromEntries(PILES.map((pile) => [pile, cards[pile] ?? []]));
  return { faceUp: faceUp as Table["faceUp"], faceDown: { hand: 9, heel: 3 } };
}

export interface Sent {
  do: string;
  id: string;
  move?: string;
  revision?: number;
  expires?: number;
}

export class FakeKernel implements Model {
  readonly sent: Sent[] = [];
  private snapshot: Snapshot;
  private readonly listeners = new Map<string, (reply: Reply) => void>();

  constructor(fields: Partial<Snapshot> = {}) {
    const logTail = { first: 0, entries: [] };
    const first = { serial: 1, revision: 1, table: table({}), stages: [], legal: [], logTail };
    this.snapshot = { ...first, ...fields } as Snapshot;
  }

  get = () => this.snapshot;
  send = (message: object) => void this.sent.push(message as Sent);
  on = (event: string, listener: (reply: Reply) => void) =>
    void this.listeners.set(event, listener);
  off = (event: string) => void this.listeners.delete(event);

  get moves(): string[] {
    return this.sent.flatMap(({ move }) => move ?? []);
  }

  /** Sends a snapshot in which the cards have moved through these tables. */
  move(...tables: Table[]): void {
    const { serial, revision } = this.snapshot;
    const stages = tables.map((each) => ({ table: each, words: "" }));
    const last = tables.at(-1) ?? this.snapshot.table;
    this.snapshot = {
      ...this.snapshot,
      serial: serial + 1,
      revision: revision + 1,
      stages,
      table: last,
    };
    this.listeners.get("change:_snapshot")?.({} as Reply);
  }

  /** Answers the latest message. */
  reply(fields: Partial<Reply> = {}): void {
    const id = this.sent.at(-1)?.id ?? "";
    this.listeners.get("msg:custom")?.({
      id,
      serial: this.snapshot.serial,
      clock: 1000,
      ...fields,
    });
  }
}
