"""The errors a player can cause. Each says why in a player's words."""


class NotationError(ValueError):
    """Text that cannot be read as a card, a move, a deal, a position or a set of rules."""


class IllegalMoveError(ValueError):
    """A move against the rules."""


class SavedGameError(ValueError):
    """A saved game that is damaged, foreign, too new or too large."""
