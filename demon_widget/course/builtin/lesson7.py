"""How the widget works. Each check links the student's work to a new board, and plays on it."""

import sys
from collections.abc import Iterator
from typing import Any

from demon_widget import Position, course
from demon_widget.course.authoring import Attempt, Exercises, sample_positions, shown

PUZZLE = "grace-1"
# From one of these deals to the other, the only trait that changes is `position`.
A_CARD_GOES_UP, NO_CARD_GOES_UP = 166, 1

exercises = Exercises()


@exercises.add("7.1")
def record_scores(function: Any) -> None:
    attempt = Attempt(function)
    with attempt.board(course.puzzle(PUZZLE).position) as board:
        scores = attempt(board)
        attempt.require(isinstance(scores, list), f"gave {shown(scores)}, but must give a list.")
        wanted = [board.score]
        for happened in _events(board, attempt):
            if board.score != wanted[-1]:
                wanted.append(board.score)
            attempt.require(
                scores == wanted,
                f"holds {shown(scores)} {happened}. It should start with the score at the time of "
                "the call, and gain the new score each time that the score changes.",
            )


@exercises.add("7.2")
def score_bar(function: Any) -> None:
    attempt = Attempt(function)
    with attempt.board(course.puzzle(PUZZLE).position) as board:
        bar = _widget(attempt, board, ("IntProgress", "FloatProgress"))
        attempt.require(bar.max == 52, f"is full at {bar.max}. At what score should it be full?")
        for happened in _events(board, attempt):
            attempt.require(
                bar.value == board.score,
                f"shows {bar.value} {happened}, when the score is {board.score}. Is it linked?",
            )


@exercises.add("7.3", points=2)
def up_button(function: Any) -> None:
    attempt = Attempt(function)
    with attempt.board(NO_CARD_GOES_UP) as board:
        button = _widget(attempt, board, ("Button",))
        attempt.picture = board.game.position
        attempt.require(
            button.disabled,
            "has disabled=False before any move, but no card can go up here. "
            "Is it set once at the start?",
        )
    with attempt.board(course.puzzle(PUZZLE).position) as board:
        button = _widget(attempt, board, ("Button",))
        attempt.require(not board.game.moves, "played a move before anyone pressed the button.")
        for happened in _events(board, attempt):
            before = board.game.position
            ups = [move for move in before.legal_moves() if move.target == "foundation"]
            attempt.require(
                button.disabled != bool(ups),
                f"has disabled={button.disabled} {happened}. Can a card go up here? "
                "Which trait changes whenever the cards do?",
            )
            if ups:
                _press(button, attempt)
                is_one_move = board.game.position in map(before.play, ups)
                attempt.require(is_one_move, "did not send exactly one card up when pressed here.")
                board.undo()


@exercises.add("7.4")
def pile_chart(function: Any) -> None:
    attempt = Attempt(function)
    for position in sample_positions()[40::250]:
        figure = attempt(position)
        axes = getattr(figure, "axes", None)
        attempt.require(isinstance(axes, list) and axes, f"gave {shown(figure)}, not a Figure.")
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)  # Or a notebook would show each one that pyplot made.
        heights = [int(bar.get_height()) for bar in figure.axes[0].patches]
        attempt.require(
            heights == _pile_sizes(position),
            f"drew bars of heights {heights}. Count the cards in the picture, in the order heel, "
            "hand, waste, all the columns, all the foundations.",
        )
        attempt.require(figure.axes[0].get_ylabel(), "has no label on its y axis.")


@exercises.add("7.5", points=2)
def follow(function: Any) -> None:
    def draw(position: Position) -> str:
        return f"<pre>{position}</pre>"

    attempt = Attempt(function)
    with attempt.board(course.puzzle(PUZZLE).position) as board:
        label = _widget(attempt, board, ("HTML",), draw)
        for happened in _events(board, attempt):
            attempt.require(
                label.value == draw(board.game.position),
                f"does not hold what `draw` gives for the position {happened}. "
                "Which trait changes whenever the cards do, even at a draw or a new deal?",
            )


def _widget(attempt: Attempt, board: Any, kinds: tuple[str, ...], *more: Any) -> Any:
    import ipywidgets

    widget = attempt(board, *more)
    is_right = any(isinstance(widget, getattr(ipywidgets, kind)) for kind in kinds)
    attempt.require(is_right, f"gave {shown(widget)}, but must give a widgets.{kinds[0]}.")
    return widget


def _press(button: Any, attempt: Attempt) -> None:
    # `click` would print a handler's error, with a traceback, and carry on.
    for handler in button._click_handlers.callbacks:
        try:
            handler(button)
        except Exception as error:
            raise attempt.mistake("gave a button that failed.", error) from None


def _events(board: Any, attempt: Attempt) -> Iterator[str]:
    """Do what a player might, saying each time what has happened."""
    for happened in _play(board):
        attempt.picture = board.game.position
        yield happened


def _play(board: Any) -> Iterator[str]:
    yield "before any move"
    for move in course.puzzle(PUZZLE).line:
        board.play(move)
        yield f"after the move {move}"
    board.undo()
    yield "after an undo"
    board.game.restart()
    yield "after Restart"
    for deal in (A_CARD_GOES_UP, NO_CARD_GOES_UP):
        board.new_game(deal)
        yield "after a new deal"
    board.play("draw")
    yield "after a draw in a new deal"


def _pile_sizes(position: Position) -> list[int]:
    in_columns = sum(map(len, position.columns))
    return [len(position.heel), len(position.hand), len(position.waste), in_columns, position.score]
