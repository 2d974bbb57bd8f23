"""Python and the page are checked against the same types."""

import runpy
from inspect import signature
from pathlib import Path

from demon_widget.widget.commands import HANDLERS, fields_of


def test_the_typescript_is_fresh():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/make_protocol.py"))
    written = script["TARGET"].read_text(encoding="utf-8")
    assert written == script["typescript"](), "run python scripts/make_protocol.py"


def test_every_argument_of_a_handler_is_a_field_with_a_type():
    for name, handler in HANDLERS.items():
        assert list(signature(handler).parameters)[1:] == list(fields_of(name))
