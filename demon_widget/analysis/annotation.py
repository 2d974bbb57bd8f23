"""The fair review: each move of a game judged on what could be seen, with the luck set apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from itertools import takewhile
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from ..execution.workers import run_jobs, say
from ..files import FilePath
from ..model import Game, Move, View, game_of
from ..players.accounts import Turn, accounts, weigh
from ..players.costs import cost_of
from ..players.judging import FAULTS, change_in_words, grade
from ..players.monte_carlo.playouts import plays_for_score
from ..players.plans import plan_from
from ..solver.pausing import carried, checkpoint, made_progress
from .past_games import read_games, reported
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame


ProgressGiven = bool | Callable[[int, int], object]
_Job = tuple[View, Move, View, bool]
"""A move between its views, and whether the player chose it."""


class JudgedMove(NamedTuple):
    move_number: int
    move: str
    best: str | None
    loss: float
    luck: float
    judgement: str
    why: str


class Annotation(NamedTuple):
    """What `annotate` finds, for the board, which in a browser may have no pandas."""

    rows: list[JudgedMove]
    attrs: dict[str, Any]

    def table(self) -> DataFrame:
        table = table_of(self.rows, JudgedMove._fields)
        table.attrs = dict(self.attrs.items())
        return table


def annotate(
    game: Game | Any, *, progress: ProgressGiven = True, stop: Event | None = None
) -> DataFrame:
    """Judge each move on what could be seen when it was made. `review` sees every card instead.

    A row has `move_number`, `move`, `best` (the hint), `loss` (the chance of winning given up),
    `luck` (the chance gained from the cards that the move showed), `judgement` and, for a fault,
    `why`. In a game of one pass, loss and luck are in cards. `attrs` has `summary`, `outlook`,
    `unit` and `complete`.

    Args:
        game: A game, or a board.
        progress: Whether to show a progress bar; or a function, called with the number of moves
            judged and the number in all.
        stop: Setting this event, or interrupting, returns the moves judged so far.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(1)
        >>> game.play("draw")
        >>> list(demon.annotate(game, progress=False)["judgement"])
        ['best']
    """
    return judge_moves(game_of(game), progress, stop).table()


def judge_moves(
    game: Game, progress: ProgressGiven, stop: Event | None, solvers_moves: Collection[int] = ()
) -> Annotation:
    with game.lock:
        first, jobs = game.start.view, _jobs(game, solvers_moves)
    rows, chart = _rows(first, _run(jobs, progress, stop))
    attrs = {
        "summary": _summary(first, rows, chart, len(jobs), len(solvers_moves)),
        "outlook": chart,
        "unit": _unit(first),
        "complete": len(rows) == len(jobs),
    }
    return Annotation(rows, attrs)


def annotate_games(
    folder: FilePath, *, progress: ProgressGiven = True, stop: Event | None = None
) -> DataFrame:
    """A row for each saved game in a folder, oldest first: its loss, its luck and its faults.

    `attrs` has `kinds`, which counts each kind of fault in all the games, `skipped` and `complete`.

    Args:
        folder: An autosave folder, or any other with saved games in it.
        progress, stop: As for `annotate`. A game that was not judged to its end is left out.

    Example:
        >>> import demon_widget as demon
        >>> demon.DemonWidget(1, autosave="saved").play("draw")
        >>> list(demon.analysis.annotate_games("saved", progress=False)["loss"])
        [0.0]
    """
    saved, skipped = read_games(folder)
    unread = reported(skipped)
    # Moves that were undone at the end count, since a game is often rewound to look through it.
    games = sorted(saved.values(), key=lambda game: datetime.fromisoformat(game.started))
    turns = [(game, _jobs(game.fork(game.moves + game.undone))) for game in games]
    jobs = [job for _, some in turns for job in some]
    notes = _run(jobs, progress, stop)
    complete = len(notes) == len(jobs)
    rows, kinds = [], Counter[str]()
    for game, some in turns:
        if len(some) > len(notes):
            break
        own, notes = notes[: len(some)], notes[len(some) :]
        if own:
            judged, _ = _rows(game.start.view, own)
            faults = _kinds(own, judged)
            rows.append(_game_row(game, own[-1].then.score, judged, faults))
            kinds += faults
    columns = "started player deal rules moves score unit loss luck"
    table = table_of(rows, f"{columns} inaccuracies mistakes blunders usual_fault".split())
    table.attrs = {"kinds": dict(kinds.most_common()), "skipped": unread, "complete": complete}
    return table


def _jobs(game: Game, solvers_moves: Collection[int] = ()) -> list[_Job]:
    views = [position.view for position in game.positions]
    chosen = (number not in solvers_moves for number in range(1, len(views)))
    return list(zip(views, game.moves, views[1:], chosen, strict=False))


def _run(jobs: Sequence[_Job], progress: ProgressGiven, stop: Event | None) -> list[Turn]:
    done = carried(lambda: _run, list[Turn]())

    def keep(_number: int, turn: Turn) -> None:
        done.append(turn)
        if callable(progress):
            progress(len(done), len(jobs))
        made_progress()
        checkpoint()

    wanted = takewhile(lambda _: not (stop and stop.is_set()), jobs[len(done) :])
    bar = bool(progress) and not callable(progress)
    ended = run_jobs(weigh, wanted, keep, len(jobs), "move", 1, bar)
    if ended and len(done) < len(jobs) and not callable(progress):
        say(f"Stopped: {len(done):,} of {len(jobs):,} moves were judged.")
    return done


def _rows(first: View, turns: list[Turn]) -> tuple[list[JudgedMove], list[float]]:
    """The rows, and the chart that their losses and luck are read from."""
    start, entries = accounts(first, turns)
    rows = carried(lambda: _rows, list[JudgedMove]())
    for turn, (_, loss, luck, judgement) in list(zip(turns, entries, strict=True))[len(rows) :]:
        best = str(turn.judged.best) if turn.judged and turn.judged.best else None
        why = cost_of(plan_from(turn.view), turn.move).words if judgement in FAULTS else ""
        figures = float(loss), float(luck), judgement, why
        rows.append(JudgedMove(len(rows) + 1, str(turn.move), best, *figures))
    return rows, [start, *(entry.outlook for entry in entries)]


def _unit(view: View) -> str:
    return "cards" if plays_for_score(view) else "chance"


def _summary(
    first: View, rows: list[JudgedMove], chart: list[float], moves: int, solvers: int
) -> str:
    if _unit(first) == "cards":
        words = [f"At the start, you could expect {chart[0]:.1f} cards."]
    else:
        words = [f"At the start, your chance of winning was about {chart[0]:.0%}."]
    luck = sum(row.luck for row in rows)
    if grade(first, abs(luck)) in FAULTS[1:]:
        words.append(f"On the whole, the cards ran {'for' if luck > 0 else 'against'} you.")
    elif rows and not solvers:
        words.append("Your luck was about even.")
    if faults := [row for row in rows if row.judgement in FAULTS]:
        number, _, _, loss, *_ = max(faults, key=lambda row: row.loss)
        cut = change_in_words(first, chart[number - 1], chart[number - 1] - loss)
        which = f"was the worst of {len(faults)} faults" if faults[1:] else "was your one fault"
        words.append(f"Move {number} {which}: it cut {cut}.")
    else:
        words.append("No move of yours was clearly a fault.")
    if grade(first, sum(row.loss for row in rows if row not in faults)) in FAULTS[1:]:
        words.append("Slips that are too small to be sure of also added up.")
    if solvers:
        words.append(f"The solver chose {solvers:,} of the moves, which are not judged.")
    if len(rows) < moves:
        words.append(f"Only the first {len(rows):,} of {moves:,} moves were judged.")
    return " ".join(words)


def _game_row(
    game: Game, score: int, rows: list[JudgedMove], kinds: Counter[str]
) -> tuple[object, ...]:
    judgements = Counter(row.judgement for row in rows)
    return (
        *(datetime.fromisoformat(game.started), game.player, game.deal, game.rules.name),
        *(len(rows), score, _unit(game.start.view)),
        *(sum(row.loss for row in rows), sum(row.luck for row in rows)),
        *(judgements[fault] for fault in FAULTS),
        kinds.most_common(1)[0][0] if kinds else "",
    )


def _kinds(turns: list[Turn], rows: list[JudgedMove]) -> Counter[str]:
    return Counter(_kind(turn.move) for turn, row in zip(turns, rows, strict=True) if row.why)


def _kind(move: Move) -> str:
    if move.card is None:
        return "drawing past a play"
    if move.source == "foundation":
        return "spending the grace"
    if move.target == "foundation":
        return "sending a card up"
    return "moving a run" if move.source == "column" else f"building from the {move.source}"
