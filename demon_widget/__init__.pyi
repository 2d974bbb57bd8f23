# The public names. Type checkers and editors read this file, and so does `__init__.py`.

from . import analysis as analysis
from . import course as course
from . import players as players
from . import plots as plots
from .analysis import annotate as annotate
from .analysis import simulate as simulate
from .analysis import stats as stats
from .analysis import survey as survey
from .model import Card as Card
from .model import Game as Game
from .model import IllegalMoveError as IllegalMoveError
from .model import Move as Move
from .model import NotationError as NotationError
from .model import Position as Position
from .model import Rules as Rules
from .model import SavedGameError as SavedGameError
from .model import View as View
from .model import start as start
from .players import hint as hint
from .solver import Answer as Answer
from .solver import Review as Review
from .solver import review as review
from .solver import solve as solve
from .solver import winnable_deal as winnable_deal
from .widget.jupyter.board import DemonWidget as DemonWidget

__version__: str
