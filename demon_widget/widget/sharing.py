"""What leaves the board: a result code, a link to the deal, and a file named for the player."""

import json
import re

from ..model import Game
from ..model.formats.saved_game import MAX_PLAYER
from ..wording import storable
from .host import binder_launch
from .link import Link
from .protocol import Exported, Shared
from .state import BoardState

MAX_NAME_IN_FILE = 40


def typed_name(text: str) -> str:
    return storable(" ".join(text.split())[:MAX_PLAYER])


def shared(state: BoardState) -> Shared:
    game, launch = state.game, binder_launch()
    link = Link(game.deal, game.rules, state.allow_hints, state.allow_undo, state.asks_name)
    has_deal = game.deal is not None
    return {
        "code": game.to_code(),
        "query": link.query if has_deal else None,
        "binderLink": link.on_binder(launch) if launch and has_deal else None,
    }


def exported(game: Game) -> Exported:
    text = game.to_json()
    compact = json.dumps(json.loads(text), separators=(",", ":"))
    code = (
        "import demon_widget as demon; "
        f"board = demon.DemonWidget(demon.Game.from_json({compact!r})); board"
    )
    deal = game.deal if isinstance(game.deal, int) else ""
    # Only what some system forbids is left out, so that a name in any script stays whole.
    words = re.split(r"""[\x00-\x20"*/:<>?\\|.,]+""", game.player[:MAX_NAME_IN_FILE])
    stem = "-".join(filter(None, ("demon", str(deal), *words)))
    return {"name": f"{stem}.json", "text": text, "code": code}
