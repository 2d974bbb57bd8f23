"""CSV that a spreadsheet opens as it was meant."""

from __future__ import annotations

import os
import re
from numbers import Number
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from ..files import write_atomically

if TYPE_CHECKING:
    from pandas import DataFrame

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel misreads accented names.

# Where a spreadsheet would start a formula: at the start of a cell, or, in the countries where it
# splits lines at semicolons and so ignores our quotes, after a semicolon or a line break.
FORMULA_START = re.compile(r"\A(?=\t|\s*[-=+@\uff0d\uff1d\uff0b\uff20])|(?<=[;\n])(?=[-=+@])")


def write_csv(table: DataFrame, destination: str | os.PathLike[str] | TextIO) -> None:
    """Write a table to a path (atomically, in UTF-8) or to an open text file.

    Text that a spreadsheet would run as a formula gets an apostrophe in front. The index is written
    only if it has a name.

    Args:
        table: A pandas DataFrame.
        destination: A path, or an open text file.

    Example:
        >>> import sys, pandas
        >>> from demon_widget import analysis
        >>> analysis.write_csv(pandas.DataFrame({"name": ["=1+1"]}), sys.stdout)
        name
        '=1+1
    """
    if any(name is not None for name in table.index.names):
        table = table.reset_index()
    safe = table.astype(object).map(inert, na_action="ignore").rename(columns=inert)
    text = safe.to_csv(index=False, lineterminator="\n")
    if isinstance(destination, str | os.PathLike):
        write_atomically(Path(destination), BYTE_ORDER_MARK + text)
    else:
        destination.write(text)


def inert(cell: Any) -> str:
    if isinstance(cell, Number):
        return str(cell)
    return FORMULA_START.sub("'", re.sub(r"\r\n?", "\n", str(cell)))
