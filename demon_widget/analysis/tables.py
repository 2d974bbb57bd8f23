"""Making pandas tables, and checking those that users hand back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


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
