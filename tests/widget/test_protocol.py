"""Python and the page are checked against the same types."""

import runpy
from inspect import signature
from pathlib import Path
from typing import get_args

from demon_widget.widget.commands import HANDLERS
from demon_widget.widget.protocol import Command


def test_the_typescript_is_fresh():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/make_protocol.py"))
    written = script["TARGET"].read_text(encoding="utf-8")
    assert written == script["typescript"](), "run python scripts/make_protocol.py"


def test_every_command_has_a_handler_that_takes_its_fields():
    expected = {
        name: list(form.__annotations__)[1:]
        for form in get_args(Command)
        for name in get_args(form.__annotations__["do"])
    }
    taken = {name: list(signature(handler).parameters)[1:] for name, handler in HANDLERS.items()}
    assert taken == expected
