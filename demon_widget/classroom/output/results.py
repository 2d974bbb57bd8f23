"""What marks, a class report and a tournament's standings share: a table to show, save and plot."""

import io
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import ClassVar, TextIO

from matplotlib.figure import Figure
from pandas import DataFrame

from ...analysis import write_csv
from ...files import FilePath, write_atomically
from ...wording import printable

# These classes stop Jupyter from typesetting a name with dollar signs as mathematics.
UNTYPESET = '<div class="tex2jax_ignore mathjax_ignore">{}</div>'
HTML_DOCUMENT = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title><style>
body {{ font-family: system-ui, sans-serif; margin: 2em; }}
table {{ border-collapse: collapse; }}
th, td {{ border-bottom: 1px solid #ccc; padding: 0.25em 0.7em; text-align: left; }}
td {{ vertical-align: top; unicode-bidi: isolate; }}
small {{ color: #595959; }}
pre {{ white-space: pre-wrap; }}
td:not(:last-child) {{ white-space: nowrap; }}
img {{ max-width: 100%; }}
</style></head><body><h1>{title}</h1>
{body}
</body></html>
"""


@dataclass(frozen=True, repr=False, eq=False)
class ClassTable(ABC):
    """A `table`, the reason why each `skipped` file is not in it, and `remarks` on the whole."""

    headline: str
    table: DataFrame
    skipped: dict[str, str]
    remarks: list[str] = field(default_factory=list, kw_only=True)

    title: ClassVar[str]

    @abstractmethod
    def _draw(self, figure: Figure) -> None: ...

    def _for_reading(self) -> DataFrame:
        return self.table

    def _for_terminal(self) -> DataFrame:
        return self._for_reading()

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
        self._draw(figure := Figure(layout="constrained"))
        figure.savefig(image := io.BytesIO(), format="png")
        plot = b64encode(image.getvalue()).decode()
        image_html = f'<img alt="Plots of the table below" src="data:image/png;base64,{plot}">'
        write_atomically(path, html_document(self.title, image_html + self._repr_html_()))

    def _repr_html_(self) -> str:
        body = self._opening_html() + self._table_html(self._for_reading()) + self._skipped_html()
        return UNTYPESET.format(body)

    def _opening_html(self) -> str:
        return "".join(f"<p>{escape(line)}</p>" for line in (self.headline, *self.remarks))

    def _table_html(self, table: DataFrame) -> str:
        rows = ([shown(str(cell)) for cell in row] for row in table.itertuples(index=False))
        return html_table(table.columns, rows)

    def _skipped_html(self) -> str:
        return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in self._skipped_lines())}</ul>"

    def __repr__(self) -> str:
        table = self._for_terminal().map(lambda cell: printable(str(cell)))
        # One long note must not make every line wrap.
        lines = table.drop(columns="note").to_string(index=False).split("\n")
        noted = zip(lines, ["note", *table["note"]], strict=True) if len(table) else ()
        rows = [f"{line}  {note}".rstrip() for line, note in noted]
        below = map(printable, [*self._skipped_lines(), *self.remarks])
        return "\n".join([self.headline, *rows, *below])

    def _skipped_lines(self) -> list[str]:
        return [f"Skipped {path}: {reason}" for path, reason in self.skipped.items()]


def html_document(title: str, body: str) -> str:
    return HTML_DOCUMENT.format(title=escape(title), body=body)


def html_table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>"


def shown(*lines: str) -> str:
    """Users' text as HTML."""
    return "<br>".join(escape(printable(line)) for line in lines)
