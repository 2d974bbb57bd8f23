"""A survey or a simulation that is stopped goes on from its rows, and leaves no worker behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas
import psutil
import pytest

from demon_widget.analysis import surveying

# It logs each game that it begins. While there is a file called stop, it stops at its fourth.
STRATEGY = """
import pathlib, random
def play(view):
    if len(view.hand) == 34:
        log = pathlib.Path(__file__).with_name("log")
        with log.open("a") as file:
            file.write(".")
        stop = log.with_name("stop")
        if stop.exists() and log.stat().st_size > 3:
            exec(stop.read_text())
        return "draw"
    print("=1+1,\\n\\"Zoë\\"")
    return random.choice(view.legal_moves()) if len(view.hand) > 20 else None
"""
SIMULATE = ("simulate", "own.py:play", "--deals=1-8", "--seed=1", "-q", "-o", "games.csv")


def journals():
    return sorted(Path().glob("*.unfinished"))


def games_begun():
    return len(Path("log").read_text())


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def unbroken(demon):
    Path("own.py").write_text(STRATEGY, encoding="utf-8")
    assert demon(*SIMULATE) == (0, "", "") and not journals()
    table = Path("games.csv").read_bytes()
    Path("games.csv").unlink()
    Path("log").write_text("")
    return table


@pytest.fixture
def stopped(demon, unbroken):
    """The journal of a run that was interrupted after three games."""
    Path("stop").write_text("raise KeyboardInterrupt")
    result = demon(*SIMULATE)
    assert result.status == 130 and "Run the same command again" in result.err
    assert len(pandas.read_csv("games.csv")) == 3
    Path("stop").unlink()
    Path("log").write_text("")
    (journal,) = journals()
    return journal


@pytest.mark.parametrize(
    ("ending", "to_group"),
    [(signal.SIGKILL, False), (signal.SIGTERM, False), (signal.SIGINT, True)],
    ids=["SIGKILL", "SIGTERM", "Ctrl-C"],
)
def test_a_killed_run_leaves_no_worker_and_goes_on(demon, unbroken, ending, to_group):
    Path("stop").write_text("import time; time.sleep(4)")
    with subprocess.Popen(
        [sys.executable, "-m", "demon_widget", *SIMULATE, "-j2"],
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        wait_until(lambda: any(file.read_bytes().count(b"\n") > 1 for file in journals()))
        children = psutil.Process(process.pid).children()
        (os.killpg if to_group else os.kill)(process.pid, ending)
    assert process.returncode == (-ending if ending == signal.SIGKILL else 130)
    assert len(children) >= 2
    wait_until(lambda: all(map(has_ended, children)))

    kept = journals()[0].read_bytes().count(b"\n") - 1
    Path("stop").unlink()
    Path("log").write_text("")
    result = demon(*SIMULATE)
    assert result.status == 0 and f"Rows kept: {kept}." in result.err
    assert games_begun() == 8 - kept
    assert Path("games.csv").read_bytes() == unbroken and not journals()


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: data.replace(b"false", b"true", 1)],
    ids=["cut short", "changed"],
)
def test_a_damaged_row_is_named_and_done_again(demon, unbroken, stopped, damage):
    stopped.write_bytes(damage(stopped.read_bytes()))
    assert "damaged, and are done again: 1." in demon(*SIMULATE).err
    assert games_begun() == 6 and Path("games.csv").read_bytes() == unbroken


@pytest.mark.parametrize(
    ("option", "named"),
    [("--seed=2", "seed: 1"), ("--rules=casino", "rules: british"), ("--deals=2-9", "deals: 1-8")],
)
def test_another_runs_rows_are_kept_and_not_used(demon, unbroken, stopped, option, named):
    result = demon(*SIMULATE, option)
    assert f"{stopped} is from another unfinished run ({named}): it is kept" in result.err
    assert games_begun() == 8
    demon(*SIMULATE, "--rules=British", "--deals=8")
    assert games_begun() == 8 + 5 and Path("games.csv").read_bytes() == unbroken


def test_an_edited_strategy_is_another_strategy(demon, stopped):
    Path("own.py").write_text(STRATEGY.replace("> 20", "> 25"), encoding="utf-8")
    assert "(strategies: own.py:play" in demon(*SIMULATE).err and games_begun() == 8


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("imported_at_once", "from {0} import play"),
        ("imported_in_a_game", "def play(view):\n    import {0}\n    return {0}.play(view)"),
    ],
)
def test_so_is_one_whose_own_module_is_edited(demon, name, code):
    Path("own.py").write_text(code.format(name))
    module = Path(f"{name}.py")
    module.write_text(STRATEGY, encoding="utf-8")
    Path("stop").write_text("raise KeyboardInterrupt")
    assert demon(*SIMULATE).status == 130
    Path("stop").unlink()
    module.write_text(STRATEGY + "DEPTH = 2", encoding="utf-8")
    assert "(strategies: own.py:play" in demon(*SIMULATE).err


def test_a_finished_table_is_replaced_with_notice_and_never_by_a_part(demon, unbroken):
    Path("games.csv").write_text("earlier")
    Path("stop").write_text("raise KeyboardInterrupt")
    assert "games.csv is left as it was" in demon(*SIMULATE).err
    assert Path("games.csv").read_text() == "earlier" and len(journals()) == 1
    assert "will replace it" in demon("simulate", "greedy", "--deals=1", "-o", "games.csv").err
    assert len(pandas.read_csv("games.csv")) == 1


def test_a_file_that_cannot_be_replaced_is_refused_before_any_work(demon, unbroken):
    Path("games.csv").touch(0o444)
    assert demon(*SIMULATE) == (1, "", "demon: games.csv: The file is read-only\n")
    assert games_begun() == 0


def test_a_survey_goes_on_only_under_the_same_budget(demon, monkeypatch):
    command = ("survey", "--deals=4", "--rules=casino", "--rules=forced", "-q", "-o", "v.csv")
    solve_deal, solved = surveying._solve_deal, []

    def tiring(*job):
        solved.append(job)
        if len(solved) == 4:
            raise KeyboardInterrupt
        return solve_deal(*job)

    def table():
        return pandas.read_csv("v.csv").drop(columns="seconds").values.tolist()

    demon(*command)
    whole = table()
    monkeypatch.setattr(surveying, "_solve_deal", tiring)
    assert demon(*command).status == 130
    assert "(max-states: not given)" in demon(*command, "--max-states=2").err
    assert "Rows kept: 3." in demon(*command).err
    assert table() == whole
