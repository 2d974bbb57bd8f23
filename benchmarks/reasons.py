"""How often a loss is explained by the cards in the way: `python benchmarks/reasons.py [N]`."""

import sys
from time import process_time

import demon_widget as demon
from demon_widget.analysis.estimates import rate
from demon_widget.solver import decide
from demon_widget.solver.obstacles import why_lost

FIRST = 50_001


def lost_deals(rules, deals):
    positions = (demon.start(deal, rules) for deal in deals)
    lost = [each for each in positions if decide(each, 200_000).verdict == "unwinnable"]
    began = process_time()
    named = sum(bool(why_lost(each).cards) for each in lost)
    mean = (process_time() - began) / len(lost)
    print(f"{rules}: cards named in {named} of {len(lost)}, {rate(named, len(lost))}; {mean:.2f} s")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    for preset in ("british", "canfield"):
        lost_deals(preset, range(FIRST, FIRST + count))
