"""Input past a stated limit is refused by a process with little memory and processor time."""

import json
import subprocess
import sys

import pytest

from ..release.environments import CHECKOUT
from .readers import READERS

# A 4 GB file cannot be read within these caps, nor can a long game be replayed again and again.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (256 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
"""
SAVED = json.loads(READERS["saved game"].clean)
FILES = {
    "deep lists": ("[" * 2_000_000, "nested too deeply"),
    "deep objects": ('{"a":' * 900_000, "nested too deeply"),
    "a deep Solvitaire deal": ('{"stock": ' + "[" * 9_000, "not a Solvitaire deal"),
    "a long Solvitaire deal": (json.dumps({"stock": ["7H"] * 500_000}), "10,000 characters"),
    "a long deal": ("7H " * 1_000_000, "10,000 characters"),
    "a long position": ("heel: 7H\n" * 500_000, "10,000 characters"),
    "too many moves": (json.dumps(SAVED | {"moves": ["draw"] * 100_001}), "limit of 100,000"),
    "a long name": (json.dumps(SAVED | {"player": "x" * 4_000_000}), "200 characters"),
    "a long number": ('{"version": ' + "9" * 4_000_000 + "}", "not a saved game"),
    "one byte too many": (json.dumps(SAVED).ljust(5_000_001), "limit of 5 MB"),
}


def run_capped(code, *arguments, **options):
    command = [sys.executable, "-c", CAPPED + code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def demon(*arguments, **options):
    return run_capped("from demon_widget.cli import main; sys.exit(main())", *arguments, **options)


def assert_refused(result, cause):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line and len(line) < 500


@pytest.fixture
def huge_file(tmp_path):
    file = tmp_path / "huge.json"
    with file.open("wb") as sparse:
        sparse.truncate(4 * 2**30)
    yield file
    file.unlink()


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit(name, tmp_path):
    text, cause = FILES[name]
    (tmp_path / "input.json").write_text(text, encoding="utf-8")
    assert_refused(demon("solve", tmp_path / "input.json"), cause)


def test_a_file_of_exactly_the_limit_is_read(tmp_path):
    (tmp_path / "input.json").write_text(json.dumps(SAVED).ljust(5_000_000))
    assert demon("export", tmp_path / "input.json").stdout.startswith('{"tableau piles"')


def test_a_huge_file_is_not_read_in(huge_file):
    assert_refused(demon("solve", huge_file), "limit of 5 MB")
    with huge_file.open("rb") as file:
        assert_refused(demon("solve", "-", stdin=file), "limit of 5 MB")
    loading = run_capped("import demon_widget; demon_widget.Game.load(sys.argv[1])", huge_file)
    assert "SavedGameError" in loading.stderr and "limit of 5 MB" in loading.stderr


def test_a_huge_file_in_a_folder_of_games_is_listed_and_passed_over(huge_file):
    huge_file.with_name("good.json").write_text(json.dumps(SAVED))
    code = (
        "from demon_widget.analysis import read_games; print(*read_games(sys.argv[1]), sep='\\n')"
    )
    games, skipped = run_capped(code, huge_file.parent).stdout.splitlines()
    assert "good.json" in games
    assert "huge.json" in skipped and "limit of 5 MB" in skipped


@pytest.mark.parametrize("deals", ["1-10000001", "0-18446744073709551615", "1-9000000, 1-9000000"])
def test_too_many_deals(deals):
    assert_refused(demon("survey", "--deals", deals), "at most 10,000,000 deals")


def test_long_text_is_refused_by_every_reader():
    code = """
from tests.bad_input.readers import READERS
for reader in READERS.values():
    try:
        reader.read("7H " * 20_000_000)
    except reader.error as error:
        print(error)
"""
    messages = run_capped(code, cwd=CHECKOUT).stdout.splitlines()
    assert len(messages) == len(READERS)
    assert all("limit" in message for message in messages)
