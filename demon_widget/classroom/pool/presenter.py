"""The pool in words and numbers. With names hidden, none is sent to the page at all."""

from bisect import bisect_left
from collections import Counter

from ...model import Game
from ...wording import counted, listed
from ..intake.class_games import Place
from .losses import LossSearch
from .protocol import Fate, Finding, Notice, PlayerRow, PoolSnapshot
from .ranking import Concern, RankedGame, deal_name, merit
from .watching import Watcher

MAX_NOTICES = 1000


class Presenter:
    def __init__(self, source: Watcher, hidden: bool) -> None:
        self.source, self.hidden, self.search = source, hidden, LossSearch()
        self._numbers: dict[tuple[str, str], int] = {}

    def snapshot(self, shown: RankedGame | None, fault: str) -> PoolSnapshot:
        entries = self.source.ranking.entries
        merits = [merit(entry.game) for entry in entries]
        rows = [self._row(entry, bisect_left(merits, merit(entry.game)) + 1) for entry in entries]
        finding, notices = _finding(rows, entries), self.notices()
        finding["details"] += [fault] if fault else []
        if more := notices[MAX_NOTICES:]:
            rest = Notice(text=f"{len(more):,} more are in this pool's `problems`.", player=None)
            notices[MAX_NOTICES:] = [rest]
        title = deal_name(entries[0].game) if entries else "no games yet"
        return PoolSnapshot(
            title=title[0].upper() + title[1:],
            summary=f"{counted(len(rows), 'game')}, {sum(r['fate'] == 'won' for r in rows)} won",
            rows=rows,
            finding=finding,
            notices=notices,
            shown=self._row(shown, 0) if shown else None,
            namesHidden=self.hidden,
            searching=not fault and any(row["fate"] == "searching" for row in rows),
            watching=self.source.path is not None,
        )

    def number(self, entry: RankedGame) -> int:
        """A game's id is random, so its number tells nothing of names or of who came first."""
        if entry.key not in self._numbers:
            for key in sorted(each.key for each in self.source.ranking.every_game):
                self._numbers.setdefault(key, len(self._numbers) + 1)
        return self._numbers[entry.key]

    def name(self, entry: RankedGame) -> str:
        return f"Player {self.number(entry)}" if self.hidden else entry.name

    def notices(self) -> list[Notice]:
        problems = self.source.ranking.problems
        files = {file: n for n, file in enumerate({p.place.file: 0 for p in problems}, start=1)}
        return [self._notice(problem, files[problem.place.file]) for problem in problems]

    def _notice(self, problem: Concern, file_number: int) -> Notice:
        place, what, entry, detail = problem
        if self.hidden:
            # A file's name, and whatever an error quotes from the file, may be a pupil's name.
            place, detail = Place(place.file and f"file {file_number}", place.spot), ""
        elif entry and place.sender == entry.key[1]:
            place = place._replace(sender="")
        subject = ", ".join(filter(None, (entry and self.name(entry), str(place))))
        text = ": ".join(filter(None, (subject, what))) + (f". {detail}" if detail else "")
        return Notice(text=text.rstrip(".") + ".", player=self.number(entry) if entry else None)

    def _row(self, entry: RankedGame, rank: int) -> PlayerRow:
        game = entry.game
        scores = [position.score for position in game.positions]
        fate, outcome = self._fate(game)
        return PlayerRow(
            player=self.number(entry),
            name=self.name(entry),
            rank=rank,
            score=game.score,
            moves=len(game.moves),
            help=_help(game),
            steps=[[n, score] for n, score in enumerate(scores) if not n or score != scores[n - 1]],
            fate=fate,
            lostAt=self.lost_at(game),
            outcome=outcome,
        )

    def lost_at(self, game: Game) -> int | None:
        return self.search.bounds(game).lost if self._fate(game)[0] == "lost" else None

    def _fate(self, game: Game) -> tuple[Fate, str]:
        if game.position.won:
            return "won", "Won"
        # Asked first, since the search may finish this game between the two questions.
        is_done, bounds = self.search.is_done(game), self.search.bounds(game)
        is_lost = bounds.lost <= len(game.moves)
        if not is_done:
            return "searching", "…"
        if not bounds.exact:
            return "unknown", f"Lost by {bounds.lost}" if is_lost else "Unknown"
        if not is_lost:
            return "winnable", "Can still win"
        return ("lost", f"Lost at {bounds.lost}") if bounds.lost else ("unwinnable", "Unwinnable")


def _help(game: Game) -> str:
    used = {"solution": game.solutions_used, "hint": game.hints_used, "undo": game.undos_used}
    return ", ".join(counted(number, kind) for kind, number in used.items() if number)


def _finding(rows: list[PlayerRow], entries: list[RankedGame]) -> Finding:
    """The move at which most games lost the win. Only proved losses count."""
    fates = Counter(row["fate"] for row in rows)
    losses = {
        row["player"]: (move, game.positions[move - 1].describe(game.moves[move - 1]))
        for row, (_, _, game) in zip(rows, entries, strict=True)
        if (move := row["lostAt"])
    }
    finding = Finding(headline=_without_losses(fates), details=[], move=None, player=None)
    if losses:
        finding = _commonest(losses, len(rows))
        finding["headline"] += ", so far" if fates["searching"] else ""
    if fates["winnable"]:
        finding["details"].append(f"Still winnable: {counted(fates['winnable'], 'game')}.")
    if unknown := [row["name"] for row in rows if row["fate"] == "unknown"]:
        finding["details"].append(f"Not counted, as the search is undecided: {listed(unknown)}.")
    if fates["searching"]:
        finding["details"].append(f"Still searching {counted(fates['searching'], 'game')}…")
    return finding


def _commonest(losses: dict[int, tuple[int, str]], games: int) -> Finding:
    """`losses` has each player's losing move, by its number and in words."""
    by_move = Counter(move for move, _ in losses.values())
    most = max(by_move.values())
    move, *ties = sorted(move for move, count in by_move.items() if count == most)
    ((words, alike),) = Counter(said for at, said in losses.values() if at == move).most_common(1)
    details = [f"{'The move was' if alike == most else f'In {alike} of them it was'}: {words}."]
    # One more turn through the hand gives the same mistake another number.
    if again := sum(said == words for _, said in losses.values()) - alike:
        details.append(f"It also lost {counted(again, 'game')} at another time.")
    if ties:
        also = f"{'moves' if ties[1:] else 'move'} {listed(map(str, ties))}"
        details.append(f"Move {move} ties with {also}.")
    headline = f"Move {move} lost the win in {most} of {counted(games, 'game')}"
    player = next(player for player, loss in losses.items() if loss == (move, words))
    return Finding(headline=headline, details=details, move=move, player=player)


def _without_losses(fates: Counter[Fate]) -> str:
    if not fates:
        return "No game has been handed in yet"
    if fates["unwinnable"]:
        return "This deal cannot be won, so no move is to blame"
    if fates["searching"]:
        return "Looking for the move that lost the win"
    return "No move is proved to have lost the win" if fates["unknown"] else "Nobody lost the win"
