"""How much the solver decides, how fast, in how much memory, and how it compares with Solvitaire.

Times are processor time on one core, so other work on the machine matters little. Each part runs
in a fresh process. The report is Markdown, on stdout. It needs Linux or macOS.
"""

import argparse
import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from subprocess import PIPE

import psutil

import demon_widget as demon
from demon_widget.analysis.estimates import rate
from demon_widget.model import PRESETS
from demon_widget.model.solvitaire import to_solvitaire

PARTS = ("presets", "start", "review", "peer")
HEELS = tuple(f"british, heel_size={size}" for size in (7, 10, 15))
PEER_GAMES = {"canfield": "canfield", "canfield-whole": "canfield-strict"}
PEER_VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable"}
PEER_SECONDS = 10


class ProcessorLimit(threading.Event):
    """A stop event that sets itself after so much processor time."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.deadline = time.process_time() + seconds

    def is_set(self) -> bool:
        return time.process_time() >= self.deadline


def timed_solve(position: demon.Position, seconds: float):
    """The verdict within `seconds`, the time taken (all of it, if undecided) and the answer."""
    began = time.process_time()
    # A search against the clock may use more memory than the default. This clock never strikes.
    answer = demon.solve(position, max_seconds=1e6, stop=ProcessorLimit(seconds))
    taken = time.process_time() - began
    if answer.verdict == "unknown" or taken > seconds:
        return "unknown", max(taken, seconds), answer
    return answer.verdict, taken, answer


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def in_fresh_process(function, *args):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def heading(*names: str) -> str:
    return "\n" + row(*names) + "\n|---" + "|--:" * (len(names) - 1) + "|"


def measure_preset(rules: str, deals: range, seconds: float) -> str:
    from demon_widget.solver import decide, warm_up

    warm_up()
    verdicts, times, answers = zip(
        *(timed_solve(demon.start(deal, rules), seconds) for deal in deals), strict=True
    )
    peak = peak_megabytes()
    decided = len(deals) - verdicts.count("unknown")
    percentiles = statistics.quantiles(times, n=100)
    wins = [(deal, answer) for deal, answer in zip(deals, answers, strict=True) if answer.moves]
    before = [len(decide(demon.start(deal, rules), won.states).moves) for deal, won in wins]
    after = [len(won.moves) for _, won in wins]
    # Short searches would mostly time the writing of their lines.
    long = [(one.states, taken) for one, taken in zip(answers, times, strict=True) if taken > 0.03]
    speed = sum(states for states, _ in long) / sum(taken for _, taken in long) if long else 0
    share, low, high = rate(decided, len(deals))
    return row(
        f"`{rules}`",
        f"{share:.1%} ({100 * low:.1f}–{100 * high:.1f})",
        *(f"{1000 * percentiles[n - 1]:,.1f}" for n in (50, 90, 99)),
        f"{speed / 1e6:.1f}M",
        f"{peak:.0f}",
        f"{statistics.mean(before):.0f} → {statistics.mean(after):.0f}" if wins else "no win",
    )


def memory_at_default_budget(deals: range) -> float:
    """The peak once some deal has used the whole budget."""
    for deal in deals:
        if demon.solve(demon.start(deal)).verdict == "unknown":
            break
    return peak_megabytes()


def first_solve_seconds() -> list[float]:
    """Start Python, import and solve: with nothing compiled, then with the cache that leaves."""
    code = "import demon_widget as demon; assert demon.solve(demon.start(2)).moves"
    times = []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(2):
            began = children_seconds()
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", code], env=environment, check=True)
            times.append(children_seconds() - began)
    return times


def review_seconds(deals: range) -> list[float]:
    """The time to review each game, as `book` played it."""
    from demon_widget.players import book
    from demon_widget.solver import warm_up

    warm_up()
    times = []
    for deal in deals:
        game = demon.Game(deal)
        while game.status == "playing" and (move := book(game.position.view)):
            game.play(move)
        began = time.process_time()
        demon.review(game)
        times.append(time.process_time() - began)
    return times


def peer_solve(binary: Path, rules: str, position: demon.Position) -> tuple[str, float]:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        file.write(to_solvitaire(position))
        file.flush()
        began = children_seconds()
        command = [binary.resolve(), "--type", PEER_GAMES[rules], "--classify", file.name]
        with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as peer:
            while True:
                try:
                    printed, _ = peer.communicate(timeout=0.1)
                    break
                except subprocess.TimeoutExpired:
                    if sum(psutil.Process(peer.pid).cpu_times()[:2]) >= PEER_SECONDS:
                        peer.kill()
                        return "unknown", PEER_SECONDS
    taken = min(children_seconds() - began, PEER_SECONDS)
    return PEER_VERDICTS[printed.split(",")[-1].strip()], taken


def compare_with_peer(binary: Path, rules: str, deals: range) -> str:
    from demon_widget.solver import warm_up

    warm_up()
    ours, theirs = [], []
    for deal in deals:
        position = demon.start(deal, rules)
        ours.append(timed_solve(position, PEER_SECONDS)[:2])
        theirs.append(peer_solve(binary, rules, position))
        if {ours[-1][0], theirs[-1][0]} == {"winnable", "unwinnable"}:
            raise SystemExit(f"{rules} deal {deal}: we say {ours[-1][0]}, Solvitaire disagrees")
    # Starting a program is not solving, so Solvitaire is let off its quickest run on every deal.
    starting = min(taken for _, taken in theirs)
    our_total = sum(min(taken, PEER_SECONDS) for _, taken in ours)
    their_total = sum(taken - starting for _, taken in theirs)
    return row(
        f"`{rules}`",
        *(sum(verdict == "unknown" for verdict, _ in side) for side in (ours, theirs)),
        f"{our_total:.1f}",
        f"{their_total:.1f}",
        f"{their_total / our_total:.1f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=60_001, help="tune from 100001")
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--rules", nargs="+", default=[*PRESETS, *HEELS], help="for the first part")
    parser.add_argument("--seconds", type=float, default=2.0, help="the time allowed for a deal")
    parser.add_argument("--solvitaire", type=Path, metavar="BINARY")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    options = parser.parse_args()
    if options.only == "peer" and not options.solvitaire:
        parser.error("--only peer needs --solvitaire")
    deals = range(options.first, options.first + options.deals)

    if options.only in (None, "presets"):
        times = ("Median, ms", "90%, ms", "99%, ms")
        decided = f"Decided in {options.seconds:g} s"
        print(heading("Rules", decided, *times, "States a second", "Peak MB", "Mean line, moves"))
        for rules in options.rules:
            print(in_fresh_process(measure_preset, rules, deals, options.seconds), flush=True)
    if options.only in (None, "start"):
        cold, warm = first_solve_seconds()
        print(f"\nFirst solve: {cold:.1f} s after installing, {warm:.1f} s in a later process.")
        peak = in_fresh_process(memory_at_default_budget, deals)
        print(f"Peak memory at the default budget: {peak:.0f} MB.", flush=True)
    if options.only in (None, "review"):
        times = in_fresh_process(review_seconds, deals[:50])
        print(
            f"Review of {len(times)} games: median {statistics.median(times):.2f} s, "
            f"longest {max(times):.1f} s, {sum(taken > 5 for taken in times)} over 5 s."
        )
    if options.only in (None, "peer") and options.solvitaire:
        sides = ("Undecided: ours", "Solvitaire's", "Seconds in all: ours", "Solvitaire's")
        print(heading("Preset", *sides, "Ratio"))
        for rules in PEER_GAMES:
            print(in_fresh_process(compare_with_peer, options.solvitaire, rules, deals), flush=True)


if __name__ == "__main__":
    main()
