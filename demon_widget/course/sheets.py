"""What a class report and a tournament's standings share: a table to show, save and plot."""

from __future__ import annotations

import io
import unicodedata
from abc import ABC, abstractmethod
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, ClassVar, TextIO

from ..analysis import write_csv
from ..model.files import FilePath, write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title><style>
body {{ font-family: system-ui, sans-serif; margin: 2em; }}
table {{ border-collapse: collapse; }}
th, td {{ border-bottom: 1px solid #ccc; padding: 0.25em 0.7em; text-align: left; }}
td {{ unicode-bidi: isolate; }}
td:not(:last-child) {{ white-space: nowrap; }}
img {{ max-width: 100%; }}
</style></head><body><h1>{title}</h1>
<img alt="Plots of the table below" src="data:image/png;base64,{plot}">
{body}
</body></html>
"""


@dataclass(frozen=True, repr=False, eq=False)
class Sheet(ABC):
    """A `table`, and the reason why each `skipped` file is not in it."""

    table: DataFrame
    skipped: dict[str, str]

    title: ClassVar[str]

    @property
    @abstractmethod
    def headline(self) -> str: ...

    @abstractmethod
    def _draw(self, figure: Figure) -> None: ...

    def _for_reading(self) -> DataFrame:
        return self.table

    def plot(self) -> Figure:
        """The plots, as a matplotlib Figure."""
        from matplotlib import pyplot

        # Made by pyplot so that a notebook can show it; closed so that it shows only once.
        figure = pyplot.figure(layout="constrained")
        pyplot.close(figure)
        self._draw(figure)
        return figure

    def write_csv(self, destination: FilePath | TextIO) -> None:
        """Write the table for a spreadsheet, in which no name can run as a formula."""
        write_csv(self.table, destination)

    def write_html(self, path: FilePath) -> None:
        """Write the plots, the table and the skipped files as one page that fetches nothing."""
        from matplotlib.figure import Figure

        figure, image = Figure(layout="constrained"), io.BytesIO()
        self._draw(figure)
        figure.savefig(image, format="png")
        plot = b64encode(image.getvalue()).decode()
        write_atomically(path, PAGE.format(title=self.title, plot=plot, body=self._repr_html_()))

    def _repr_html_(self) -> str:
        table = self._for_reading()
        head = "".join(f"<th>{escape(column)}</th>" for column in table.columns)
        rows = "\n".join(
            f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in row)}</tr>"
            for row in table.itertuples(index=False)
        )
        skipped = "".join(f"<li>{escape(line)}</li>" for line in self._skipped_lines())
        # These classes stop Jupyter from typesetting a name with dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self.headline)}</p>'
            f"<table><thead><tr>{head}</tr></thead><tbody>\n{rows}\n</tbody></table>"
            f"<ul>{skipped}</ul></div>"
        )

    def __repr__(self) -> str:
        table = self._for_reading().map(lambda cell: printable(str(cell)))
        # One long note must not make every line wrap.
        lines = table.drop(columns="note").to_string(index=False).split("\n")
        noted = zip(lines, ["note", *table["note"]], strict=True) if len(table) else ()
        rows = [f"{line}  {note}".rstrip() for line, note in noted]
        return "\n".join([self.headline, *rows, *map(printable, self._skipped_lines())])

    def _skipped_lines(self) -> list[str]:
        return [f"Skipped {path}: {reason}" for path, reason in self.skipped.items()]


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey or a file could not hold."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
