"""pandas tables: making them, checking those that users hand back, and writing them as CSV."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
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


def table_of(rows: Iterable[Sequence[Any]], columns: Sequence[str]) -> DataFrame:
    from pandas import DataFrame

    return DataFrame(list(rows), columns=list(columns))


def check_table(table: object, maker: str, *columns: str) -> None:
    """Refuse anything but a table with these columns, naming the function that makes one."""
    from pandas import DataFrame

    wanted = f"This needs the table that {maker}() returns"
    if not isinstance(table, DataFrame):
        raise TypeError(f"{wanted}, not a {type(table).__name__}.")
    if missing := [column for column in columns if column not in table.columns]:
        raise ValueError(f"{wanted}; this one has no column {', '.join(map(repr, missing))}.")


def paired(first: DataFrame, second: DataFrame, on: list[str]) -> DataFrame:
    """The rows that both tables have, side by side; a repeated deal pairs off in order."""
    first, second = (table.assign(repeat=table.groupby(on).cumcount()) for table in (first, second))
    return first.merge(second, on=[*on, "repeat"], suffixes=("_first", "_second"))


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
