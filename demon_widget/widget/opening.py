"""Which game a new board shows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..model import Game, Move, Rules
from .autosave import Autosave


class Opening(NamedTuple):
    game: Game
    line: tuple[Move, ...] | None = None
    line_title: str = ""


def opening(deal: Any, rules: Rules | str | None, autosave: Autosave | None) -> Opening:
    if isinstance(deal, Game):
        found = Opening(deal)
    elif isinstance(deal, Mapping) or hasattr(deal, "strategy"):
        found = _simulated(deal)
    else:
        fresh = Game(deal, rules)
        return Opening((autosave and _resumed(autosave, fresh, deal, rules)) or fresh)
    if rules is not None and Rules.of(rules) != found.game.rules:
        raise ValueError(f"This game has its own rules ({found.game.rules.name})")
    return found


def _resumed(autosave: Autosave, fresh: Game, deal: object, rules: object) -> Game | None:
    if deal is not None:
        return autosave.resume(fresh.start)
    latest = autosave.recent(None if rules is None else fresh.rules)[:1]
    return next((game for game in latest if game.status == "playing"), None)


def _simulated(row: Any) -> Opening:
    """A row of simulate's table: its deal, with what the strategy played as a line."""
    from ..analysis import replay

    played = replay(row)
    row = row.iloc[0] if hasattr(row, "columns") else row
    fields = row._asdict() if hasattr(row, "_asdict") else row
    ending = [fields.get(name) for name in ("ended", "message")]
    notes = ": ".join(note for note in ending if isinstance(note, str) and note)
    game = Game(played.start if played.deal is None else played.deal, played.rules)
    title = f"As {played.player} played it" + (f" ({notes[:200]})" if notes else "")
    return Opening(game, played.moves, title)
