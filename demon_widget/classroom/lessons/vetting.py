"""`demon new-lesson` and `demon check-lesson`: starting a lesson, and vetting it for a class."""

import ast
import re
import sys
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import accumulate
from pathlib import Path

from ...course.exercise import Goal
from ...course.lesson import CHECKS, KEPT, TEXT, Lesson
from ...course.lesson_text import code_blocks, line_at
from ...files import write_new
from ...model import PACK, Move, Position
from ...solver import Verdict, solve
from ...wording import counted
from ..runner.cells import parse
from ..runner.parent import Runner
from .rehearsal import rehearse

# Long enough for a slow laptop to compile the solver.
CELL_SECONDS = 180
NEAR_POSITIONS, MAX_POSITIONS = 500, 100_000
INSTALLED = {
    *sys.stdlib_module_names,
    *["demon_widget", "anywidget", "ipywidgets", "traitlets", "IPython", "joblib", "matplotlib"],
    *["numba", "numpy", "pandas", "scipy", "tqdm"],
}


def new_lesson(folder: Path) -> list[Path]:
    starter = Path(__file__).with_name("starter")
    if taken := [name for name in (TEXT, CHECKS, KEPT) if (folder / name).exists()]:
        raise ValueError(f"{folder} has a {taken[0]} already: give another folder")
    return write_new(folder, {n: (starter / n).read_text("utf-8") for n in (TEXT, CHECKS, KEPT)})


def vet(lesson: Lesson) -> tuple[list[str], list[str]]:
    """The faults that only running it can show; and remarks, which need not stop it being set."""
    faults = _run(lesson, "solution") or _run(lesson, "student")
    remarks = list(_what_will_not_travel(lesson))
    for exercise in lesson.exercises.values():
        if goal := exercise.goal:
            verdict, line = reach(goal)
            if verdict == "unwinnable":
                faults.append(f"{CHECKS}: {exercise} cannot be done: no play gets {goal.score} up.")
            elif verdict == "unknown":
                remarks.append(f"The solver could not tell whether {exercise} can be done.")
            else:
                moves = f"{counted(len(line), 'move')}: {' '.join(map(str, line))}"
                remarks.append(f"{exercise} can be done, as in these {moves}")
    return faults, remarks


def reach(goal: Goal) -> tuple[Verdict, tuple[Move, ...]]:
    """Whether a puzzle can be done, and how."""
    # The start of a winning line can be a long way round to a goal that is near.
    if (near := _search_for_score(goal, NEAR_POSITIONS))[0] != "unknown":
        return near
    answer = solve(goal.start)
    if answer.verdict == "winnable":
        scores = (p.score for p in accumulate(answer.moves, Position.play, initial=goal.start))
        return "winnable", answer.moves[: next(n for n, s in enumerate(scores) if s >= goal.score)]
    if goal.score == len(PACK):
        return answer.verdict, ()
    return _search_for_score(goal, MAX_POSITIONS)


def _search_for_score(goal: Goal, limit: int) -> tuple[Verdict, tuple[Move, ...]]:
    """Best first, with no pruning. The solver's proofs hold only for a win."""
    seen = {goal.start}
    frontier: list[tuple[int, int, Position, tuple[Move, ...]]] = [(0, 0, goal.start, ())]
    while frontier and len(seen) < limit:
        _, _, position, line = heappop(frontier)
        for move in position.legal_moves():
            if (after := position.play(move)).score >= goal.score:
                return "winnable", (*line, move)
            if after not in seen:
                seen.add(after)
                work = len(after.heel) - after.score
                heappush(frontier, (work, len(seen), after, (*line, move)))
    return "unknown" if frontier else "unwinnable", ()


def _run(lesson: Lesson, edition: str) -> list[str]:
    """Confined as marking is, so that a cell which needs the network or a file shows up here."""
    transcript = Runner().run(rehearse, CELL_SECONDS, {}, lesson=lesson.key, edition=edition)
    # A command that marking will not run is no fault, but a statement that had to be left out is.
    notes = (note.partition(" was left out. ") for note in transcript["note"])
    faults = transcript["fault"]
    faults += [f"{at.rpartition(',')[0]}: This cell fails. {why}" for at, _, why in notes if why]
    faults += [f"{CHECKS}: It fails in an empty folder. {why}" for why in transcript["cut short"]]
    return list(dict.fromkeys(faults))


def _what_will_not_travel(lesson: Lesson) -> Iterator[str]:
    """Students get one notebook, and may have nothing installed but our package."""
    cells = [(f"{TEXT}, line {block.line}", block.solved) for block in code_blocks(lesson.text)]
    for place, code in cells + ([(CHECKS, lesson.source.checks)] if lesson.source else []):
        nodes = list(ast.walk(parse(code)))
        names = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
        names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        for name in sorted({name.partition(".")[0] for name in names} - INSTALLED):
            yield f"{place}: Students must install {name}, which does not come with demon-widget."
    for image in re.finditer(r"!\[[^\]]*\]\((?!https?:|data:)([^)]+)\)", lesson.text):
        line = line_at(lesson.text, image.start())
        yield f"{TEXT}, line {line}: Hand out {image[1]} too, as it is not in the notebook."
