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
from demon_widget.solver.api import probe
wins = pickle.load(sys.stdin.buffer)
print(next((win for win in wins if probe(win, 1000).verdict == "unwinnable"), ""))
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
        ("relaxation forgets late gaps", "(room and problem.late_gaps != NEVER) or ", ""),
        ("relaxation holds back both suits", "black & -black | reds & -reds", "seconds"),
    ],
    "kernel/state.py": [
        (
            "abstract columns never hop",
            "~pairs(one) | twins(columns) & ~(one & twins(one))",
            "~pairs(one)",
        ),
    ],
    "kernel/best_first.py": [
        ("transpositions ignore the waste", "if not reach(problem, child) & ~tried:", "if True:"),
    ],
    "encode.py": [
        ("folded draws never redeal", "sizes.update(waste_sizes(rules, size))", "pass"),
        ("limited passes are not counted", "position.passes_left < len(row)", "False"),
    ],
}


def python(copy: Path, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    # Traps are small, so plain Python solves them sooner than numba could compile each break.
    variables = {"PYTHONPATH": str(copy), "NUMBA_DISABLE_JIT": "1"}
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
    """Positions that the sound solver soon wins, pickled: from real games, then small ones."""
    sys.path.insert(0, str(CHECKOUT))
    from demon_widget import Game
    from demon_widget.solver.api import decide, probe
    from tests.solver.test_reductions import REDUCTIONS, positions

    games = (Game(deal).fork(decide(Game(deal), 20_000).moves) for deal in range(1, 11))
    real = [each for game in games for each in game.positions[::4]]
    small = [each for name in REDUCTIONS for each in positions(name, (14, 30), 1200)]
    tried = real + sorted(small, key=lambda position: -position.score)
    return pickle.dumps([each for each in tried if probe(each, 300).verdict == "winnable"])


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
