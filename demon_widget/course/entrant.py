"""One entrant's process: `python -m demon_widget.course.entrant JOB`.

It writes a line of JSON as each game ends, so that a crash loses only the games still to come.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..analysis.isolation import isolated
from ..analysis.referee import Strategy, play_game
from ..model import start
from .exercise import describe_error
from .submissions import ENTRY, entry_code

MEMORY_BYTES = 2 * 2**30


def load_strategy(path: Path) -> Strategy:
    entry = sys.modules["entry"] = ModuleType("entry")
    entry.__file__ = str(path)
    names = vars(entry)
    for module in entry_code(path):
        if path.suffix.lower() == ".py":
            exec(compile(module, path, "exec"), names)
            continue
        for statement in module.body:
            # As in a notebook, a line that fails does not stop the other cells.
            with suppress(Exception):
                exec(compile(type(module)([statement], []), path.name, "exec"), names)
    own = [f for f in names.values() if isinstance(f, FunctionType) and f.__module__ == "entry"]
    strategy: Any = names.get(ENTRY) or names.get("strategy") or (len(own) == 1 and own[0])
    if not callable(strategy):
        raise NameError(f"it must define a function called {ENTRY}")
    return strategy  # type: ignore[no-any-return]


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def play(job: dict[str, Any]) -> None:
    limit_memory()
    path = Path(job["entry"])
    sys.path.append(str(path.parent))
    with open(job["results"], "w", encoding="utf-8", buffering=1) as results:
        try:
            with isolated(job["seed"]):
                # Closing the pipe starts the clock: Python's own start-up is not the entrant's.
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                strategy = load_strategy(path)
        except BaseException as error:
            where = f" (line {error.lineno})" if isinstance(error, SyntaxError) else ""
            said = " ".join(describe_error(error).split())
            print(json.dumps(f"It could not be loaded: {said}{where}"), file=results)
            return
        for deal, seed in zip(job["deals"], job["seeds"], strict=True):
            outcome = play_game(strategy, start(deal, job["rules"]), seed, job["move_seconds"])
            print(json.dumps(outcome), file=results)


if __name__ == "__main__":
    play(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
    # A thread that the entry started must not keep the process alive.
    os._exit(0)
