"""The game itself, in the standard library alone. It is the authority on the rules."""

from .cards import PACK, SUITS, Card
from .deals import read_deal
from .errors import IllegalMoveError, NotationError, SavedGameError
from .game import Game
from .moves import DRAW, REDEAL, Move
from .position import Position, Step, View, start
from .rule_words import PRESET_SUMMARIES
from .rules import PRESETS, Rules
from .table import Table

__all__ = [
    "DRAW",
    "PACK",
    "PRESETS",
    "PRESET_SUMMARIES",
    "REDEAL",
    "SUITS",
    "Card",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Rules",
    "SavedGameError",
    "Step",
    "Table",
    "View",
    "read_deal",
    "start",
]
