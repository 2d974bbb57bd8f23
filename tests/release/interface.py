"""What the manual shows, a line for each name. To record it: python -m tests.release.interface"""

import argparse
import dataclasses
import inspect
import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import demon_widget as demon
from demon_widget import analysis, course, gym, players, plots
from demon_widget.cli import build_parser
from demon_widget.course import authoring
from demon_widget.model import solvitaire

from .environments import CHECKOUT

RECORD = Path(__file__).with_name("interface.txt")
PACKAGES = {
    "demon": demon,
    "demon.analysis": analysis,
    "demon.course": course,
    "demon.course.authoring": authoring,
    "demon.gym": gym,
    "demon.players": players,
    "demon.plots": plots,
}
# Users get these back, and never make one.
RESULTS = (
    *(demon.Answer, demon.Review, demon.Move, demon.Position, demon.View),
    *(analysis.Comparison, analysis.Estimate, course.Puzzle, players.Hint, players.Play),
)


def words_in_code(*pages):
    """Each whole name or option in these pages' code, in a line of text or in a block."""
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    code = re.findall(r"(?s)```.*?```|~~~.*?~~~|`[^`]+`", text)
    return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*|\w+", " ".join(code)))


SHOWN = words_in_code(CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md"))


def interface():
    lines = [*_results(), *_tables(), *_commands()]
    for name in SHOWN & {"to_solvitaire", "from_solvitaire"}:
        lines += _describe(f"demon.model.solvitaire.{name}", getattr(solvitaire, name))
    for prefix, package in PACKAGES.items():
        for name in package.__all__:
            lines += _describe(f"{prefix}.{name}", getattr(package, name))
    return sorted(set(lines))


def holds(line, present):
    """Whether a recorded line is still true. Parameters may gain defaults, or come with them."""
    optional = r"(, (\*, )?\w+=(\([^()]*\)|[^,=]*))+\)"
    extended = re.compile(re.escape(line.removesuffix(")")) + optional)
    with_defaults = re.compile(re.sub(r"(?<=\w)(?=,|\\\))", "(=None)?", re.escape(line)))
    return any(extended.fullmatch(each) or with_defaults.fullmatch(each) for each in present)


def _describe(name, value):
    if inspect.isclass(value) and issubclass(value, Exception):
        yield f"{name} is a {value.__base__.__name__}"
    elif any(value is each for each in RESULTS):
        yield name
        yield from _members(name, value)
    elif inspect.isclass(value):
        yield name + _signature(value.__init__ if "__init__" in vars(value) else value)
        yield from _members(name, value)
    elif isinstance(value, Mapping):
        yield from (f"{name}[{key!r}]" for key in value)
    else:
        yield name + (_signature(value) if callable(value) else "")


def _members(name, kind):
    """Those that we define, leaving out what a class takes or overrides from a library."""
    ours = [each for each in kind.__mro__ if each.__module__.startswith("demon_widget")]
    theirs = {member for each in kind.__mro__ if each not in ours for member in vars(each)}
    members = {member for each in ours for member in vars(each)} - theirs
    if dataclasses.is_dataclass(kind):
        members |= {field.name for field in dataclasses.fields(kind)}
    if kind is demon.Game:
        members |= vars(demon.Game(1)).keys()
    for member in members:
        if member in SHOWN and not member.startswith("_"):
            value = getattr(kind, member, None)
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            yield f"{name}.{member}" + (_signature(value) if is_method else "")


def _signature(function):
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(parameters))


def _results():
    """The classes that users get back, but never need to name."""
    from demon_widget.classroom.games_report import Report
    from demon_widget.classroom.marking.class_table import Marks
    from demon_widget.classroom.pool.projector import Pool
    from demon_widget.classroom.tournament.standings import Standings

    for kind in (Marks, Pool, Report, Standings):
        yield from _members(kind.__name__, kind)


def _tables():
    game = demon.Game(1)
    game.play("draw")
    results = demon.simulate("greedy", deals=[1], progress=False)
    verdicts = demon.survey(deals=[319], progress=False)
    with TemporaryDirectory() as folder:
        reviews = analysis.annotate_games(folder, progress=False)
    tables = {
        "stats": demon.stats(game),
        "annotate": demon.annotate(game, progress=False),
        "annotate_games": reviews,
        "simulate": results,
        "survey": verdicts,
        "history": analysis.history([game]),
        "win_rate": analysis.win_rate(results),
        "winnable_share": analysis.winnable_share(verdicts),
    }
    for name, table in tables.items():
        yield from (f"{name}(...)[{column!r}]" for column in table.columns)


def _commands():
    (commands,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in commands.choices.items():
        for action in parser._actions[1:]:  # The first is --help.
            unset = action.default is False or action.default in (None, argparse.SUPPRESS)
            default = "" if unset else action.default
            for option in action.option_strings or [action.metavar]:
                yield f"$ demon {name} {option} {default}".strip()


if __name__ == "__main__":
    present = interface()
    # A line that no longer holds stays, so that the test goes on failing.
    broken = [old for old in RECORD.read_text("utf-8").splitlines() if not holds(old, present)]
    RECORD.write_text("\n".join(sorted(present + broken)) + "\n", encoding="utf-8")
