"""One entrant's process: it loads the entry, and plays each game.

It writes ("unloadable", text), ("loaded",) and ("game", outcome), besides what its `Shell` does.
Each statement has the time limit to itself, and so do the games together.
"""

import json
import random
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy

from ... import course, players
from ...course.builtin import COURSE
from ...course.checker import PASSED, run_checks
from ...course.placeholder import is_untouched
from ...execution.capture import captured
from ...execution.loader import load
from ...execution.referee import Strategy, play_episode
from ...execution.tracebacks import describe_error
from ...files import decode, read_text
from ...model import start
from ..intake.contents import MAX_BYTES
from ..runner.cells import cells_to_run, code_cells
from ..runner.child import Orders, Write, serve
from .find_entries import DEFINES_ENTRY, ENTRY, ENTRY_NAME

EXERCISE = COURSE.exercises[ENTRY]
(LESSON,) = (lesson for lesson in COURSE.lessons if ENTRY in lesson.exercises)


def strategy_in(path: Path, orders: Orders, write: Write) -> Strategy:
    if path.suffix != ".py":
        cells = code_cells(json.loads(decode(path.read_bytes(), "It", limit=MAX_BYTES)))
        names = _run_cells(cells, orders, write)
    elif "course.check(" in (script := read_text(path)):  # The lesson, exported.
        names = _run_cells([script], orders, write)
    else:
        names = load(path)
    own = [n for n, f in names.items() if isinstance(f, FunctionType) and f.__globals__ is names]
    spelt = sorted(filter(ENTRY_NAME.fullmatch, names), key=lambda name: name != ENTRY)
    chosen = [
        n for n in (*spelt, "strategy", *(own if len(own) == 1 else ())) if callable(names.get(n))
    ]
    if not chosen:
        raise NameError(f"it must define a function called {ENTRY}")
    name = next((name for name in chosen if not is_untouched(EXERCISE, names[name])), chosen[0])
    if name != ENTRY:
        write(("note", f"It plays {name}, in place of {ENTRY}."))
    return names[name]  # type: ignore[no-any-return]


def _run_cells(cells: list[str], orders: Orders, write: Write) -> dict[str, Any]:
    """Of several versions of the strategy, it keeps the last that marking would pass."""
    from ..runner.shell import Shell

    shell = Shell.instance(write, orders["fatal"])
    names: dict[str, Any] = shell.user_ns
    versions: list[tuple[Any, str]] = []

    def note_version(name: object, answer: Any) -> None:
        is_new = all(answer is not known for known, _ in versions)
        if name == ENTRY and is_new and callable(answer) and not is_untouched(EXERCISE, answer):
            versions.append((answer, shell.cell))

    shell.after_statement = lambda: note_version(ENTRY, names.get(ENTRY))
    vars(course).update(check=note_version, ready=lambda *_: True, summary=lambda *_: None)
    for cell in cells_to_run(cells, [LESSON]):
        shell.run(cell)
    if versions[1:]:
        passing = (
            v for v in reversed(versions) if _passes(v[0], f"{ENTRY} from {v[1]}", orders, write)
        )
        versions = [next(passing, versions[-1])]
        write(
            ("note", f"It has more than one {ENTRY}, and plays that of {versions[0][1].lower()}.")
        )
    if versions:
        names[ENTRY] = versions[0][0]
    for code, error in () if versions else shell.syntax_errors.items():
        if DEFINES_ENTRY.search(code):
            raise error
    return names


def _passes(answer: Any, place: str, orders: Orders, write: Write) -> bool:
    write(("doing", place))
    return place not in orders["fatal"] and run_checks(LESSON, EXERCISE, answer).outcome == PASSED


def _said(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        text = (error.text or "").strip()[:200]
        return f"{type(error).__name__}: {error.msg} (line {error.lineno}) {text}".strip()
    return " ".join(describe_error(error).split())


def play(orders: Orders, write: Write) -> None:
    if baseline := orders.get("baseline"):
        strategy = players.STRATEGIES[baseline]
    else:
        random.seed(orders["seed"])
        numpy.random.seed(orders["seed"] % 2**32)
        try:
            with captured("an entry cannot call input()"):
                strategy = strategy_in(Path(orders["entry"]).absolute(), orders, write)
        except BaseException as error:
            return write(("unloadable", f"It could not be loaded: {_said(error)}"))
    write(("loaded",))
    write(("doing", None))
    for deal, seed in zip(orders["deals"], orders["seeds"], strict=True):
        outcome = play_episode(strategy, start(deal, orders["rules"]), seed, orders["move_seconds"])
        write(("game", outcome))


if __name__ == "__main__":
    serve(play)
