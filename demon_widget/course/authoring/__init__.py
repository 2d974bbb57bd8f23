"""What a lesson's checks are written with, ours and a teacher's alike."""

from ...model import PACK
from ..exercise import MistakeError, NotDoneError
from .answers import read_cards, read_game, read_number, require, shown
from .attempt import Attempt
from .exercises import Exercises
from .samples import sample_positions, showing

__all__ = [
    "PACK",
    "Attempt",
    "Exercises",
    "MistakeError",
    "NotDoneError",
    "read_cards",
    "read_game",
    "read_number",
    "require",
    "sample_positions",
    "showing",
    "shown",
]
