"""How `survey` scales with workers and with deals, and how fast `simulate` plays `greedy`.

It needs a quiet machine with two cores. The report is Markdown, on stdout.
"""

import argparse
import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import psutil

from demon_widget import simulate, survey
from demon_widget.model import PRESETS

MEGABYTE = 1e6


def timed_survey(deals: int, rules: str, max_states: int, jobs: int):
    started = time.perf_counter()
    table = survey(range(1, deals + 1), rules, max_states=max_states, n_jobs=jobs, progress=False)
    return table, time.perf_counter() - started


def report_workers(deals: int, rules: str, max_states: int) -> None:
    timed_survey(1, rules, max_states, 1)
    alone, one = timed_survey(deals, rules, max_states, 1)
    print("| Workers | Seconds | Times as fast | Same rows |\n|---|--:|--:|---|")
    print(f"| 1 | {one:.1f} | 1.00 | |")
    for workers in ("2, counting their start", "2, already started"):
        shared, two = timed_survey(deals, rules, max_states, 2)
        same = alone.drop(columns="seconds").equals(shared.drop(columns="seconds"))
        print(f"| {workers} | {two:.1f} | {one / two:.2f} | {'yes' if same else 'NO'} |")


def measure_size(deals: int, rules: str, max_states: int) -> tuple[float, int, int, int]:
    """Seconds, states searched, peak memory and the table's size. Run in a fresh process."""
    timed_survey(1, rules, max_states, 1)
    process, finished, peak = psutil.Process(), threading.Event(), 0

    def watch_memory() -> None:
        nonlocal peak
        while not finished.wait(0.02):
            peak = max(peak, process.memory_info().rss)

    threading.Thread(target=watch_memory, daemon=True).start()
    table, seconds = timed_survey(deals, rules, max_states, 1)
    finished.set()
    peak = max(peak, process.memory_info().rss)
    return seconds, int(table["states"].sum()), peak, int(table.memory_usage(deep=True).sum())


def report_sizes(deals: int, rules: str, max_states: int) -> None:
    print("| Deals | Seconds | Times as long | Times the states | Peak MB | The table's MB |")
    print("|--:|--:|--:|--:|--:|--:|")
    smallest = None
    for size in (deals, 10 * deals):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            measured = fresh.submit(measure_size, size, rules, max_states).result()
        smallest = smallest or measured
        seconds, states, peak, table = measured
        print(
            f"| {size:,} | {seconds:.1f} | {seconds / smallest[0]:.1f} "
            f"| {states / smallest[1]:.1f} | {peak / MEGABYTE:.0f} | {table / MEGABYTE:.2f} |"
        )


def report_greedy(games: int) -> None:
    simulate("greedy", [0], progress=False)
    print("| Preset | Games a second | By processor time | Moves a game |\n|---|--:|--:|--:|")
    for preset in PRESETS:
        started, used = time.perf_counter(), time.process_time()
        results = simulate("greedy", range(1, games + 1), preset, n_jobs=1, progress=False)
        speed, own = games / (time.perf_counter() - started), games / (time.process_time() - used)
        print(f"| `{preset}` | {speed:.0f} | {own:.0f} | {results['move_count'].mean():.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000, help="deals for the workers to share")
    parser.add_argument("--max-states", type=int, default=1_000_000, help="their budget a deal")
    parser.add_argument("--scaling-deals", type=int, default=500, help="then ten times as many")
    parser.add_argument("--scaling-states", type=int, default=20_000, help="their budget a deal")
    parser.add_argument("--games", type=int, default=500, help="greedy's games for each preset")
    parser.add_argument("--rules", default="british")
    options = parser.parse_args()

    print(
        f"`survey` of {options.deals:,} `{options.rules}` deals, {options.max_states:,} states:\n"
    )
    report_workers(options.deals, options.rules, options.max_states)
    print(f"\n`survey` on one worker, {options.scaling_states:,} states a deal:\n")
    report_sizes(options.scaling_deals, options.rules, options.scaling_states)
    print(f"\n`simulate` of `greedy` on one core, {options.games:,} deals:\n")
    report_greedy(options.games)


if __name__ == "__main__":
    main()
