"""The public name of `formats.solvitaire`, which reads and writes the research solver's deals."""

from .formats.solvitaire import from_solvitaire, solvitaire_layout, to_solvitaire

__all__ = ["from_solvitaire", "solvitaire_layout", "to_solvitaire"]
