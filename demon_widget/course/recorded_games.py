"""A student's games, recorded in the checks' outputs so that the notebook is enough."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..execution.capture import notebook_shell
from ..model import Game
from ..widget.host import is_handed_out

# Not a "+json" type, which editors parse and write back in their own way.
MIMETYPE = "application/vnd.demon-widget.game"
# JSON cannot hold this character, so it parts one game from the next.
SEPARATOR = "\x1e"


def record_games(games: Sequence[Game]) -> None:
    if games and notebook_shell() and not is_handed_out(Path.cwd()):
        count = "Your game is" if len(games) == 1 else f"Your {len(games)} games are"
        bundle = {
            MIMETYPE: SEPARATOR.join(game.to_json() for game in games),
            "text/plain": f"{count} recorded here. Save the notebook to keep the record.",
        }
        sys.modules["IPython"].display.display(bundle, raw=True)


def recorded_in(notebook: dict[str, Any]) -> list[str]:
    """The text of each saved game in a parsed notebook's outputs, once. None is replayed here."""
    outputs = [output for cell in _list(notebook, "cells") for output in _list(cell, "outputs")]
    records = (_text(_field(output, "data"), MIMETYPE) for output in outputs)
    texts = (text for record in records for text in record.split(SEPARATOR))
    return list(dict.fromkeys(filter(None, texts)))


def sources(notebook: dict[str, Any], *kinds: str) -> list[str]:
    """The text of each cell of these kinds."""
    cells = (cell for cell in _list(notebook, "cells") if _field(cell, "cell_type") in kinds)
    return [_text(cell, "source") for cell in cells]


def _field(record: object, name: str) -> object:
    return record.get(name) if isinstance(record, dict) else None


def _list(record: object, name: str) -> list[object]:
    value = _field(record, name)
    return value if isinstance(value, list) else []


def _text(record: object, name: str) -> str:
    """A notebook holds text whole, or as a list of lines."""
    parts = _list(record, name) or [_field(record, name)]
    return "".join(part for part in parts if isinstance(part, str))
