import csv
import io

import pandas
import pytest

from demon_widget.analysis import write_csv


def cells(table, delimiter=","):
    text = io.StringIO()
    write_csv(table, text)
    return list(csv.reader(io.StringIO(text.getvalue()), delimiter=delimiter))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", "  =1", "\uff1d1"])
def test_a_formula_stays_text_in_a_cell_a_heading_or_an_index(text):
    table = pandas.DataFrame({text: [text]}, index=pandas.Index([text], name="who"))
    assert cells(table) == [["who", "'" + text], ["'" + text, "'" + text]]


def test_a_spreadsheet_that_splits_at_semicolons_finds_no_formula():
    rows = cells(pandas.DataFrame({"n": [1], "name": ["Ada;=1+1\r=2"]}), delimiter=";")
    assert rows[1:] == [['1,"Ada', "'=1+1"], ["'=2\""]]


def test_numbers_gaps_and_ordinary_text_are_untouched():
    table = pandas.DataFrame(
        {
            "money": [-47, 3],
            "deal": [2**64 - 1, 1],
            "rate": [-0.5, None],
            "name": ['O"N, a-b', None],
        }
    )
    assert cells(table)[1:] == [["-47", str(2**64 - 1), "-0.5", 'O"N, a-b'], ["3", "1", "", ""]]


def test_a_file_tells_excel_its_encoding_and_reads_back(tmp_path):
    table = pandas.DataFrame({"name": ["Zoë", "李雷", "ليلى"], "won": [True, False, True]})
    write_csv(table, tmp_path / "class.csv")
    assert (tmp_path / "class.csv").read_bytes().startswith(b"\xef\xbb\xbfname,won\n")
    assert pandas.read_csv(tmp_path / "class.csv").equals(table)
