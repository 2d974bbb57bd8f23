"""The checks, a module for each lesson. Importing one registers its exercises."""

from ..exercise import EXERCISES
from . import lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7

__all__ = ["EXERCISES", "lesson1", "lesson2", "lesson3", "lesson4", "lesson5", "lesson6", "lesson7"]
