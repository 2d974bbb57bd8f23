"""Play."""

from typing import Any

from ...model import PACK, Card, Game, NotationError, Position, start
from ...model.cards import read_cards
from ...model.typed import tidy
from ..exercise import MistakeError, NotDoneError, exercise, require, shown
from ..personal import deal_for, student_key
from ..puzzle_book import puzzle
from .samples import showing

FIRST_DEAL = 166
UNNAMED = "your name"
HALF_THE_PACK = 26


@exercise("1.1")
def last_spade(answer: Any) -> None:
    position, cards = start(FIRST_DEAL), _cards(answer)
    require(len(cards) == 1 and cards[0].suit == "S", "The answer is one spade.", position)
    require(
        cards[0].rank % 13 + 1 == position.base,
        f"It is not {cards[0].symbol}. Count thirteen spades, with the base rank as the first, "
        "going on from king to ace.",
        position,
    )


@exercise("1.2")
def first_win(board: Any) -> None:
    _require_win(board, "straight-2", "Which card does each foundation need next?")


@exercise("1.3")
def fit_on_ace(answer: Any) -> None:
    ace, cards = Card(1, "S"), set(_cards(answer))
    for card in sorted(cards):
        require(
            card.fits_on(ace),
            f"{card.symbol} does not fit on A♠. Is it of the other colour, and one rank lower?",
            None if card is ace else showing(card, ace),
        )
    require(
        cards == {card for card in PACK if card.fits_on(ace)}, "Two different cards fit: name both."
    )


@exercise("1.4")
def building(board: Any) -> None:
    _require_win(board, "build-1", "Could the waste's top card wait on a column?")


@exercise("1.5")
def holding_back(board: Any) -> None:
    _require_win(board, "hold-1", "Was a card that you sent up still needed in its column?")


@exercise("1.6")
def using_the_grace(board: Any) -> None:
    _require_win(board, "grace-2", "Which card needs a place that only a foundation can give it?")


@exercise("1.7", points=2)
def own_deal(board: Any) -> None:
    game = _played_game(board)
    require(
        game.player.strip() and student_key(game.player) != UNNAMED,
        "Put your own name between the quotes and run that cell again: it gives you your own deal.",
    )
    require(
        game.start == start(deal_for(game.player)),
        "This is not your own deal. Run the cell with your name in it again to go back to it.",
    )
    best = furthest_position(game)
    require(
        best.score >= HALF_THE_PACK,
        f"You have {best.score} of the {HALF_THE_PACK} cards that you need. This deal can be won, "
        "so if you are stuck, undo some moves and try another way.",
        best,
    )


def furthest_position(game: Game) -> Position:
    """The best position of a game, counting the moves that were undone to look back over it."""
    with game.lock:
        positions, undone = list(game.positions), game.undone
    for move in undone:
        positions.append(positions[-1].play(move))
    return max(reversed(positions), key=lambda position: position.score)


def _cards(answer: Any) -> tuple[Card, ...]:
    text = " ".join(map(str, answer)) if isinstance(answer, list | tuple | set) else str(answer)
    try:
        return read_cards(tidy(text, "a card").replace(" AND ", " "))
    except NotationError as error:
        raise MistakeError(f"{error}.") from None


def _played_game(board: Any) -> Game:
    game = getattr(board, "game", board)
    if not isinstance(game, Game):
        raise MistakeError(f"The check needs the board, but was given {shown(board)}.")
    if not game.moves and not game.undone:
        raise NotDoneError("play on its board, then check again")
    return game


def _require_win(board: Any, name: str, nudge: str) -> None:
    game = _played_game(board)
    require(
        game.start == puzzle(name).position,
        "The board holds a different game. Run its cell again to go back to the puzzle.",
    )
    require(
        furthest_position(game).won,
        f"You have {game.score} of the 52 cards up. {nudge} Undo and Restart are free.",
        game.position,
    )
