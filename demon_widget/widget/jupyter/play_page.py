"""The play page: a widget that reads the visitor's link, and puts up a board for it.

Only the browser knows its address, its date and the games that it has kept. So the board is made
when the browser has sent those, in the same way under Voilà and in JupyterLite.
"""

from datetime import date
from typing import Any

from ...model import PRESETS, Game, Rules
from ...model.daily import deal_of_the_day
from ...wording import storable
from ..link import TODAY, Link
from ..protocol import PageSnapshot, StoredFile, Visit
from ..saves.browser_storage import BrowserSaves
from ..sharing import typed_name
from .board import DemonWidget
from .snapshot_widget import SnapshotWidget, front_end


class PlayPage(SnapshotWidget):
    _esm, _css = front_end("page")

    def __init__(self) -> None:
        self.board: DemonWidget | None = None
        self._link = Link()
        self._notes: list[str] = []
        self._day = date.min
        self._daily_deal: int | None = None
        self._last_player = ""
        self._saves = BrowserSaves(lambda name, text: self.send(StoredFile(name=name, text=text)))
        super().__init__(self._shown())
        self.on_msg(self._on_message)

    def _on_message(self, _widget: object, message: Any, _buffers: object) -> None:
        try:
            if message["do"] == "visit" and not self.board:
                self._open(message)
            elif message["do"] == "restore":
                self._saves.restore(message["files"])
            elif message["do"] == "sign_in" and self.board:
                self._sign_in(self.board, typed_name(message["player"]))
        except Exception as error:  # Jupyter would show it nowhere.
            self._notes.append(storable(f"The page failed: {type(error).__name__}: {error}"))
        self._publish()

    def _open(self, visit: Visit) -> None:
        link, self._notes = Link.read(visit["query"])
        self._link = link
        self._day = link.deal if isinstance(link.deal, date) else date.fromisoformat(visit["today"])
        self._daily_deal = deal_of_the_day(self._day, link.rules or Rules())
        self._saves.restore(visit["files"])
        latest = self._saves.latest()
        self._last_player = latest.player if latest else ""

        wanted = Link.read(visit["place"])[0] if visit["place"] else link
        deal = wanted.deal
        if deal is None:
            unfinished = self._saves.latest(wanted.rules)
            deal = None if unfinished and unfinished.status == "playing" else TODAY
        self.board = DemonWidget(
            self._daily_deal if deal == TODAY or isinstance(deal, date) else deal,
            wanted.rules,
            allow_hints=link.hints,
            allow_undo=link.undo,
            autosave=self._saves,
        )
        self.board._state.asks_name = link.name
        self.board.observe(lambda _: self._publish(), "_snapshot")

    def _sign_in(self, board: DemonWidget, player: str) -> None:
        """On a shared computer, the next pupil gets a game of her own on the same deal."""
        game = board.game
        with game.lock:
            theirs = self._saves.resume(game.start, player)
            if game.player == player or (not theirs and not (game.player and game.moves)):
                return board._state.rename(player)
            fresh = Game(game.start if game.deal is None else game.deal, game.rules)
            fresh.player = player
            board._state.switch_to(theirs or fresh)

    def _publish(self) -> None:
        self._snapshot = self._shown()

    def _shown(self) -> PageSnapshot:
        game = self.board.game if self.board else None
        rules = self._link.rules or Rules()
        daily = game is not None and (game.deal, game.rules) == (self._daily_deal, rules)
        # A reload on the next day brings the next deal, unless it would interrupt this one.
        at_rest = game is None or (daily and not (game.moves and game.status == "playing"))
        proof = "can be won" if rules in PRESETS.values() else "may be lost under these rules"
        return {
            "boardModel": self.board.model_id if self.board else None,
            "notes": list(self._notes),
            "title": f"The deal for {self._day.day} {self._day:%B %Y} {proof}." if daily else "",
            "asksName": self._link.name,
            "player": game.player if game else "",
            "lastPlayer": self._last_player,
            "place": Link(game.deal, game.rules).query if game and not at_rest else "",
        }
