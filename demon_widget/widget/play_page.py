"""The play page: it reads the visitor's link, and runs a board for it. It needs no Jupyter.

Only the browser knows its address, its date and the games that it has kept, so the board is made
when the browser has sent those. A host only carries messages: a worker on the static site, and a
widget under Voilà.
"""

from collections.abc import Callable
from datetime import date
from importlib import import_module
from typing import Any

from ..model import Game, Rules
from ..model.daily import deal_of_the_day, is_proved_winnable
from ..wording import storable
from .commands import answer
from .help.solver_loading import SOLVER_PREPARATION
from .link import TODAY, Link
from .protocol import PageSnapshot, ToPage, Visit
from .saves.browser_storage import BrowserSaves
from .session import Session
from .sharing import sign_in


class Page:
    def __init__(self, send: Callable[[ToPage], object]) -> None:
        self._send = send
        self.session: Session | None = None
        self._link = Link()
        self._linked: Game | None = None
        """A game of the deal that the link names, if it names one."""
        self._notes: list[str] = []
        self._day = date.min
        self._daily_deal: int | None = None
        self._last_player = ""
        self._sent = self._shown()
        self._saves = BrowserSaves(lambda name, text: send({"file": {"name": name, "text": text}}))

    def receive(self, message: Any) -> None:
        try:
            if message["do"] == "visit" and not self.session:
                self._open(message)
            elif message["do"] == "restore":
                self._saves.restore(message["files"])
            elif self.session:
                self._obey(self.session, message)
        except Exception as error:  # No host would show it.
            self._notes.append(storable(f"The page failed: {type(error).__name__}: {error}"))
        if (shown := self._shown()) != self._sent:
            self._sent = shown
            self._send({"page": shown})
        if self.session and message.get("do") == "visit":
            self._send({"board": self.session.snapshot})

    def _obey(self, session: Session, message: Any) -> None:
        command, before = message.get("command") or {}, session.snapshot["serial"]
        with session.state.game.lock:
            if message["do"] == "sign_in":
                sign_in(session.state, message["player"], first=self._linked)
                session.state.renamed_from = None
            reply = answer(session, command) if command else None
            if session.snapshot["serial"] != command.get("serial", before):
                self._send({"board": session.snapshot})
        if reply:
            self._send({"reply": reply})
        import_module("bs4")  # Reading a save needs it, and a later click should not wait for it.
        if session.state.allow_hints:
            SOLVER_PREPARATION.begin()

    def _open(self, visit: Visit) -> None:
        link, self._notes = Link.read(visit["query"])
        self._link = link
        self._day = link.deal if isinstance(link.deal, date) else date.fromisoformat(visit["today"])
        self._daily_deal = deal_of_the_day(self._day, link.rules or Rules())
        self._linked = None if link.deal is None else Game(self._deal(link.deal), link.rules)
        self._saves.restore(visit["files"])
        latest = self._saves.latest()
        self._last_player = latest.player if latest else ""

        wanted = Link.read(visit["place"])[0] if visit["place"] else link
        deal = wanted.deal
        if deal is None:
            unfinished = self._saves.latest(wanted.rules)
            deal = None if unfinished and unfinished.status == "playing" else TODAY
        self.session = Session(
            self._deal(deal),
            wanted.rules,
            allow_hints=link.hints,
            allow_undo=link.undo,
            autosave=self._saves,
        )
        state = self.session.state
        state.link, state.given_start = link, self._linked.start if self._linked else None
        state.offer = None if link.name else state.offer  # It may be another pupil's game.
        state.publish()

    def _deal(self, deal: int | str | date | None) -> int | str | None:
        return self._daily_deal if deal == TODAY or isinstance(deal, date) else deal

    def _shown(self) -> PageSnapshot:
        game = self.session.state.game if self.session else None
        rules = self._link.rules or Rules()
        daily = game is not None and (game.deal, game.rules) == (self._daily_deal, rules)
        # A reload on the next day brings the next deal, unless it would interrupt this one.
        at_rest = game is None or (daily and not (game.moves and game.status == "playing"))
        proof = "can be won" if is_proved_winnable(rules) else "may be lost under these rules"
        return {
            "notes": list(self._notes),
            "title": f"The deal for {self._day.day} {self._day:%B %Y} {proof}." if daily else "",
            "asksName": self._link.name,
            "player": game.player if game else "",
            "lastPlayer": self._last_player,
            "place": Link(game.deal, game.rules).query if game and not at_rest else "",
        }
