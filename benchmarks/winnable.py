"""The winnable share of each preset, and of the british game under each change.

Verdicts are kept in a CSV file as they come. Interrupt it to get a report on what is done; run it
again to carry on. A larger budget searches again only the deals that are still unknown. The report
is Markdown, on stdout.
"""

import argparse
import re
import sys
import time
from itertools import product
from math import inf
from pathlib import Path

import pandas

from demon_widget import Rules, survey
from demon_widget.analysis import rule_worth, winnable_share, write_csv
from demon_widget.model import PRESETS

BLOCK = 1_000
# The deals that give these presets' shares within half a point.
CLOSELY = {"british": 125_000, "british-easy": 40_000, "forced": 50_000, "american": 55_000}
CHANGES = (
    "partial_runs=no",
    "partial_runs=foot",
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
HEELS = [Rules.of(f"british, heel_size={size}").name for size in range(7, 16)]
CHANGE_OF = {Rules.of(f"british, {change}").name: change for change in CHANGES}


def collect(wanted: dict[str, int], options: argparse.Namespace) -> pandas.DataFrame:
    """Solve deals 1 to N under each set of rules, a block of each in turn, and store each block."""
    store, max_states = options.store, options.max_states
    verdicts = pandas.read_csv(store) if store.exists() else survey([], progress=False)
    deadline = time.monotonic() + 60 * options.minutes
    for first, rules in product(range(1, max(wanted.values()) + 1, BLOCK), wanted):
        known = verdicts[verdicts["rules"] == rules]
        done = known["deal"][(known["verdict"] != "unknown") | (known["states"] >= max_states)]
        deals = sorted(set(range(first, min(first + BLOCK, wanted[rules] + 1))) - set(done))
        if not deals:
            continue
        if time.monotonic() >= deadline:
            break
        found = survey(deals, rules, max_states=max_states, n_jobs=options.jobs, progress=False)
        if len(found):
            verdicts = pandas.concat([verdicts, found]) if len(verdicts) else found
            verdicts = verdicts.drop_duplicates(["rules", "deal"], keep="last")
            write_csv(verdicts, store)
        if found.attrs["interrupted"]:
            break
        print(f"{rules}: to deal {deals[-1]}, {found['seconds'].sum():.0f} s", file=sys.stderr)
    return verdicts[verdicts["deal"] <= verdicts["rules"].map(wanted)]


def report_shares(verdicts: pandas.DataFrame) -> None:
    print("| Rules | Deals | Winnable | Unwinnable | Unknown | Winnable share | 95% interval |")
    print("|---|--:|--:|--:|--:|---|---|")
    for row in winnable_share(verdicts).itertuples():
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
    parser.add_argument("--deals", type=int, default=10_000, help="deals for the other presets")
    parser.add_argument("--roughly", action="store_true", help="--deals for every preset")
    parser.add_argument("--switch-deals", type=int, default=2_000, help="deals for each switch")
    parser.add_argument("--max-states", type=int, default=1_000_000, help="budget for a deal")
    parser.add_argument("--jobs", type=int, default=-1, help="workers; by default one a core")
    parser.add_argument("--minutes", type=float, default=inf, help="then stop; 0 only reports")
    parser.add_argument("--store", type=Path, default=Path("build/winnable.csv"))
    parser.add_argument("--only", default="", help="a pattern for the names of the rules")
    options = parser.parse_args()

    wanted = dict.fromkeys(PRESETS, options.deals) | ({} if options.roughly else CLOSELY)
    for rules in (*HEELS, *CHANGE_OF):
        wanted[rules] = max(wanted.get(rules, 0), options.switch_deals)
    wanted = {rules: deals for rules, deals in wanted.items() if re.search(options.only, rules)}
    options.store.parent.mkdir(parents=True, exist_ok=True)
    verdicts = collect(wanted, options)
    if verdicts.empty:
        sys.exit(f"{options.store} has no verdicts to report yet.")

    budget = min(verdicts["states"][verdicts["verdict"] == "unknown"], default=options.max_states)
    print(
        f"{len(verdicts):,} of the {sum(wanted.values()):,} verdicts wanted, on deals from 1 up, "
        f"in {verdicts['seconds'].sum():,.0f} s of solving. "
        f"Each unknown deal was searched to {budget:,} states or more.\n"
    )
    report_shares(verdicts[verdicts["rules"].isin(PRESETS)])
    print()
    is_shared = verdicts["deal"] <= options.switch_deals
    report_shares(verdicts[verdicts["rules"].isin(HEELS) & is_shared])
    if "british" in set(verdicts["rules"]):
        print()
        report_switches(verdicts)


if __name__ == "__main__":
    main()
