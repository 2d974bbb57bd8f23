"""A mistake gets one clear line and a non-zero exit."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import demon_widget
from demon_widget.cli import build_parser

from ..bad_input.readers import DEAL_1

DEMON = [sys.executable, "-m", "demon_widget"]
FILES = {
    "ada.json": demon_widget.Game(1).to_json(),
    "cut.json": demon_widget.Game(1).to_json()[:200],
    "pasted.json": "Here is my game:\n" + demon_widget.Game(1).to_json(),
    "other.json": '{"cells": []}',
    "empty.txt": "",
    "broken.py": "def play(view:",
    "leaves.py": "raise SystemExit(0)",
    "fine.py": "depth = 3",
}
MISTAKES = {
    "sovle 1": "invalid choice",
    "--nonsense": "unrecognised arguments: --nonsense",
    "solve": "required: DEAL",
    "solve 1 --rule casino": "unrecognised",
    "solve -5": "from 0 to",
    "solve 18446744073709551616": "from 0 to",
    "solve 1.5": "not a deal",
    "solve banana": "not a deal",
    "solve ''": "empty",
    f"solve '{DEAL_1.replace('7D', '7S')}'": "7♦",
    "solve 1 --rules klondike": "british",
    "solve 1 --rules british,grace=perhaps": "grace",
    "solve 1 --max-states 0": "above zero",
    "solve 1 --max-states 1e99": "whole number",
    "solve 1 --max-seconds nan": "needs seconds",
    "solve missing.json": "missing.json: No such file",
    "solve .": "Is a directory",
    "solve empty.txt": "empty.txt: There is no deal here",
    "solve cut.json": "cut.json: This is damaged",
    "solve pasted.json": "other text before the JSON",
    "solve other.json": "not a saved game",
    "solve ada.json --rules casino": "its own rules",
    "export 1 -o nowhere/deal.json": "nowhere/deal.json",
    "survey --deals 9-1": "no deals from 9 up to 1",
    "survey --deals 1,500": "could be 1500, or 1 and 500",
    "survey --deals '1-12 500'": "could be 12500, or 12 and 500",
    "survey --deals '7, 10 000'": "could be 10000, or 10 and 000",
    "survey --deals 1,00,000": "could be 100000, or",
    "survey --deals 1000,000": "could be 1000000, or",
    "survey --max-states 100.000": "could be 100 or 100000",
    "solve 101 102 103": "deal 101102103, or the deals 101, 102, 103",
    "survey --deals many": "not a list of deals",
    "survey --jobs 0": "above zero",
    "survey --rules klondike": "british",
    "survey -o nowhere/out.csv": "no such folder",
    "survey -o .": "This is a folder",
    "simulate": "required: STRATEGY",
    "simulate gredy": "greedy",
    "simulate greedy --seed x": "--seed",
    "simulate fine.py": "Name the function too",
    "simulate fine.py:depth": "no function called 'depth'",
    "simulate missing.py:play": "missing.py",
    "simulate broken.py:play": "SyntaxError",
    "simulate leaves.py:play": "SystemExit",
    "lab ada.json": "is a file",
    "lab --port 70000": "65535",
    "lab ''": "needs a name",
    "links": "required: REPOSITORY_URL",
    "links github.com": "not a repository's address",
    "links github.com/a/b --ref 'a b'": "not the name of a branch",
    "course ada.json": "is a file",
    "solutions ada.json/below": "ada.json",
    "deal-for": "Give some names",
    "deal-for --names missing.txt": "missing.txt",
    "report missing": "no folder",
    "report . --csv nowhere/out.csv": "no such folder",
    "tournament missing": "no folder",
    "tournament . --time-limit 0": "needs seconds",
}


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake(demon, line):
    for name, text in FILES.items():
        Path(name).write_text(text)
    result = demon(*shlex.split(line))
    assert result.status in (1, 2) and result.out == ""
    (message,) = result.err.splitlines()
    assert message.startswith("demon: ") and MISTAKES[line] in message
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES


def test_a_files_name_cannot_command_the_terminal(demon):
    assert (
        demon("solve", "a\x1b[2J.json").err == "demon: a\ufffd[2J.json: No such file or directory\n"
    )


def test_a_missing_extra_is_named(demon, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    assert 'pip install ".[lab]"' in demon("lab").err
    assert not Path("demon-notebooks").exists()


def test_help_and_version(demon):
    assert demon("--version") == (0, f"demon {demon_widget.__version__}\n", "")
    assert demon() == demon("--help") == (0, build_parser().format_help(), "")
    for command in ("lab", "solve", "export", "survey", "simulate", "report", "links", "lite"):
        assert demon(command, "--help").out.startswith(f"usage: demon {command} ")


def test_help_loads_no_large_library():
    command = [sys.executable, "-X", "importtime", *DEMON[1:], "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "argparse" in imports and not {"numba", "numpy", "IPython"} & set(imports)


def test_a_reader_that_has_gone_gets_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        done = subprocess.run([*DEMON, "export", "1"], stdout=closed, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


def test_an_interrupt_keeps_the_finished_rows(tmp_path):
    (tmp_path / "tired.py").write_text(
        "import itertools, signal\n"
        "games = itertools.count(1)\n"
        "def resign(view):\n"
        "    if next(games) == 300:\n"
        "        signal.raise_signal(signal.SIGINT)\n"
    )
    command = [*DEMON, "simulate", "tired.py:resign", "--deals=5000", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 130 and "Traceback" not in done.stderr
    assert 1 < len(done.stdout.splitlines()) <= 300
