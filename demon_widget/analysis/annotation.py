"""The fair review: each move of a game judged on what could be seen, with the luck set apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from ..execution.workers import run_jobs, say
from ..files import FilePath
from ..model import Game, Move, View, game_of
from ..wording import counted
from .past_games import read_games
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame

Progress = bool | Callable[[int, int], object]
_Turn = tuple[View, Move, View, bool]
"""A move between its views, and whether the player chose it."""


class _Note(NamedTuple):
    move: Move
    best: Move | None
    loss: float
    luck: float
    judgement: str
    why: str
    outlook: float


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
    game: Game | Any, *, progress: Progress = True, stop: Event | None = None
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
    game: Game, progress: Progress, stop: Event | None, solvers_moves: Collection[int] = ()
) -> Annotation:
    from ..players.judging import outlook

    with game.lock:
        first, jobs = game.start.view, _turns(game, solvers_moves)
    notes = _run(jobs, progress, stop)
    rows = [
        JudgedMove(number, str(note.move), str(note.best) if note.best else None, *note[2:6])
        for number, note in enumerate(notes, start=1)
    ]
    attrs = {
        "summary": _summary(first, notes, len(jobs), len(solvers_moves)),
        "outlook": [outlook(first), *(note.outlook for note in notes)],
        "unit": _unit(first),
        "complete": len(notes) == len(jobs),
    }
    return Annotation(rows, attrs)


def annotate_games(
    folder: FilePath, *, progress: Progress = True, stop: Event | None = None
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
    for path, reason in skipped.items():
        say(f"Skipped {path.name}: {reason}")
    # Moves that were undone at the end count, since a game is often rewound to look through it.
    games = sorted(saved.values(), key=lambda game: datetime.fromisoformat(game.started))
    turns = [(game, _turns(game.fork(game.moves + game.undone))) for game in games]
    jobs = [job for _, some in turns for job in some]
    notes = _run(jobs, progress, stop)
    complete = len(notes) == len(jobs)
    rows, kinds = [], Counter[str]()
    for game, some in turns:
        if len(some) > len(notes):
            break
        own, notes = notes[: len(some)], notes[len(some) :]
        if own:
            rows.append(_game_row(game, some[-1][2].score, own))
            kinds += _kinds(own)
    columns = "started player deal rules moves score unit loss luck"
    table = table_of(rows, f"{columns} inaccuracies mistakes blunders usual_fault".split())
    table.attrs = {
        "kinds": dict(kinds.most_common()),
        "skipped": {str(path): reason for path, reason in skipped.items()},
        "complete": complete,
    }
    return table


def _turns(game: Game, solvers_moves: Collection[int] = ()) -> list[_Turn]:
    views = [position.view for position in game.positions]
    chosen = (number not in solvers_moves for number in range(1, len(views)))
    return list(zip(views, game.moves, views[1:], chosen, strict=False))


def _run(jobs: Sequence[_Turn], progress: Progress, stop: Event | None) -> list[_Note]:
    from ..solver.pausing import carried, checkpoint, made_progress

    done = carried(lambda: _run, list[_Note]())

    def keep(note: _Note) -> None:
        done.append(note)
        if callable(progress):
            progress(len(done), len(jobs))
        made_progress()
        checkpoint()

    wanted = takewhile(lambda _: not (stop and stop.is_set()), jobs[len(done) :])
    bar = bool(progress) and not callable(progress)
    ended = run_jobs(_note, wanted, keep, total=len(jobs), unit="move", n_jobs=1, progress=bar)
    if ended and len(done) < len(jobs) and not callable(progress):
        say(f"Stopped: {len(done):,} of {len(jobs):,} moves were judged.")
    return done


def _note(view: View, move: Move, then: View, is_chosen: bool) -> _Note:
    from ..players.judging import FAULTS, judge, outlook
    from ..players.monte_carlo.determinize import unseen
    from ..players.plans import plan_from
    from ..players.reasons import why_not

    if not is_chosen:
        return _Note(move, None, 0, 0, "good", "", outlook(then))
    best, loss, judgement = judge(view, move)
    shows_a_card = 1 < unseen(view) > unseen(then)
    luck = outlook(then) - (outlook(view) - loss) if shows_a_card else 0
    # A loss that is real is given as the chart shows it, so that the two agree.
    if loss and not shows_a_card and outlook(view) > outlook(then):
        loss = outlook(view) - outlook(then)
    why = why_not(plan_from(view), move) if judgement in FAULTS else ""
    return _Note(move, best, float(loss), float(luck), judgement, why, outlook(then))


def _unit(view: View) -> str:
    from ..players.monte_carlo.playouts import plays_for_score

    return "cards" if plays_for_score(view) else "chance"


def _summary(first: View, notes: list[_Note], moves: int, solvers: int) -> str:
    from ..players.judging import CARDS_LOST, CHANCE_LOST, FAULTS, outlook

    luck, loss = sum(note.luck for note in notes), sum(note.loss for note in notes)
    in_cards = _unit(first) == "cards"

    def amount(size: float) -> str:
        points = round(100 * abs(size))
        return f"{abs(size):.1f} cards" if in_cards else counted(points, "point")

    if in_cards:
        opening = f"At the start, you could expect {outlook(first):.1f} cards."
    else:
        opening = f"At the start, your chance of winning was about {outlook(first):.0%}."
    play = f"your moves gave up {amount(loss)}" if loss else "no move of yours clearly gave up any"
    words = f"{opening} Luck {'added' if luck >= 0 else 'took away'} {amount(luck)}, and {play}."
    # Without this, the figures of a game lost by many small slips would not add up.
    rest = outlook(first) + luck - loss - notes[-1].outlook if notes else 0
    own_moves = any(note.judgement != "best" for note in notes)
    if solvers:
        words += f" The solver chose {solvers:,} of the moves, which are not judged."
    elif own_moves and rest >= (CARDS_LOST if in_cards else CHANCE_LOST)[1]:
        words += f" Another {amount(rest)} went in steps too small to pin on any move."
    number, worst = max(enumerate(notes, 1), key=lambda pair: pair[1].loss, default=(0, None))
    if worst and worst.judgement in FAULTS:
        words += f" Move {number} cost the most."
    if len(notes) < moves:
        words += f" Only the first {len(notes):,} of {moves:,} moves were judged."
    return words


def _game_row(game: Game, score: int, notes: list[_Note]) -> tuple[object, ...]:
    from ..players.judging import FAULTS

    judgements = Counter(note.judgement for note in notes)
    usual = _kinds(notes).most_common(1)
    return (
        *(datetime.fromisoformat(game.started), game.player, game.deal, game.rules.name),
        *(len(notes), score, _unit(game.start.view)),
        *(sum(note.loss for note in notes), sum(note.luck for note in notes)),
        *(judgements[fault] for fault in FAULTS),
        usual[0][0] if usual else "",
    )


def _kinds(notes: Iterable[_Note]) -> Counter[str]:
    from ..players.judging import FAULTS

    return Counter(_kind(note.move) for note in notes if note.judgement in FAULTS)


def _kind(move: Move) -> str:
    if move.card is None:
        return "drawing past a play"
    if move.source == "foundation":
        return "spending the grace"
    if move.target == "foundation":
        return "sending a card up"
    return "moving a run" if move.source == "column" else f"building from the {move.source}"
