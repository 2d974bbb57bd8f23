"""The built front end."""

from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"


@cache
def asset(name: str) -> str:
    try:
        return (STATIC / name).read_text(encoding="utf-8")
    except FileNotFoundError:
        raise FileNotFoundError(
            f"The board's front end ({name}) is missing. Install demon-widget again or, in a "
            "checkout, run `npm ci && npm run build` in js/."
        ) from None
