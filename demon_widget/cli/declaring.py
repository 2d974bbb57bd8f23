"""Declaring a command, the options that several share, and how a long one is ended."""

import argparse
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, NoReturn

from ..model import PRESETS
from . import values

INTERRUPTED = 130
LESSON_HELP = "a number, such as 2, or the folder of a lesson of your own"
RULES_HELP = f"one of {', '.join(PRESETS)}; switches may follow, as in 'british,grace=no'"

Option = Callable[[argparse.ArgumentParser], object]
Run = Callable[[argparse.Namespace], int | None]


class UsageError(Exception):
    """A command line that cannot be read."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


class _Once(argparse.Action):
    """argparse would keep the last of a repeated option, in silence."""

    def __call__(self, parser: Any, options: Any, value: Any, name: str | None = None) -> None:
        if getattr(options, self.dest) is not None:
            parser.error(f"give {name} once, and run the command again for another")
        setattr(options, self.dest, value)


class Command(NamedTuple):
    """Its help is the docstring of `run`."""

    name: str
    run: Run
    options: tuple[Option, ...]


def command(name: str, *options: Option) -> Callable[[Run], Command]:
    return lambda run: Command(name, run, options)


def option(usage: str, about: str, **details: Any) -> Option:
    """`usage` is as the help shows it, such as "-o --output FILE", or "--json" for a switch."""
    names = [word for word in usage.split() if not word.isupper()]
    if usage.split()[-1].isupper():
        details["metavar"] = usage.split()[-1]
    else:
        details["action"] = "store_true"
    if details.get("metavar") in ("FILE", "FOLDER"):
        details["type"] = values.path
    about += " (default: %(default)s)" if "default" in details else ""
    return lambda parser: parser.add_argument(*names, help=about, **details)


def lesson(about: str, **details: Any) -> Option:
    return option("--lesson LESSON", about, type=values.lesson, **{"action": _Once} | details)


def deals(default: str) -> Option:
    about = "a range such as 1-500, a list such as 3,7,20-29, or N for 1-N"
    return option("--deals DEALS", about, default=default)


def jobs(default: int) -> Option:
    about = "processes to use, or -1 for one a core"
    return option("-j --jobs N", about, type=values.workers, default=default)


ONE_LESSON = lesson(f"only this one: {LESSON_HELP}")
QUIET = option("-q --quiet", "print no progress or summary")
SEED = option("--seed N", "fixes the results", type=int, default=0)
BUDGET = (
    option("--max-states N", "give up on a deal after N positions", type=values.count),
    option("--max-seconds S", "give up on a deal after S seconds", type=values.seconds),
)


@contextmanager
def ending_as_interrupt() -> Iterator[None]:
    """Take `kill` and a closed terminal as Ctrl-C, which stops the children and keeps the work."""
    may_set = threading.current_thread() is threading.main_thread()
    with ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # Under nohup, a closed terminal is to be ignored.
            if may_set and number and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                undo.callback(signal.signal, number, signal.SIG_DFL)
        yield
