"""The puzzles are what they say they are, and the harness counts a search's work."""

import hashlib
import json
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.course.search_harness import shortest_line

SCRIPT = Path(__file__).parents[2] / "scripts" / "make_puzzles.py"


def named(puzzles):
    return pytest.mark.parametrize("puzzle", puzzles, ids=lambda puzzle: puzzle.name)


@named(course.puzzles())
def test_its_line_wins_and_no_shorter_one_does(puzzle):
    """Layer by layer, without the search that made it."""
    layer, seen, position = {puzzle.position}, set(), puzzle.position
    for move in puzzle.line:
        assert not any(each.won for each in layer)
        seen |= layer
        layer = {each.play(step) for each in layer for step in each.legal_moves()} - seen
        position = position.play(move)
    assert position.won


@named(course.puzzles(theme="hold"))
def test_sending_a_card_up_at_once_loses(puzzle):
    ups = [move for move in puzzle.position.legal_moves() if move.target == "foundation"]
    assert {demon.solve(puzzle.position.play(move)).verdict for move in ups} == {"unwinnable"}


@named(course.puzzles(theme="grace"))
def test_only_the_grace_wins(puzzle):
    assert demon.solve(replace(puzzle.position, grace_left=False)).verdict == "unwinnable"


def test_a_name_means_the_same_puzzle_for_ever():
    """Saved work is checked against these, so new puzzles go at the end."""
    text = "".join(f"{each.name}{each.position}" for each in course.puzzles()[:28])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0562b1ee87d7515a"


def test_the_script_makes_the_puzzles_that_are_shipped():
    script = runpy.run_path(str(SCRIPT))
    book = {entry["name"]: entry for entry in json.loads(script["BOOK"].read_text())}
    for theme in script["THEMES"]:
        assert script["make_puzzle"](theme, 1) == book[f"{theme}-1"]


def test_puzzles_are_found_by_name_grade_and_theme():
    assert course.puzzle(" Grace 2") is course.puzzles(grade=1, theme="grace")[1]
    assert [each.grade for each in course.puzzles(theme="hold")] == [1, 1, 2, 2, 3, 3, 4, 4]
    with pytest.raises(ValueError, match="no puzzle 'grace-9': choose from straight-1"):
        course.puzzle("grace-9")
    with pytest.raises(ValueError, match="no grade 5"):
        course.puzzles(grade=5)


def test_run_search_counts_expansions():
    def three_looks(start, expand):
        assert expand(start) == expand(start) == expand(start)

    result = course.run_search(three_looks, demon.start(1))
    assert repr(result) == "no win after 3 expansions"


def test_run_search_stops_at_its_limit_even_if_errors_are_caught():
    def careful(start, expand):
        try:
            return shortest_line(start, expand)
        except Exception:
            return []

    result = course.run_search(careful, demon.start(2), limit=50)
    assert (result.line, result.expansions, result.gave_up) == (None, 50, True)
