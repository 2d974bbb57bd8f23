"""One entrant's process: it loads the entry, and plays each game.

It writes to its transcript: ("doing", place), ("note", text), ("unloadable", text), ("loaded",) and
("game", outcome). Each statement has the time limit to itself, and so do the games together.
"""

import builtins
import json
import os
import sys
from pathlib import Path
from types import FunctionType
from typing import Any, NoReturn

from ... import course, players
from ...course.builtin import COURSE
from ...course.placeholder import is_untouched
from ...execution.capture import isolated
from ...execution.loader import empty_module, load
from ...execution.referee import Strategy, play_episode
from ...execution.tracebacks import describe_error
from ...files import decode, read_text
from ...model import start
from ..intake.contents import MAX_BYTES
from ..lessons.editions import edition_cells
from ..runner.cells import code_cells
from ..runner.child import RESTART_CLOCK, Orders, Write, serve
from ..runner.slicing import Statement, needed_for, read_cells
from .find_entries import DEFINES_ENTRY, ENTRY, ENTRY_NAME


class Loader:
    def __init__(self, orders: Orders, write: Write) -> None:
        self.path, self.write = Path(orders["entry"]), write
        # The places that ended an earlier process, which are not run again.
        self.fatal: list[str] = orders["fatal"]

    def strategy(self) -> Strategy:
        if self.path.suffix != ".py":
            names = self._run_cells(
                code_cells(
                    json.loads(decode(self.path.read_bytes(), self.path.name, limit=MAX_BYTES))
                )
            )
        elif "course.check(" in (script := read_text(self.path)):  # The lesson, exported.
            names = self._run_cells([script])
        else:
            names = load(self.path)
        own = [
            n for n, f in names.items() if isinstance(f, FunctionType) and f.__globals__ is names
        ]
        spelt = sorted(filter(ENTRY_NAME.fullmatch, names), key=lambda name: name != ENTRY)
        choices = [*spelt, "strategy", *own * (len(own) == 1)]
        chosen = [name for name in choices if callable(names.get(name))]
        if not chosen:
            raise NameError(f"it must define a function called {ENTRY}")
        name = next(
            (name for name in chosen if not is_untouched(COURSE.exercises[ENTRY], names[name])),
            chosen[0],
        )
        if name != ENTRY:
            self.write(("note", f"It plays {name}, in place of {ENTRY}."))
        return names[name]  # type: ignore[no-any-return]

    def _run_cells(self, cells: list[str]) -> dict[str, Any]:
        """Run all that the student wrote, and as much of the lesson's own code as that needs."""
        statements, errors = read_cells(cells, "Code cell")
        given = _handed_out()
        own = {each for each in statements if each.code not in given}
        needed = needed_for({ENTRY}.union(*(each.uses for each in own)), statements)
        names = empty_module(self.path, "__main__")
        vars(builtins).update(display=lambda *_, **__: None)
        names["get_ipython"] = _no_magics  # Not in builtins, where libraries would find it.
        vars(course).update(check=lambda *_: None, ready=lambda *_: True)
        for each in statements:
            # A blank copy, pasted below, must not replace an answer.
            is_pasted = each.is_placeholder and each.binds <= names.keys()
            if (each in own or each.changes & needed) and not is_pasted:
                self._run(each, names)
        for code, error in errors.items():
            if DEFINES_ENTRY.search(code) and not any(map(ENTRY_NAME.fullmatch, names)):
                raise error
            self.write(("note", f"Part of {error.filename} was left out: {_said(error)}"))
        return names

    def _run(self, statement: Statement, names: dict[str, Any]) -> None:
        place = f"{statement.cell}, line {statement.node.lineno}"
        if place not in self.fatal:
            self.write(("doing", place))
            self.write(RESTART_CLOCK)
            try:
                statement.run(names)
            except _Magic:
                self.write(("note", f"{place} was left out: it is a magic or a shell command."))
            except BaseException as error:  # As in a notebook, the other cells still run.
                self.write(("note", f"{place} was left out: {_said(error)}"))


def _handed_out() -> set[str]:
    """The code of the lessons whose notebooks are entries. Their demonstrations are slow."""
    lessons = [lesson for lesson in COURSE.lessons if ENTRY in lesson.exercises]
    cells = [cell for lesson in lessons for cell in edition_cells(lesson, "student")]
    return {each.code for each in read_cells(cells, "Lesson cell")[0]}


class _Magic(Exception):
    """The entry asked for IPython, which is not there."""


def _no_magics() -> NoReturn:
    raise _Magic("magics and shell commands are not run")


def _said(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        text = (error.text or "").strip()[:200]
        return f"{type(error).__name__}: {error.msg} (line {error.lineno}) {text}".strip()
    return " ".join(describe_error(error).split())


def play(orders: Orders, write: Write) -> None:
    if baseline := orders.get("baseline"):
        strategy = players.STRATEGIES[baseline]
    else:
        os.chdir(Path(orders["entry"]).parent)
        sys.path += orders["modules"]
        try:
            with isolated(orders["seed"]):
                strategy = Loader(orders, write).strategy()
        except BaseException as error:
            return write(("unloadable", f"It could not be loaded: {_said(error)}"))
    write(("loaded",))
    write(RESTART_CLOCK)
    for deal, seed in zip(orders["deals"], orders["seeds"], strict=True):
        write(
            (
                "game",
                play_episode(strategy, start(deal, orders["rules"]), seed, orders["move_seconds"]),
            )
        )


if __name__ == "__main__":
    serve(play)
