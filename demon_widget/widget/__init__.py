"""The board. Python owns the rules; the front end, built from js/, draws one snapshot."""

from .board import DemonWidget

__all__ = ["DemonWidget"]
