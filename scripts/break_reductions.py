"""Mutation testing: makes each of the solver's reductions unsound, and shows a test failing.

A *trap* is a winnable position that a broken solver calls lost. tests/solver/test_traps.py solves
those in tests/data/traps.txt. If none catches a break, this looks for one among seeded random
positions and adds it to that file, or else fails. All breaking is done in a copy. Give words to run
only the breaks whose names hold them.
"""

import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
TRAPS = Path("tests/data/traps.txt")
FIND_TRAP = """
import pickle, sys
from tests.solver.reference import is_lost_when_loose, thorough_verdict
wins = pickle.load(sys.stdin.buffer)
def is_lost(win):
    return thorough_verdict(win, 1000) == "unwinnable" or is_lost_when_loose(win, 1000)
print(next(filter(is_lost, wins), ""))
"""
# For each file of the solver: what the break does, the sound source, and what replaces it.
BREAKS = {
    "kernel/dominance.py": [
        ("safe moves ignore the grace", "0 if state.grace else sent &", "sent &"),
        ("safe moves take talon cards", "= safe & ~state.talon", "= safe & allowed"),
        ("safe moves need only one child up", "parents(up & twins(up))", "parents(pairs(up))"),
        ("safe moves include every base card", "if not problem.build_on_base:", "if True:"),
        ("merges never make a gap", "problem.late_gaps == NEVER or count(state.heads) < 4", "True"),
        ("merges wait while the heel lasts", "if not state.heel and wants", "if wants"),
        ("no splits", "~_dominated_splits(problem, state, gap & state.columns)", "~state.columns"),
        ("no grace on a foot", "return up & ~(graces &", "return up | 0 & ~(graces &"),
        (
            "no grace under a head",
            "under &= _undominated_unders(problem, state, False)",
            "under = 0",
        ),
        (
            "no grace under a head's twin",
            "under_across &= _undominated_unders(problem, state, True)",
            "under_across = 0",
        ),
    ],
    "kernel/relaxation.py": [
        ("relaxation forgets the grace", "up ^ tops(up) if state.grace else ALL", "ALL"),
        ("relaxation forgets that threes shift", "count(freed & earlier) if redeals else 0", "0"),
        ("relaxation forgets late gaps", "if gap and not top:", "if False:"),
        (
            "relaxation forgets the last two",
            "(singly and shift | showing >> place - 1 & 1)",
            "False",
        ),
        ("relaxation needs a stop for the last two", "and shift | showing >>", "and showing >>"),
        ("relaxation never doubles a pair", "(children(doubled & buildable) | on_a_parent)", "0"),
        ("relaxation never lays a twin by a head", "& buildable) | on_a_parent)", "& buildable))"),
        (
            "relaxation counts a chain too many",
            "links, double_links) < 4",
            "links, double_links) < 3",
        ),
        ("relaxation needs a gap to go up", "double_links & ~pairs(gone)) <= 4", "0) < 4"),
        ("relaxation unlinks both twins", "links & ~gone,", "links & ~pairs(gone),"),
        ("relaxation forgets a grace under a head", "under |= graces &", "under |= 0 &"),
        (
            "feet are relaxed as whole columns",
            "if problem.partial_runs:",
            "if problem.abstract:",
        ),
        ("cases hold back both twins", "case.later & ~settled |", "pairs(case.later) & ~settled |"),
        ("cases pin past a head", "_pinned(lying, heads | vacated)", "_pinned(lying, 0)"),
        (
            "cases forget heads to come",
            "state.heads | problem.tables[HEEL + state.heel]",
            "state.heads",
        ),
        (
            "cases hold what the grace can fetch",
            "& ~BASE_CARDS if state.grace else",
            "if False else",
        ),
        ("cases excuse nothing", "excused = pairs(children(vacated))", "excused = 0"),
        ("cases never release a built card", "built & ~up & ~excused", "built & ~excused"),
        ("cases blame no unbuilt card", "blamed = fits & barred & ~arrived", "blamed = 0"),
        ("cases blame no built card", "blamed |= card", "pass"),
        ("cases blame no pair", "True, pairs(holders) & ~settled,", "True, 0,"),
    ],
    "kernel/loose_cards.py": [
        (
            "loose cards never lead up to a foot",
            "_leading_up(pool, comers | feet)",
            "_leading_up(pool, comers)",
        ),
        ("loose cards link no head", "comers | state.heads, feet", "comers, feet"),
        ("loose cards uncover nothing", "comers |= children(wanted & state.columns)", "pass"),
        ("loose cards make one link only", "        links |= comers\n", "        return comers\n"),
        ("loose cards go up one at a time", "        leading |= cards\n", "        return cards\n"),
    ],
    "kernel/actions.py": [
        ("the foot rule moves no foot", "(feet if problem.only_foot", "(0 if problem.only_foot"),
    ],
    "kernel/case_analysis.py": [
        ("backjumping forgets the first answer's blame", "blamed |= suspects", "pass"),
        ("backjumping forgets the parent's blame", "suspects = asked", "pass"),
    ],
    "kernel/commuting.py": [
        (
            "commuting assumes that a step was tried",
            " or not choices[second >> 6] >> (second & 63) & 1",
            "",
        ),
        (
            "commuting assumes that a step stays legal",
            "if not card & at_hand & legal_actions(problem, swapped)[first >> 6]:",
            "if False:",
        ),
    ],
    "kernel/state.py": [
        ("abstract columns never hop", " | doubles(state.columns) & ~doubles(loaded)", ""),
    ],
    "kernel/best_first.py": [
        ("transpositions ignore the waste", "if not reach(problem, child) & ~tried:", "if True:"),
    ],
    "encode.py": [
        ("loose cards leave a gap unfilled", "if has_gap or unargued", "if unargued"),
        ("folded draws never redeal", "sizes.update(waste_sizes(rules, size))", "pass"),
        ("limited passes are not counted", "position.passes_left < len(row)", "False"),
    ],
}


def python(copy: Path, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    # Plain Python solves the traps sooner than numba could compile each break, but not `given`.
    variables = {"PYTHONPATH": str(copy), "NUMBA_DISABLE_JIT": "0" if given else "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=copy, env=os.environ | variables, input=given, stdout=subprocess.PIPE
    )


def first_failure(copy: Path) -> str | None:
    shutil.copy(CHECKOUT / TRAPS, copy / TRAPS)
    run = python(copy, "-m", "pytest", "-xq", "--tb=no", "tests/solver/test_traps.py")
    if failed := re.search(r"^FAILED \S+::(.*?\])", run.stdout.decode(), re.MULTILINE):
        return failed[1]
    run.check_returncode()
    return None


@cache
def small_wins() -> bytes:
    """Positions that the sound solver soon wins, pickled, with the smallest first."""
    sys.path.insert(0, str(CHECKOUT))
    from tests.solver.reference import LOOSE, narrow_wins, thorough_verdict
    from tests.solver.test_reductions import REDUCTIONS, positions

    small = [each for name in REDUCTIONS for each in positions(name, (14, 34), 4000)]
    narrow = [each for seed in range(6000) for each in narrow_wins(seed)]
    narrow += [each for seed in range(1500) for each in narrow_wins(seed, **LOOSE)]
    tried = sorted(small + narrow, key=lambda position: -position.score)
    return pickle.dumps([each for each in tried if thorough_verdict(each, 300) == "winnable"])


def failure_under(what: str, copy: Path) -> str | None:
    if failure := first_failure(copy):
        return failure
    search = python(copy, "-c", FIND_TRAP, given=small_wins())
    search.check_returncode()
    if trap := search.stdout.decode().strip():
        with (CHECKOUT / TRAPS).open("a", encoding="utf-8") as file:
            file.write(f"\n# {what}\n{trap}\n")
        print(f"{what}: added a trap to {TRAPS}")
    return first_failure(copy)


def main(words: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("demon_widget", "tests"):
            shutil.copytree(CHECKOUT / name, copy / name)
        if failure := first_failure(copy):
            sys.exit(f"With nothing broken, {failure} already fails")
        missed = 0
        for name, breaks in BREAKS.items():
            file = copy / "demon_widget" / "solver" / name
            source = file.read_text(encoding="utf-8")
            for what, sound, unsound in breaks:
                if source.count(sound) != 1:
                    sys.exit(f"{name} no longer says this exactly once: {sound}")
                if words in what:
                    file.write_text(source.replace(sound, unsound), encoding="utf-8")
                    failure = failure_under(what, copy)
                    print(f"{what}: {failure or 'UNNOTICED'}", flush=True)
                    missed += not failure
            file.write_text(source, encoding="utf-8")
    return not missed


if __name__ == "__main__":
    sys.exit(0 if main(" ".join(sys.argv[1:])) else 1)
