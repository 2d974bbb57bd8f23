"""The winnable share of each preset, and what each switch is worth in the british game.

Verdicts are kept in a CSV file as they come. Interrupt it to get a report on what is done; run it
again to carry on. The report is Markdown, on stdout.
"""

import argparse
import sys
from pathlib import Path

import pandas

from demon_widget import Rules, survey
from demon_widget.analysis import rule_worth, winnable_share, write_csv
from demon_widget.model import PRESETS

BLOCK = 500
CHANGES = (
    "partial_runs=no",
    "heel_to_column=no",
    "late_gaps=waste",
    "late_gaps=any",
    "forced_foundations=yes, grace=no",
    "last_two_singly=no",
    "grace=no",
    "build_on_base=no",
    "draw_count=1",
    "passes=3",
    "passes=1",
)
CHANGE_OF = {Rules.of(f"british, {change}").name: change for change in CHANGES}


def collect(wanted: dict[str, int], store: Path, max_states: int, jobs: int) -> pandas.DataFrame:
    """Solve deals 1 to N under each set of rules, but for those already in the store."""
    verdicts = pandas.read_csv(store) if store.exists() else survey([], progress=False)
    for first in range(1, max(wanted.values()) + 1, BLOCK):
        for rules, count in wanted.items():
            block = set(range(first, min(first + BLOCK, count + 1)))
            deals = sorted(block - set(verdicts["deal"][verdicts["rules"] == rules]))
            if not deals:
                continue
            found = survey(deals, rules, max_states=max_states, n_jobs=jobs, progress=False)
            verdicts = pandas.concat([verdicts, found]) if len(verdicts) else found
            write_csv(verdicts, store)
            if found.attrs["interrupted"]:
                return verdicts
            print(f"{rules}: to deal {deals[-1]}, {found['seconds'].sum():.0f} s", file=sys.stderr)
    return verdicts


def report_presets(verdicts: pandas.DataFrame) -> None:
    print("| Preset | Deals | Winnable | Unwinnable | Unknown | Winnable share | 95% interval |")
    print("|---|--:|--:|--:|--:|---|---|")
    for row in winnable_share(verdicts[verdicts["rules"].isin(PRESETS)]).itertuples():
        print(
            f"| `{row.rules}` | {row.deals:,} | {row.winnable:,} | {row.unwinnable:,} "
            f"| {row.unknown:,} | {row.at_least:.1%} to {row.at_most:.1%} "
            f"| {row.low:.1%} to {row.high:.1%} |"
        )


def report_switches(verdicts: pandas.DataFrame) -> None:
    print(
        "| Change to `british` | Deals | Decided in both | Gained | Lost "
        "| Points, on those decided (95%) | Points, unknowns both ways (95%) |"
    )
    print("|---|--:|--:|--:|--:|---|---|")
    changed = verdicts[verdicts["rules"].isin(["british", *CHANGE_OF])]
    for row in rule_worth(changed, "british").itertuples():
        print(
            f"| `{CHANGE_OF[row.rules]}` | {row.deals:,} | {row.decided:,} | {row.gained:,} "
            f"| {row.lost:,} | {100 * row.change:+.1f} ({points(row.change_low, row.change_high)}) "
            f"| {points(row.at_least, row.at_most)} ({points(row.low, row.high)}) |"
        )


def points(low: float, high: float) -> str:
    return f"{100 * low:+.1f} to {100 * high:+.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000, help="deals for each preset")
    parser.add_argument("--switch-deals", type=int, default=2_000, help="deals for each switch")
    parser.add_argument("--max-states", type=int, default=1_000_000, help="budget for a deal")
    parser.add_argument("--jobs", type=int, default=-1, help="workers; by default one a core")
    parser.add_argument("--store", type=Path, default=Path("build/winnable"), help="a folder")
    options = parser.parse_args()

    wanted = dict.fromkeys(PRESETS, options.deals)
    for rules in ("british", *CHANGE_OF):
        wanted[rules] = max(wanted.get(rules, 0), options.switch_deals)
    options.store.mkdir(parents=True, exist_ok=True)
    store = options.store / f"verdicts-{options.max_states}.csv"
    verdicts = collect(wanted, store, options.max_states, options.jobs)
    verdicts = verdicts[verdicts["deal"] <= verdicts["rules"].map(wanted)]

    print(
        f"Deals from 1 up, with {options.max_states:,} states each: "
        f"{verdicts['seconds'].sum():,.0f} s of solving in all.\n"
    )
    report_presets(verdicts)
    print()
    report_switches(verdicts)


if __name__ == "__main__":
    main()
