"""The course: checks and puzzles for students; marking, reports and tournaments for teachers."""

from .checking import check, ready, summary
from .contest import tournament
from .marking import lay_out_course
from .notebooks import write_solutions
from .personal import deal_for
from .puzzle_book import puzzle, puzzles
from .report import class_report
from .searching import run_search

__all__ = [
    "check",
    "class_report",
    "deal_for",
    "lay_out_course",
    "puzzle",
    "puzzles",
    "ready",
    "run_search",
    "summary",
    "tournament",
    "write_solutions",
]
