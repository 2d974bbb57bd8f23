"""The deals and rules of a run, read and checked before any work starts."""

from collections.abc import Iterable, Sequence
from itertools import islice

from ..model import Position, Rules, read_deal, start

MAX_DEALS = 10_000_000

Deal = int | str | Position
RulesGiven = str | Rules | Iterable[str | Rules] | None


def read_deals(deals: Iterable[Deal]) -> Sequence[Deal]:
    """The deals, all checked before any work starts. A range stays a range."""
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise TypeError(
            "deals must be several deals, such as range(1, 101) for the first hundred, "
            "or [42] for deal 42 alone."
        )
    listed = deals if isinstance(deals, range) else list(islice(deals, MAX_DEALS + 1))
    if listed[MAX_DEALS:]:
        raise ValueError(f"One run takes at most {MAX_DEALS:,} deals.")
    if isinstance(listed, range):
        for end in (*listed[:1], *listed[-1:]):
            read_deal(end)
        return listed
    return [deal if isinstance(deal, Position) else read_deal(deal, None) for deal in listed]


def read_rules(rules: RulesGiven, deals: Sequence[Deal]) -> list[Rules | None]:
    """Each different set of rules. None stands for a Position's own, or else the default."""
    if rules is None:
        return [None]
    several = [rules] if isinstance(rules, str) or not isinstance(rules, Iterable) else rules
    chosen: list[Rules | None] = list(dict.fromkeys(Rules.of(each) for each in several))
    for deal in () if isinstance(deals, range) else deals:
        if isinstance(deal, Position) and chosen != [deal.rules]:
            raise ValueError(f"A position brings its own rules ({deal.rules.name}): omit rules=.")
    return chosen


def opening(deal: Deal, rules: Rules | None) -> Position:
    return deal if isinstance(deal, Position) else start(deal, rules or "british")


def label(deal: Deal) -> int | str:
    """What stands for a deal in a table."""
    return str(deal) if isinstance(deal, Position) else deal
