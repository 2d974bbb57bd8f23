"""The game itself, in the standard library alone. It is the authority on the rules."""

from .cards import PACK, SUITS, Card
from .deals import read_deal
from .errors import IllegalMoveError, NotationError, SavedGameError
from .game import Game
from .given_games import game_of
from .moves import DRAW, REDEAL, Move, Source
from .position import Position, Stage, Table, View, start
from .reachability import Status
from .rules import PRESET_SUMMARIES, PRESETS, Rules
