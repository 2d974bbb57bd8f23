"""An entrant, in a child process: it loads the entry, and plays each game.

It writes "unloadable" or "loaded", and then each "game", besides what its `Shell` does. Each
statement has the time limit to itself, and so do the games together.
"""

from pathlib import Path
from types import FunctionType
from typing import Any

from ... import course, players
from ...course.checker import PASSED, run_checks
from ...course.placeholder import is_untouched
from ...execution.capture import captured
from ...execution.given import load
from ...execution.referee import Strategy, play_episode
from ...execution.tracebacks import describe_error
from ...files import read_text
from ...model import start
from ..runner.cells import cells_to_run
from ..runner.parent import Orders, Write
from ..runner.shell import Shell
from .find_entries import ENTRY, ENTRY_NAME, EXERCISE, LESSON, SCRIPT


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
    names = _run_cells(cells, orders, write) if cells else load(script)
    own = [n for n, f in names.items() if isinstance(f, FunctionType) and f.__globals__ is names]
    spelt = sorted(filter(ENTRY_NAME.fullmatch, names), key=lambda name: name != ENTRY)
    chosen = [n for n in (*spelt, "strategy", *([] if own[1:] else own)) if callable(names.get(n))]
    if not chosen:
        raise NameError(f"it must define a function called {ENTRY}")
    name = next((name for name in chosen if not is_untouched(EXERCISE, names[name])), chosen[0])
    if name != ENTRY:
        write("note", f"It plays {name}, in place of {ENTRY}.")
    return names[name]  # type: ignore[no-any-return]


def _run_cells(cells: list[str], orders: Orders, write: Write) -> dict[str, Any]:
    """Of several versions of the strategy, it keeps the last that marking would pass."""
    shell = Shell.instance(write, orders["fatal"])
    names: dict[str, Any] = shell.user_ns
    versions: list[tuple[Any, str]] = []

    def note_version(name: object, answer: Any) -> None:
        is_new = all(answer is not known for known, _ in versions)
        if name == ENTRY and is_new and callable(answer) and not is_untouched(EXERCISE, answer):
            versions.append((answer, shell.cell.lower()))

    def passes(version: tuple[Any, str]) -> bool:
        write("doing", place := f"{ENTRY} from {version[1]}")
        is_safe = place not in orders["fatal"]
        return is_safe and run_checks(LESSON, EXERCISE, version[0]).outcome == PASSED

    shell.after_statement = lambda: note_version(ENTRY, names.get(ENTRY))
    vars(course).update(check=note_version, ready=lambda *_: True, summary=lambda *_: None)
    for cell in cells_to_run(cells, LESSON):
        shell.run(cell)
    if versions[1:]:
        names[ENTRY], where = next(filter(passes, reversed(versions)), versions[-1])
        write("note", f"It has more than one {ENTRY}, and plays that of {where}.")
    elif versions:
        names[ENTRY] = versions[0][0]
    elif error := shell.syntax_error_in(ENTRY_NAME.pattern):
        raise error
    return names
