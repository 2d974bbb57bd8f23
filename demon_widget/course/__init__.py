"""The course: checks and puzzles for students; marking, reports and tournaments for teachers."""

from ._puzzles import Puzzle, puzzle, puzzles
from .checking import check, puzzle_board, ready, summary, use_lesson
from .notebooks import write_solutions
from .personal import deal_for
from .searching import run_search
from .teacher._tournament import tournament
from .teacher.marking._mark import mark
from .teacher.nbgrader_course import lay_out_course
from .teacher.pooling._pool import pool
from .teacher.report import class_report

__all__ = [
    "Puzzle",
    "check",
    "class_report",
    "deal_for",
    "lay_out_course",
    "mark",
    "pool",
    "puzzle",
    "puzzle_board",
    "puzzles",
    "ready",
    "run_search",
    "summary",
    "tournament",
    "use_lesson",
    "write_solutions",
]
