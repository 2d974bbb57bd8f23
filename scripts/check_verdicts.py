"""Solves every deal in tests/data/verdicts.csv, and names the rows that it does not confirm.

It fails if the solver contradicts a row. Give a number of states to change each deal's budget.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

import demon_widget as demon

VERDICTS = Path(__file__).parents[1] / "tests" / "data" / "verdicts.csv"


def main(max_states: int = 2_000_000) -> bool:
    outcomes: Counter[str] = Counter()
    for row in csv.DictReader(VERDICTS.read_text().splitlines()):
        if row["verdict"] == "unknown":
            continue
        found = demon.solve(demon.start(int(row["deal"]), row["rules"]), max_states).verdict
        outcome = {row["verdict"]: "confirmed", "unknown": "undecided"}.get(found, "contradicted")
        outcomes[outcome] += 1
        if outcome != "confirmed":
            print(f"{row['rules']}, deal {row['deal']}, listed as {row['verdict']}: {outcome}")
    print(", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items()))
    return "contradicted" not in outcomes


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:])) else 1)
