"""Winnable positions that an unsound reduction would call lost: see scripts/break_reductions.py."""

from pathlib import Path

import pytest

from demon_widget.model import Position
from demon_widget.solver import decide

from .reference import is_lost_when_loose, thorough_verdict

TEXT = (Path(__file__).parents[1] / "data" / "traps.txt").read_text(encoding="utf-8")
TRAPS = [trap.removeprefix("# ").split("\n", 1) for trap in TEXT.split("\n\n")]


@pytest.mark.parametrize("text", [pytest.param(text, id=name) for name, text in TRAPS])
def test_it_is_won(text):
    position = Position.parse(text)
    assert decide(position, 5000).verdict == thorough_verdict(position, 5000) == "winnable"
    assert not is_lost_when_loose(position, 2000)
