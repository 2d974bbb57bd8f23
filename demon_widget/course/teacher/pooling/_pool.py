"""The pool's public function. The widget is imported on use, since marking needs none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....model import Rules
from ....model.files import FilePath

if TYPE_CHECKING:
    from .widget import Pool


def pool(
    source: FilePath,
    *,
    hide_names: bool = False,
    deal: int | str | None = None,
    rules: Rules | str | None = None,
) -> Pool:
    r"""Show a class's games of one deal: a plot, a ranking, and the move that lost the win.

    Args:
        source: Pasted text with result codes in it; or the name of a form's CSV, or of a folder of
            saved games and codes. A file or a folder is watched for as long as the pool is on show.
        hide_names: Whether to begin with a number in place of each name.
        deal: The class's deal. By default it is the one that most played.
        rules: The class's rules, likewise.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.player = "Ann"
        >>> pool = demon.course.pool(f"10:02 Ann: {game.to_code()}\n10:03 Bob: DEMON1ABC")
        >>> list(pool.games)
        ['Ann']
        >>> pool.problems
        ['line 2 (10:03 Bob): This result code is mistyped or cut short: copy it again.']
    """
    from .source import Source
    from .widget import Pool

    return Pool(Source(source, deal, rules), hide_names)
