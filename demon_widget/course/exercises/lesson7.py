"""How the widget works. Each check links the student's work to a new board, and plays on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...model import Position
from ..exercise import Attempt, exercise, shown
from ..puzzle_book import puzzle
from .samples import sample_positions

PUZZLE = "grace-1"


@exercise("7.1")
def record_scores(function: Any) -> None:
    attempt = Attempt(function)
    with _board() as board:
        scores = attempt(board)
        attempt.require(isinstance(scores, list), f"gave {shown(scores)}, but must give a list.")
        wanted = [board.score]
        for happened in _events(board, attempt):
            wanted += [board.score] * (board.score != wanted[-1])
            attempt.require(
                scores == wanted,
                f"holds {shown(scores)} {happened}. It should start with the score at the time of "
                "the call, and gain the new score each time that the score changes.",
            )


@exercise("7.2")
def score_bar(function: Any) -> None:
    attempt = Attempt(function)
    with _board() as board:
        bar = _widget(attempt, board, "IntProgress")
        attempt.require(bar.max == 52, f"is full at {bar.max}. At what score should it be full?")
        for happened in _events(board, attempt):
            attempt.require(
                bar.value == board.score,
                f"shows {bar.value} {happened}, when the score is {board.score}. Is it linked?",
            )


@exercise("7.3", points=2)
def up_button(function: Any) -> None:
    attempt = Attempt(function)
    with _board() as board:
        button = _widget(attempt, board, "Button")
        attempt.require(not board.game.moves, "played a move before anyone pressed the button.")
        for happened in _events(board, attempt):
            before = board.game.position
            ups = [move for move in before.legal_moves() if move.target == "foundation"]
            attempt.require(
                button.disabled != bool(ups),
                f"has disabled={button.disabled} {happened}. Can a card go up here?",
            )
            if ups:
                button.click()
                is_one_move = board.game.position in map(before.play, ups)
                attempt.require(is_one_move, "did not send exactly one card up when pressed here.")
                board.undo()


@exercise("7.4")
def pile_chart(function: Any) -> None:
    attempt = Attempt(function)
    for position in sample_positions()[40::250]:
        figure = attempt(position)
        axes = getattr(figure, "axes", None)
        attempt.require(isinstance(axes, list) and axes, f"gave {shown(figure)}, not a Figure.")
        heights = [int(bar.get_height()) for bar in figure.axes[0].patches]
        attempt.require(
            heights == _pile_sizes(position),
            f"drew bars of heights {heights}. Count the cards in the picture, in the order heel, "
            "hand, waste, all the columns, all the foundations.",
        )
        attempt.require(figure.axes[0].get_ylabel(), "has no label on its y axis.")


@exercise("7.5", points=2)
def follow(function: Any) -> None:
    def draw(position: Position) -> str:
        return str(position)

    attempt = Attempt(function)
    with _board() as board:
        label = _widget(attempt, board, "HTML", draw)
        for happened in _events(board, attempt):
            attempt.require(
                label.value == str(board.game.position),
                f"does not hold what `draw` gives for the position {happened}. "
                "Which trait changes on every move, even a draw?",
            )


@contextmanager
def _board() -> Iterator[Any]:
    from ...widget import DemonWidget

    board = DemonWidget(puzzle(PUZZLE).position)
    try:
        yield board
    finally:
        board.close()


def _widget(attempt: Attempt, board: Any, kind: str, *more: Any) -> Any:
    import ipywidgets

    widget = attempt(board, *more)
    is_right = isinstance(widget, getattr(ipywidgets, kind))
    attempt.require(is_right, f"gave {shown(widget)}, but must give a widgets.{kind}.")
    return widget


def _events(board: Any, attempt: Attempt) -> Iterator[str]:
    """Play the puzzle and undo a move, saying each time what has happened."""
    attempt.picture = board.game.position
    yield "before any move"
    for move in (*puzzle(PUZZLE).line, None):
        board.play(move) if move else board.undo()
        attempt.picture = board.game.position
        yield f"after the move {move}" if move else "after an undo"


def _pile_sizes(position: Position) -> list[int]:
    in_columns = sum(map(len, position.columns))
    return [len(position.heel), len(position.hand), len(position.waste), in_columns, position.score]
