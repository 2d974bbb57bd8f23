"""Watching for cells that fail, which no check would otherwise hear of.

Run All clears every output first, and stops at the first error. The games that the checks had
recorded would go with their outputs, so the cell that failed records them instead.
"""

import re
from typing import Any

from ..execution.capture import notebook_shell
from .best_games import best_games, is_running
from .builtin import COURSE
from .lesson import Lesson
from .recorded_games import record_games

DEFINES = re.compile(r"^(?:def +(\w+)|(\w+) *=)", re.MULTILINE)

syntax_errors: dict[str, SyntaxError] = {}
"""For each name whose cell, when it was last run, was not Python."""
_cells_with_records: set[object] = set()


def watch_cells(own_lessons: list[Lesson]) -> None:
    def after_cell(result: Any) -> None:
        if result is None:
            return
        for name in map("".join, DEFINES.findall(result.info.raw_cell or "")):
            syntax_errors.pop(name, None)
            if isinstance(result.error_before_exec, SyntaxError):
                syntax_errors[name] = result.error_before_exec
        cell = getattr(result.info, "cell_id", None)
        # Once it is mended and run again, the cell would lose the only record.
        if not result.success or (cell and cell in _cells_with_records):
            _cells_with_records.add(cell)
            for lesson in filter(is_running, (*own_lessons, *COURSE.lessons)):
                record_games(best_games(lesson))

    if hasattr(shell := notebook_shell(), "kernel"):
        shell.events.register("post_run_cell", after_cell)
