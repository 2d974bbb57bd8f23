"""Play."""

from typing import Any

from demon_widget import Card, Game, course, start
from demon_widget.course.authoring import (
    PACK,
    Exercises,
    NotDoneError,
    read_cards,
    read_game,
    require,
    showing,
)

FIRST_DEAL = 166
HALF_THE_PACK = 26
UNNAMED = "your name"

exercises = Exercises()


def _add_ending(number: str, name: str, puzzle: str, hint: str) -> None:
    exercises.puzzle(number, name, course.puzzle(puzzle).position, hint=hint)


def _is_named(game: Game) -> bool:
    try:
        return course.deal_for(game.player) != course.deal_for(UNNAMED)
    except ValueError:  # The name is blank.
        return False


def _is_own_deal(game: Game) -> bool:
    return _is_named(game) and game.start == start(course.deal_for(game.player))


@exercises.add("1.1")
def last_spade(answer: Any) -> None:
    position, cards = start(FIRST_DEAL), read_cards(answer)
    require(len(cards) == 1 and cards[0].suit == "S", "The answer is one spade.", position)
    require(
        cards[0].rank % 13 + 1 == position.base,
        f"It is not {cards[0].symbol}. Count thirteen spades, with the base rank as the first, "
        "going on from king to ace.",
        position,
    )


_add_ending("1.2", "first_win", "straight-2", "Which card does each foundation need next?")


@exercises.add("1.3")
def fit_on_ace(answer: Any) -> None:
    ace, cards = Card(1, "S"), set(read_cards(answer))
    for card in sorted(cards):
        require(
            card.fits_on(ace),
            f"{card.symbol} does not fit on A♠. Is it of the other colour, and one rank lower?",
            None if card is ace else showing(card, ace),
        )
    require(
        cards == {card for card in PACK if card.fits_on(ace)}, "Two different cards fit: name both."
    )


_add_ending("1.4", "building", "build-1", "Could the waste's top card wait on a column?")
_add_ending(
    "1.5", "holding_back", "hold-1", "Was a card that you sent up still needed in its column?"
)
_add_ending(
    "1.6",
    "using_the_grace",
    "grace-2",
    "Which card needs a place that only a foundation can give it?",
)


@exercises.add("1.7", points=2, played_on=_is_own_deal)
def own_deal(board: Any) -> None:
    game = read_game(board)
    is_begun = game.moves or game.undone
    if not _is_named(game) and game.player.strip():
        advice = "your own name between the quotes, and run that cell again to get your own deal"
        require(not is_begun, f"This deal is only an example. Put {advice}.")
        raise NotDoneError(f"put {advice}")
    require(
        _is_own_deal(game),
        "The game on the board is not your own deal, or does not bear your name. "
        "Run the cell with your name in it again to go back to your deal.",
    )
    if not is_begun:
        raise NotDoneError("play on its board, then check again")
    best = game.furthest
    require(
        best.score >= HALF_THE_PACK,
        f"You have {best.score} of the {HALF_THE_PACK} cards that you need. This deal can be won, "
        "so if you are stuck, press Undo or Restart and try another way.",
        best,
    )
