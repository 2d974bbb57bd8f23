"""What the pool and its page say to each other. scripts/make_protocol.py writes the page's copy."""

from typing import Literal, TypedDict

Fate = Literal["won", "winnable", "lost", "unwinnable", "unknown", "searching"]
"""A game that is "lost" has a proved losing move. One that is "unwinnable" never had a win."""


class PlayerRow(TypedDict):
    player: int
    """A number that stays with the game, and stands for its name when names are hidden."""
    name: str
    rank: int
    score: int
    moves: int
    help: str
    steps: list[list[int]]
    """The move and the new score, at the start and wherever the score changes."""
    fate: Fate
    lostAt: int | None
    outcome: str


class Finding(TypedDict):
    headline: str
    details: list[str]
    move: int | None
    player: int | None
    """One who lost the win at that move, in the commonest way."""


class Notice(TypedDict):
    text: str
    player: int | None


class PoolSnapshot(TypedDict):
    title: str
    summary: str
    rows: list[PlayerRow]
    finding: Finding
    notices: list[Notice]
    shown: PlayerRow | None
    """The game that is on the board."""
    namesHidden: bool
    searching: bool
    watching: bool


class Ask(TypedDict):
    do: Literal["poll", "hide_names", "show_names", "close_game"]


class Show(TypedDict):
    do: Literal["show_game", "show_loss"]
    player: int


Request = Ask | Show
