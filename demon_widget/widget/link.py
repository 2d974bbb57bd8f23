"""A link to a game, as a query string: `deal=42&rules=forced&hints=no&undo=no&name=ask`.

A link comes from anywhere, so its values are only ever data. A bad one is named, and left out.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from ..model.deals import read_deal
from ..model.rules import Rules
from ..wording import quoted

PAGE_IN_VOILA = "voila/render/notebooks/play.ipynb"
MAX_QUERY, MAX_PROBLEMS = 2000, 5
TODAY = "today"

_YES, _NO = ("yes", "on", "true", "1"), ("no", "off", "false", "0")
_ADDED_BY_OTHERS = re.compile(r"token|theme|template|authuser|usp|utm_\w+|\w+clid|mc_\w+|_.*")


@dataclass(frozen=True)
class Link:
    deal: int | str | date | None = None
    """A number, a deal's text, `TODAY`, or the date of a deal of the day."""
    rules: Rules | None = None
    hints: bool = True
    undo: bool = True
    name: bool = False
    """Whether to ask for the player's name."""

    @classmethod
    def read(cls, query: str) -> tuple[Link, list[str]]:
        """What a query string asks for, and what is wrong with it."""
        if len(query) > MAX_QUERY:
            return cls(), [f"The link was not read: it is over {MAX_QUERY:,} characters long."]
        values: dict[str, Any] = {}
        problems = []
        # Mail and chat programs escape the ampersands, or take in the sentence's full stop.
        query = query.removeprefix("?").replace("&amp;", "&").rstrip(".,;)")
        for key, text in parse_qsl(query, keep_blank_values=True):
            key = key.strip().lower()
            try:
                if not _ADDED_BY_OTHERS.fullmatch(key):
                    value = read_value(key, text)
                    if values.setdefault(key, value) != value:
                        raise ValueError(f"The link has already given another value for {key}")
            except ValueError as error:
                problems.append(f"The link's {quoted(f'{key}={text}')} was left out. {error}.")
        if len(problems) > MAX_PROBLEMS:
            problems[MAX_PROBLEMS:] = [f"So were {len(problems) - MAX_PROBLEMS} more of its parts."]
        return cls(**values), problems

    @property
    def query(self) -> str:
        parts = {
            "deal": self.deal,
            "rules": None if self.rules in (None, Rules()) else str(self.rules).replace(" ", ""),
            "hints": None if self.hints else "no",
            "undo": None if self.undo else "no",
            "name": "ask" if self.name else None,
        }
        return urlencode({key: value for key, value in parts.items() if value is not None})

    def at(self, page: str) -> str:
        return f"{page}?{self.query}" if self.query else page

    def on_binder(self, launch: str) -> str:
        """`launch` is the address that starts a repository on a BinderHub."""
        return f"{launch}?urlpath={quote(self.at(PAGE_IN_VOILA))}"


def read_value(key: str, text: str) -> Any:
    """One part of a link, as `Link` holds it."""
    word = text.strip().lower()
    if key == "deal":
        if re.fullmatch(r"\d{4}-\d\d-\d\d", word):
            return date.fromisoformat(word)
        return TODAY if word == TODAY else read_deal(text, None)
    if key == "rules":
        return Rules.of(text)
    if key not in ("hints", "undo", "name"):
        raise ValueError("A link can set deal, rules, hints, undo and name")
    yes = ("ask", *_YES) if key == "name" else _YES
    if word not in yes + _NO:
        raise ValueError(f"Write {key}={yes[0]} or {key}=no")
    return word in yes
