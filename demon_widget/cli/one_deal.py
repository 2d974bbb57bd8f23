"""The commands for one deal: solve and export."""

from __future__ import annotations

import json
import os
import re
import sys
from argparse import Namespace

from .. import solver
from ..files import MAX_FILE_BYTES, decode, read_text, write_atomically
from ..model import Game, NotationError, Position, Rules, read_deal, start
from ..model.formats.solvitaire_piles import is_solvitaire
from ..model.solvitaire import to_solvitaire
from .declaring import BUDGET, RULES_HELP, command, option
from .values import path

DEAL = option(
    "deal DEAL",
    "a deal's number or text; or a file (- for standard input) that holds a saved game, "
    "a Solvitaire deal, a deal or a position",
    nargs="+",
)


@command(
    "solve",
    DEAL,
    option("--rules RULES", f"{RULES_HELP} (default: british, or canfield for a Solvitaire file)"),
    option("--from-start", "ignore the moves played in a saved game"),
    *BUDGET,
    option("--json", "print the answer as JSON"),
)
def solve(options: Namespace) -> None:
    """Say whether a deal or a saved game can be won, and how.

    The solver looks at the hidden cards.
    """
    game = read_game(" ".join(options.deal), options.rules)
    if options.from_start:
        game.restart()

    answer = solver.solve(game.position, options.max_states, options.max_seconds)
    if options.json:
        facts = {"deal": game.deal, "rules": game.rules.name, "played": len(game.moves)}
        found = {"verdict": answer.verdict, "states": answer.states, "seconds": answer.seconds}
        line = {"moves": [str(move) for move in answer.moves], "reason": answer.reason}
        print(json.dumps(facts | found | line))
        return
    subject = f"Deal {game.deal}" if isinstance(game.deal, int) else "This deal"
    if game.deal is None:
        subject = "This position"
    after = f", after move {len(game.moves)}" if game.moves else ""
    print(f"{subject} ({game.rules.name}){after}: {answer.verdict}")
    print(_explain(game.position, answer))


def _explain(position: Position, answer: solver.Answer) -> str:
    effort = f"{answer.states:,} states in {answer.seconds:.2f} s"
    if position.won:
        return "The game is already won."
    if answer.verdict == "unwinnable":
        return f"No line wins. This is proved, by a search of {effort}.\n{answer.reason}"
    if answer.verdict == "unknown":
        return f"The search gave up after {effort}. A larger --max-states may decide it."
    from ..players.plans import open_plan
    from ..players.walkthrough import Walkthrough

    walk = Walkthrough(open_plan(position, answer.moves), is_hint=False)
    starts = dict(zip([0, *(aim.end for aim in walk.aims)], walk.aims, strict=False))
    lines = [f"A win in {len(answer.moves)} moves, found with every card seen ({effort}):"]
    place = 0
    for first, *more in walk.steps:
        if place in starts:
            lines += ["", starts[place].words]
        words, (aside, is_key) = walk.tell(place)
        notation = f"{first}{' ...' if more else ''}"
        lines.append(
            f"{place + 1:4}. {notation:10} {words}{f' Key move. {aside}' if is_key else ''}"
        )
        place += 1 + len(more)
    return "\n".join(lines)


@command("export", DEAL, option("-o --output FILE", "write it to FILE"))
def export(options: Namespace) -> None:
    """Write a deal in the JSON that the solver Solvitaire reads."""
    game = read_game(" ".join(options.deal), None)
    # Under canfield no card moves by itself, so the layout stays as it was dealt.
    rules = f"canfield, heel_size={game.rules.heel_size}"
    text = to_solvitaire(game.start if game.deal is None else start(game.deal, rules))
    if options.output:
        write_atomically(options.output, text)
    else:
        print(text, end="")


def read_game(source: str, rules: str | None) -> Game:
    """The game that `source` gives or names. "-" is standard input.

    A saved game or a position has rules of its own, which `rules` may not contradict.
    """
    if source == "-":
        return _from_text(decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "The input"), rules)
    if not _names_a_file(source):
        return _from_text(source, rules)
    file = path(source)
    text = read_text(file)
    try:
        return _from_text(text, rules)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def _names_a_file(source: str) -> bool:
    try:
        read_deal(source)
    except NotationError:
        looks_like_one = re.search(r"[/\\]|\.[A-Za-z]\w*$", source) and "\n" not in source
        return bool(looks_like_one) or os.path.exists(source)
    return False


def _from_text(text: str, rules: str | None) -> Game:
    if not text.strip():
        raise NotationError("There is no deal here: it is empty")
    if not text.lstrip().startswith(("{", "[")):
        if "{" in text:
            raise NotationError("There is other text before the JSON: remove it, up to the {")
        return Game(Position.parse(text) if ":" in text else text, rules)
    if is_solvitaire(text):
        return Game(text, rules)
    game = Game.from_json(text)
    if rules is not None and Rules.of(rules) != game.rules:
        raise ValueError(f"This saved game has its own rules ({game.rules.name}): omit --rules")
    return game
