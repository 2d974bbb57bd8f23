import csv
import io
import sys
from typing import NamedTuple

import pytest

from demon_widget.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def demon(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, which is also the user's home."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("sys.path", sys.path.copy())

    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit:
            status = exit.code
        return Result(status, *capsys.readouterr())

    return run
