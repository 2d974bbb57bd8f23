"""An entrant, in a child process: it loads the entry, and plays each game.

It writes "unloadable" or "loaded", and then each "game", besides what its `Shell` does. Each
statement has the time limit to itself, and so do the games together.
"""

from pathlib import Path
from types import FunctionType
from typing import Any

from ... import players
from ...course.placeholder import is_untouched
from ...execution.capture import captured
from ...execution.given import load
from ...execution.referee import Strategy, play_episode
from ...execution.tracebacks import describe_error
from ...files import read_text
from ...model import start
from ...wording import listed
from ..marking.marker import Marker
from ..runner.cells import Cell
from ..runner.libraries import note_hidden_import_errors
from ..runner.parent import Orders, Write
from .find_entries import ENTRY, ENTRY_NAME, EXERCISE, SCRIPT


def play_entry(orders: Orders, write: Write) -> None:
    try:
        with captured("an entry cannot call input()"):
            baseline = orders.get("baseline")
            strategy = players.STRATEGIES[baseline] if baseline else _strategy(orders, write)
    except BaseException as error:
        said = " ".join(describe_error(error).split())
        if isinstance(error, SyntaxError):
            said = f"{type(error).__name__}: {error.msg} (line {error.lineno}) {error.text or ''}"
        return write("unloadable", f"It could not be loaded: {said[:300].strip()}")
    write("loaded", None)
    write("doing", None)
    for deal, seed in orders["games"]:
        position = start(deal, orders["rules"])
        write("game", play_episode(strategy, position, seed, orders["move_seconds"]))


def _strategy(orders: Orders, write: Write) -> Strategy:
    cells, script = orders["cells"], Path(SCRIPT).absolute()
    if not cells and "course.check(" in read_text(script):  # The lesson, exported.
        cells = [read_text(script)]
    names = Entrant(orders | {"cells": cells}, write).load() if cells else load(script)
    own = [n for n, f in names.items() if isinstance(f, FunctionType) and f.__globals__ is names]
    spelt = sorted(filter(ENTRY_NAME.fullmatch, names), key=lambda name: name != ENTRY)
    chosen = [n for n in (*spelt, "strategy", *([] if own[1:] else own)) if callable(names.get(n))]
    if not chosen:
        raise NameError(f"it must define a function called {ENTRY}")
    name = next((name for name in chosen if not is_untouched(EXERCISE, names[name])), chosen[0])
    if not cells:
        note_hidden_import_errors([Cell("", read_text(script))], [name], names, write)
    if name != ENTRY:
        write("note", f"It plays {name}, in place of {ENTRY}.")
    return names[name]  # type: ignore[no-any-return]


class Entrant(Marker):
    """It leaves all judging to the end, so as to play the last version that marking would pass."""

    def __init__(self, orders: Orders, write: Write) -> None:
        super().__init__(orders, write)
        self._homes: list[tuple[Any, str]] = []

    def check(self, name: str, answer: Any) -> None:
        if name == ENTRY:
            self.note_form(name, answer)

    def ready(self, *names: str) -> bool:
        return True

    def note_form(self, name: str, answer: Any) -> None:
        super().note_form(name, answer)
        is_new = name == ENTRY and all(answer is not known for known, _ in self._homes)
        if is_new and not is_untouched(EXERCISE, answer):
            self._homes.append((answer, self.shell.cell.lower()))

    def load(self) -> dict[str, Any]:
        self.run_cells()
        if not self._homes and (error := self.shell.syntax_error_in(ENTRY_NAME.pattern)):
            raise error
        # With one version and none of the lesson's helpers, there is nothing to choose.
        has_choice = self._homes and sum(map(len, self.forms.values())) > 1
        if has_choice and (used := {name: self.settle(name) for name in self.forms}[ENTRY]):
            self.write("note", f"As in marking, it plays with our {listed(sorted(used))}.")
        for form, home in self._homes:
            if form is self.forms[ENTRY][-1]:
                self.shell.user_ns[ENTRY] = form
                if any(other != home for _, other in self._homes):
                    self.write("note", f"It has more than one {ENTRY}, and plays that of {home}.")
        return self.shell.user_ns  # type: ignore[no-any-return]
