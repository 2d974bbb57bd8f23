"""Argument handling: which game a new board opens with."""

from collections.abc import Mapping
from typing import Any

from ..model import Game, Rules
from ..model.formats.solvitaire_piles import is_solvitaire
from ..model.given_games import game_in_row, row_fields
from ..model.steps import Step, single_steps
from .saves.autosave import Autosave


def opening(
    deal: Any, rules: Rules | str | None, autosave: Autosave | None
) -> tuple[Game, tuple[str, list[Step]] | None]:
    """The game, and the title and steps of any line to show on it."""
    if isinstance(deal, Game):
        game, line = deal, None
    elif (isinstance(deal, Mapping) and not is_solvitaire(deal)) or hasattr(deal, "strategy"):
        game, line = _simulated(deal)
    else:
        fresh = Game(deal, rules)
        return (autosave and _resumed(autosave, fresh, deal, rules)) or fresh, None
    if rules is not None and Rules.of(rules) != game.rules:
        raise ValueError(f"This game has its own rules ({game.rules.name})")
    return game, line


def _resumed(autosave: Autosave, fresh: Game, deal: object, rules: object) -> Game | None:
    if deal is not None:
        return autosave.resume(fresh.start)
    latest = autosave.latest(None if rules is None else fresh.rules)
    return latest if latest and latest.status == "playing" else None


def _simulated(row: Any) -> tuple[Game, tuple[str, list[Step]]]:
    """A row of simulate's table: its deal, with what the strategy played as a line."""
    played, fields = game_in_row(row), row_fields(row)
    ending = [fields.get(name) for name in ("ended", "message")]
    notes = ": ".join(note for note in ending if isinstance(note, str) and note)
    game = Game(played.start if played.deal is None else played.deal, played.rules)
    title = f"As {played.player} played it" + (f" ({notes[:200]})" if notes else "")
    return game, (title, single_steps(game.position, played.moves))
