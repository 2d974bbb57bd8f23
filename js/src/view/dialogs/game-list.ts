/** The list of games, which Python hands over a part at a time. No DOM. */
import type { Channel } from "../../transport/channel";
import type { GameList, GameName, GameRow } from "../../transport/protocol";

export const STATUS_NAMES = { playing: "Unfinished", won: "Won", stuck: "Stuck" };

/** A game that is known in full, or so far only by its file's name. */
export type Listed = GameName & Partial<GameRow>;

/** Calls `show` with all that has come so far after each part, until `signal` is aborted. */
export async function readGames(
  channel: Pick<Channel, "ask">,
  signal: AbortSignal,
  show: (list: GameList) => void,
): Promise<void> {
  const rows = new Map<string, GameRow>();
  const unreadable = new Set<string>();
  let unread: GameName[] = [];
  for (let start = 0; ;) {
    const { games } = await channel.ask({ do: "list_games", start });
    if (!games || signal.aborted) return;
    for (const row of games.rows) rows.set(row.key, row);
    for (const reason of games.unreadable) unreadable.add(reason);
    unread = (start ? unread.slice(games.next - start) : games.unread).filter(
      ({ key }) => !rows.has(key),
    );
    show({ ...games, rows: [...rows.values()], unreadable: [...unreadable], unread });
    if (games.record) return;
    start = games.next;
  }
}

export function statusName({ status, solverHelped }: Listed): string {
  if (!status) return "…";
  return solverHelped ? "Won with the solver" : STATUS_NAMES[status];
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** The rows in which each word typed starts some word. The very deal that is typed comes first. */
export function matching(rows: Listed[], typed: string, status: string): Listed[] {
  const wanted = wordsOf(typed);
  const shown = rows.filter((row) => !status || row.status === status);
  if (!wanted.length) return shown;
  const found = shown.filter((row) => {
    const words = wordsOf(`${row.deal} ${row.rules} ${row.player ?? ""} ${statusName(row)}`);
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  });
  const isTyped = (row: Listed) => Number(wanted.includes(wordsOf(row.deal)[1] ?? ""));
  return found.sort((one, other) => isTyped(other) - isTyped(one));
}
