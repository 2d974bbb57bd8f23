"""Who is playing, and what leaves the board: a result code, a link, and a file named for them."""

import json
import re

from ..model import Game, Position
from ..model.formats.saved_game import MAX_PLAYER
from ..names import is_same_name
from ..wording import counted, storable
from .display.narration import game_name
from .host import binder_launch
from .link import Link
from .protocol import Exported, Result, Shared
from .state import BoardState

MAX_NAME_IN_FILE = 40


def sign_in(state: BoardState, typed: str, *, first: Game | None = None) -> None:
    """Name the player. Where pupils share a browser, another name is another pupil.

    She gets a game of her own: on the deal of `first`, or else on the one that is on the board.
    """
    game, player = state.game, storable(" ".join(typed.split())[:MAX_PLAYER])
    is_played = bool(game.moves or game.undone)
    if state.link is None or (is_played and not game.player):
        return state.rename(player)
    if not player or is_same_name(player, game.player):
        return None
    dealt = first or game
    fresh = Game(dealt.origin, dealt.rules)
    theirs = next(state.games_from(fresh.start, lambda name: is_same_name(name, player)), None)
    if not (theirs or game.player) and game.start == fresh.start:
        return state.rename(player)
    fresh.player = player
    state.switch_to(theirs or fresh)
    state.renamed_from = game if is_played else None
    return None


def correct_name(state: BoardState) -> None:
    """The last change of name was no new pupil, so the game that was left is taken up again."""
    if game := state.renamed_from:
        player, state.renamed_from = state.game.player, None
        state.switch_to(game)
        state.rename(player)


def shared(state: BoardState) -> Shared:
    game, launch = state.game, binder_launch()
    asks_name = state.link is not None and state.link.name
    link = Link(game.deal, game.rules, state.allow_hints, state.allow_undo, asks_name)
    has_deal, left = game.deal is not None, state.renamed_from
    return {
        "results": _results(state),
        "query": link.query if has_deal else None,
        "binderLink": link.on_binder(launch) if launch and has_deal else None,
        "leftBy": left.player if left and not game.moves else None,
    }


def _results(state: BoardState) -> list[Result]:
    """What can be handed in, the likeliest first: a best game, and not whatever is on the board."""
    activity = state.given_start if state.link and state.link.name else None
    firsts = dict.fromkeys(filter(None, (activity, state.game.start)))
    games = [*filter(None, (_best(state, first) for first in firsts)), state.game]
    distinct = {(game.start, game.moves): game for game in games}
    return [
        {"code": each.to_code(), "label": _label(each, state.game)} for each in distinct.values()
    ]


def _best(state: BoardState, first: Position) -> Game | None:
    player = state.game.player
    games = state.games_from(first, lambda name: is_same_name(name, player))
    played = (game.at_furthest() for game in games if game.moves or game.undone)
    return max(played, key=lambda game: game.score, default=None)


def _label(game: Game, current: Game) -> str:
    is_current = (game.start, game.moves) == (current.start, current.moves)
    result = "a win" if game.position.won else f"score {game.score}"
    which = "The game on the board" if is_current else f"Your best game ({game_name(game)})"
    return f"{which}: {result}, in {counted(len(game.moves), 'move')}"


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
