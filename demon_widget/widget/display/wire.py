"""Serialization: the model's objects in the protocol's types.

Cards are read from views, so no hidden one can reach the page.
"""

from collections.abc import Iterable
from typing import Any, cast

from ...model import Move, Rules, View
from ...model.rules import SWITCHES
from ...model.switches import Switch, write_value
from ...wording import sentence
from .. import protocol

MOST_CHOICES = 10


def table(view: View) -> protocol.Table:
    piles = {"hand": (), "heel": view.heel[-1:], "waste": view.waste}
    piles |= {f"foundation-{suit}": pile for suit, pile in view.foundations.items()}
    piles |= {f"column-{number}": pile for number, pile in enumerate(view.columns, start=1)}
    return {
        "faceUp": {cast(protocol.Pile, name): list(map(str, pile)) for name, pile in piles.items()},
        "faceDown": {"hand": len(view.hand), "heel": len(view.heel[:-1])},
    }


def move(move: Move) -> protocol.Move:
    place = f"-{move.column or move.card.suit}" if move.card else ""
    card, target = str(move.card) if move.card else None, cast(protocol.Pile, move.target + place)
    return {"text": str(move), "card": card, "target": target, "under": move.under}


def ranking(
    view: View, worths: Iterable[tuple[Move, float]], *, in_cards: bool
) -> list[protocol.RankedMove]:
    return [
        {
            "move": move(each),
            "words": sentence(view.describe(each))[:-1],
            "chance": float(worth / 52 if in_cards else worth),
            "figure": f"{worth:.1f}" if in_cards else f"{worth:.0%}",
        }
        for each, worth in worths
    ]


def rules_form(rules: Rules) -> protocol.RulesForm:
    def field(name: str, switch: Switch) -> protocol.SwitchField:
        value, values = getattr(rules, name), list(switch.sentences)
        # Of a long run of numbers, the small ones serve.
        few = [each for each in values if each in (value, values[-1], *values[:MOST_CHOICES])]
        choices = ["no limit" if each is None else write_value(each) for each in few]
        return {
            "name": name,
            "label": switch.label,
            "value": choices[few.index(value)],
            "choices": choices,
        }

    fields = [field(name, switch) for name, switch in SWITCHES.items()]
    return {"name": rules.name, "sentences": rules.describe(), "switches": fields}


def advice(title: str, words: str, **details: Any) -> protocol.Advice:
    blank: dict[str, Any] = dict.fromkeys(protocol.Advice.__annotations__) | {"ranking": []}
    return cast(protocol.Advice, blank | {"title": title, "words": sentence(words)} | details)
