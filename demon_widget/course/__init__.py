"""The course: checks and puzzles for students; marking, reports and tournaments for teachers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .endgames import Puzzle, puzzle, puzzles
from .feedback import check, puzzle_board, ready, summary, use_lesson
from .personal import deal_for
from .search_harness import run_search

if TYPE_CHECKING:
    from ..classroom.games_report import class_report
    from ..classroom.lessons.editions import lay_out_course, write_solutions
    from ..classroom.marking.mark_class import mark
    from ..classroom.pool.projector import pool
    from ..classroom.tournament.play_class import tournament

# Where in `classroom` each of a teacher's functions is. A student's notebook loads none of them.
_FOR_TEACHERS = {
    "class_report": "games_report",
    "lay_out_course": "lessons.editions",
    "mark": "marking.mark_class",
    "pool": "pool.projector",
    "tournament": "tournament.play_class",
    "write_solutions": "lessons.editions",
}

__all__ = [
    "Puzzle", "check", "class_report", "deal_for", "lay_out_course", "mark", "pool", "puzzle",
    "puzzle_board", "puzzles", "ready", "run_search", "summary", "tournament", "use_lesson",
    "write_solutions",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _FOR_TEACHERS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"..classroom.{_FOR_TEACHERS[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
