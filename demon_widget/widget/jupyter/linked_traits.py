"""Traits that drive the board. Setting one is a request, and it then reads what the game holds."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import traitlets

from ...model import Game, Rules, read_deal
from ...wording import quoted
from ..state import BoardState


class Driving(traitlets.Any):
    def __init__(self, request: Callable[[BoardState, Any], None], **options: Any) -> None:
        super().__init__(**options)
        self._request = request

    def __set__(self, board: Any, value: Any) -> None:
        with board.game.lock:
            self._request(board._state, value)


def set_deal(state: BoardState, deal: Any) -> None:
    if deal != state.game.deal and read_deal(deal, state.game.rules.heel_size) != state.game.deal:
        state.deal_fairly(Game(deal, state.game.rules))


def set_rules(state: BoardState, rules: Any) -> None:
    game = state.game
    if Rules.of(rules) != game.rules:
        state.deal_fairly(Game(game.origin, rules))


def set_move_count(state: BoardState, count: Any) -> None:
    if not isinstance(count, Real) or count % 1:
        raise traitlets.TraitError(f"move_count is a whole number, not {quoted(count)}")
    state.seek(int(float(count)))


def deal_for_page(deal: int | str | None, _board: object) -> int | None:
    """A deal's text names the hidden cards."""
    return deal if isinstance(deal, int) else None
