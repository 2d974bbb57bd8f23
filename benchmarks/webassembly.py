"""The solver and the lessons in JupyterLite, in real Chromium, beside the desktop.

    python benchmarks/webassembly.py PYODIDE [--rounds 3] [--only PART ...]

PYODIDE is an unpacked Pyodide, as for `demon lite --pyodide`. The two hosts take turns at each job,
so that both meet the same load, and each keeps its best time. Their answers must be the same.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import namedtuple
from contextlib import suppress
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

import psutil

from demon_widget.hosting.lite import build_site
from demon_widget.solver import warm_up
from tests.browser.jupyter import PANEL, Server, chromium
from tests.course.lessons import LESSONS, exercises_of
from tests.hosts import workloads
from tests.hosts.lite_kernel import LiteNotebook, lite_notebook, solved_cells
from tests.hosts.workloads import HARD_DEAL, HARD_RULES, hints, reviews, solutions

PARTS = ("board", "memory", "solver", "lessons", "notebooks")
SOLVER_JOBS = {
    "Solve deals 1 to 100, at 200,000 states": (solutions, range(1, 101), "british", 200_000),
    "Search a hard deal to the default budget": (solutions, [HARD_DEAL], HARD_RULES),
    "Every hint of deals 1 to 3": (hints, range(1, 4), "british"),
    "The same, under `forced`": (hints, range(1, 4), "forced"),
    "The same, under `casino`": (hints, range(1, 4), "casino"),
    "Both reviews of a game that `book` played": (reviews, 3, "british"),
}
Run = namedtuple("Run", "cpu clock answer")

# It measures how long the kernel goes without a look at its messages.
STALLS = """
import asyncio, time
stalls = []
def tick(last):
    stalls.append(time.perf_counter() - last)
    if board._help.search or len(stalls) < 2:
        asyncio.get_running_loop().call_later(0, tick, time.perf_counter())
"""


def cpu_seconds():
    """Of this process and all that it started: the browser, and any server and kernel."""
    here = psutil.Process()
    total = 0
    for process in (here, *here.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


def timed(work, *arguments):
    clock, cpu = time.perf_counter(), cpu_seconds()
    answer = work(*arguments)
    return Run(cpu_seconds() - cpu, time.perf_counter() - clock, answer)


def report(title, pairs):
    assert all(here.answer == there.answer for here, there in pairs), f"They differ: {title}"
    here, there = (min(pair[host].cpu for pair in pairs) for host in (0, 1))
    clocks = [min(pair[host].clock for pair in pairs) for host in (0, 1)]
    ratios = f"{there / here:.1f} | {clocks[1] / clocks[0]:.1f}"
    print(f"| {title} | {here:.2f} s | {there:.2f} s | {ratios} |", flush=True)


def compare(lite, jobs, rounds):
    for title, job in jobs.items():
        report(title, [(timed(*job), timed(lite.call, *job)) for _ in range(rounds)])


def run_all(notebook, lesson):
    """In a fresh kernel, which in the browser has installed the package but not imported it."""
    notebook.set_cells(*solved_cells(lesson))
    notebook.restart_kernel()
    if isinstance(notebook, LiteNotebook):
        notebook.run("%pip install -q demon-widget")
    run = timed(notebook.run_all)
    points = sum(each.points for each in exercises_of(lesson))
    outputs = notebook.page.evaluate(f"{PANEL}.content.model.toString()")
    assert f"{points} of {points} points" in outputs
    return run


def whole_lessons(browser, lite, scratch, rounds):
    """The two that need no large library, as a student runs them."""
    with Server(scratch / "lab") as server, server.open(browser, server.write_notebook("")) as lab:
        for lesson in list(LESSONS)[:2]:
            pairs = [(run_all(lab, lesson), run_all(lite, lesson)) for _ in range(rounds)]
            report(f"{lesson}, by Run All", pairs)


def on_the_board(lite):
    print("\n| On the board | Takes | Longest without an answer | Median |\n|---|--:|--:|--:|")
    for game, button in [
        (f"demon.Game({HARD_DEAL}, {HARD_RULES!r})", "Show solution"),
        ("played_by_the_book(3, 'british', 20)", "Hint"),
        ("played_by_the_book(3, 'british')", "Review my play"),
    ]:
        lite.run(f"forget(); board = demon.DemonWidget({game})\n{STALLS}")
        board = lite.show("board")
        began = time.perf_counter()
        board.choose(button) if button == "Review my play" else board.button(button).click()
        if button == "Show solution":
            board.button("Show it").click()
        board.root.get_by_text("Positions searched").wait_for()
        lite.run("tick(time.perf_counter())")
        board.button("Stop").wait_for(state="hidden")
        seconds = time.perf_counter() - began
        stalls = [1000 * each for each in lite.value("stalls") if each > 0.02]
        print(f"| {button} | {seconds:.1f} s | {max(stalls):.0f} ms | {median(stalls):.0f} ms |")


def memory(lite):
    """WebAssembly's memory never shrinks, so its size is the peak."""
    print("\n| After | States | Python's whole memory |\n|---|--:|--:|")
    lite.run("import pyodide_js")
    for budget in (1, None, 32_000_000, 32_000_000):
        ((_, states, _),) = lite.call(solutions, [HARD_DEAL], HARD_RULES, budget)
        size = lite.value("pyodide_js._module.HEAPU8.length")
        print(f"| `max_states={budget}` | {states:,} | {size / 1e6:,.0f} MB |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    warm_up()
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site = Path(scratch, "site")
        build_site(site, options.pyodide)
        os.chdir(scratch)  # Lesson 1 saves its games.
        with lite_notebook(browser, site, Path(scratch)) as lite:
            if "board" in options.only:
                on_the_board(lite)
            if "memory" in options.only:
                memory(lite)
            print("\n| Job | Desktop, CPU | Browser, CPU | Ratio | Ratio by the clock |")
            print("|---|--:|--:|--:|--:|")
            if "solver" in options.only:
                compare(lite, SOLVER_JOBS, options.rounds)
            if "lessons" in options.only:
                jobs = {name: (workloads.lesson, solved_cells(name)) for name in LESSONS}
                compare(lite, jobs, options.rounds)
            if "notebooks" in options.only:
                whole_lessons(browser, lite, Path(scratch), options.rounds)


if __name__ == "__main__":
    main()
