"""A move in a player's words: what it does, or which rule it breaks."""

from .cards import FULL_FOUNDATIONS, RANK_NAMES, SUIT_NAMES, SUITS, Card, Pile
from .moves import DRAW, Move
from .piles import AnyPiles


def describe_move(table: AnyPiles, move: Move) -> str:
    card = move.card
    if card is None:
        return "draw from the hand" if move == DRAW else "turn the waste over"
    column = table.columns[move.column - 1] if move.column else ()
    if move.column is None:
        where = "to its foundation"
    elif move.under:
        where = f"under {column[0].symbol}, the first card of column {move.column}"
    else:
        where = f"onto {column[-1].symbol}" if column else f"to empty column {move.column}"
    if move.source == "foundation":
        return f"use the grace: {card.symbol} from its foundation {where}"
    if move.source != "column":
        return f"{card.symbol} from the {move.source} {where}"
    number, home = _column_of(table, card)
    carried = len(home) - 1 - home.index(card)
    load = {0: "", 1: " and the card on it"}.get(carried, f" and the {carried} cards on it")
    return f"{card.symbol}{load} from column {number} {where}"


def explain_refusal(table: AnyPiles, move: Move) -> str:
    """Why an illegal move is illegal. It never tells where a hidden card lies."""
    card = move.card
    if card is None:
        return _explain_hand(table)
    if card in table.foundations[card.suit]:
        return _explain_grace(table, move, card)
    number, home = _column_of(table, card)
    if not home and card not in (*table.heel[-1:], *table.waste[-1:]):
        if card in table.waste:
            return f"{card.symbol} is covered: only the waste's top card can be played"
        return f"{card.symbol} is not in play: it is face down"
    if move.under:
        return "Only a grace, from a foundation, can put a card under the first card of a column"
    if move.column is None:
        if home and card is not home[-1]:
            return (
                f"{card.symbol} is covered: only the last card of a column can go to a foundation"
            )
        suit = SUITS.index(card.suit)
        needed = FULL_FOUNDATIONS[table.base][suit][table.heights[suit]]
        return f"The {SUIT_NAMES[card.suit]} foundation needs {needed.symbol}, not {card.symbol}"
    if move.column == number:
        return f"{card.symbol} is already in column {number}"
    column = table.columns[move.column - 1]
    if table.rules.partial_runs == "foot" and card in home[1:-1]:
        return "Under these rules a column gives up only its last card, or all of itself"
    if not column:
        return _explain_gap(table)
    if card in table.heel[-1:] and not table.rules.heel_to_column:
        return "Under these rules a card from the heel only fills a gap or goes to a foundation"
    if home and card is not home[0] and not table.rules.partial_runs:
        return "Under these rules only a whole column may move onto another"
    return _explain_misfit(card, column[-1])


def explain_staying_up(table: AnyPiles) -> str:
    """Why a foundation's top card that has no move has none."""
    if not table.rules.grace:
        return "These rules have no grace: a card on a foundation stays there"
    if not table.grace_left:
        return "The grace has been used: there is only one a game"
    return "A grace must fit on a column's last card or under its first, and this one fits neither"


def _column_of(table: AnyPiles, card: Card) -> tuple[int, Pile]:
    homes = (home for home in enumerate(table.columns, start=1) if card in home[1])
    return next(homes, (0, ()))


def _explain_hand(table: AnyPiles) -> str:
    if table.hand:
        return "The waste can be turned over only when the hand is empty"
    if not table.waste:
        return "The hand and the waste are both empty"
    if table.passes_left == 0:
        return "The hand is empty, and no pass is left"
    return "The hand is empty: redeal to turn the waste over"


def _explain_grace(table: AnyPiles, move: Move, card: Card) -> str:
    if move.column is None:
        return f"{card.symbol} is already on its foundation"
    if not (table.rules.grace and table.grace_left):
        return explain_staying_up(table)
    if card is not table.foundations[card.suit][-1]:
        return f"{card.symbol} is covered: a grace takes a foundation's top card"
    column = table.columns[move.column - 1]
    if not column:
        return "A grace cannot fill an empty column"
    return _explain_misfit(column[0], card) if move.under else _explain_misfit(card, column[-1])


def _explain_gap(table: AnyPiles) -> str:
    return {
        "never": "Once the heel is gone, an empty column stays empty",
        "waste": "Only the waste's top card may fill an empty column",
        "any": "A whole column cannot move to an empty one",
    }[table.rules.late_gaps]


def _explain_misfit(card: Card, other: Card) -> str:
    if card.fits_on(other):
        return f"{other.symbol} is of the base rank, and under these rules nothing is built on it"
    colour = "black" if card.red else "red"
    return f"{card.symbol} needs a {colour} {RANK_NAMES[card.rank % 13 + 1]}, not {other.symbol}"
