"""Reading and checking the values that a command is given."""

import argparse
import errno
import math
import os
import re
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from ..execution.given import MAX_DEALS
from ..files import replaceable
from ..model import read_deal
from ..model.normalize import normalize
from ..wording import printable, quoted


def count(text: str) -> int:
    if re.fullmatch(r"\d{1,3}\.\d{3}", text):
        raise argparse.ArgumentTypeError(
            f"{quoted(text)} could be {float(text):g} or {text.replace('.', '')}: give only digits"
        )
    number = _number(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)
    if not (1 <= number < 2**63 and number.is_integer()):
        raise argparse.ArgumentTypeError(f"needs a whole number above zero, not {quoted(text)}")
    return int(number)


def seconds(text: str) -> float:
    if not 0 < _number(text) < math.inf:
        raise argparse.ArgumentTypeError(f"needs seconds, such as 2 or 0.5, not {quoted(text)}")
    return float(text)


def percentage(text: str) -> float:
    number = _number(text.strip().removesuffix("%"))
    if not (number == 0 or 1 <= number <= 100):
        raise argparse.ArgumentTypeError(f"needs a percentage, such as 10, not {quoted(text)}")
    return number


def workers(text: str) -> int:
    # More than one a core would only use up memory.
    return -1 if text.strip() == "-1" else min(count(text), max(os.cpu_count() or 1, 2))


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def path(text: str) -> Path:
    """A path, with ~ expanded where the shell has not done it."""
    if not text.strip():
        raise argparse.ArgumentTypeError("needs a name")
    return Path(os.path.expanduser(text))


def read_deal_numbers(text: str) -> Sequence[int]:
    """The deals in "1-500" or "3,7,20-29". A number alone is a count, from deal 1."""
    spec = re.sub(r"\s*(?:-|\.\.|TO)\s*", "-", normalize(text, "a list of deals"))
    spec = _without_grouping(spec, text)
    if spec.isdecimal():
        spec = f"1-{spec}"
    ranges = [_read_range(part, text) for part in re.split(r"[\s,;]+", spec.strip(",; "))]
    if sum(part.stop - part.start for part in ranges) > MAX_DEALS:
        raise ValueError(f"One run takes at most {MAX_DEALS:,} deals")
    return ranges[0] if len(ranges) == 1 else list(dict.fromkeys(chain(*ranges)))


def _without_grouping(spec: str, text: str) -> str:
    """Spaces and commas divide a list, but they also group the digits of 10 000 and 10,000."""
    grouped = r"(?<!\d)[1-9]\d{0,2}(?:[ ,]\d{3})+(?!\d)"
    # No list would have 000 or 050 after a number that is not padded with zeros.
    sure = re.findall(r"(?<!\d)[1-9]\d*(?:[ ,]\d{2,3})*[ ,]0\d\d(?!\d)", spec)
    if sure and re.fullmatch(rf"(?:(?:\d+|{grouped})-)?{grouped}|{grouped}-\d+", spec):
        return re.sub("[ ,]", "", spec)
    if doubtful := sure or re.findall(r"^(?:\d+-)?([1-9]\d?[ ,]\d{3})$", spec):
        groups = re.split("[ ,]", doubtful[0])
        raise ValueError(
            f"In {quoted(text)}, {doubtful[0]} could be {''.join(groups)}, or "
            f"{' and '.join(groups)}: write a number with only its digits, "
            "and a list with a comma and a space between its parts"
        )
    return spec


def _read_range(part: str, text: str) -> range:
    match = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", part)
    if not match:
        raise ValueError(f"{quoted(text)} is not a list of deals, such as 1-500 or 3,7,20-29")
    first, last = int(read_deal(match[1])), int(read_deal(match[2] or match[1]))
    if last < first:
        raise ValueError(f"There are no deals from {first} up to {last}")
    return range(first, last + 1)


def check_writable(*files: Path | None) -> None:
    """Refuse now what would otherwise fail after a long run."""
    for file in filter(None, files):
        if file.is_dir():
            raise IsADirectoryError(errno.EISDIR, "This is a folder: give a file's name", file)
        if not file.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "There is no such folder", file.parent)
        if not os.access(file.parent, os.W_OK):
            raise PermissionError(errno.EACCES, "This folder cannot be written to", file.parent)
        try:
            replaceable(file)
        except OSError as error:
            raise OSError(error.errno, error.strerror, file) from None


def need_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if not find_spec(module):
            raise ValueError(
                f"This needs {module}. In the project's folder, run: "
                f'python -m pip install ".[{extra}]"'
            )


def note(text: str) -> None:
    """Tell the user something, away from the data on standard output."""
    print("\n".join(map(printable, text.splitlines())), file=sys.stderr)


def lesson(text: str) -> int | Path:
    """The folder of a teacher's lesson; or the number or name of one of ours, such as 02-cards."""
    ours = re.fullmatch(r"(?i)\s*(?:lesson)?\s*(\d{1,9})(-[\w.-]*)?\s*", text)
    return int(ours[1]) if ours and not (path(text) / "lesson.md").exists() else path(text)
