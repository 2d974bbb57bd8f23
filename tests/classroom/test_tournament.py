"""The tournament, with real processes. Every runaway here also stops by itself."""

import random

import nbformat
import psutil
import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.course.recorded_games import sources

from ..course.lessons import answer, notebook
from . import classroom

pytestmark = pytest.mark.slow

DEALS = range(1, 7)
GREEDY = "from demon_widget.players import greedy\ndef my_strategy(view): return greedy(view)\n"
ENTRIES = {
    "Zoë.py": ("\ufeff" + GREEDY).replace("\n", "\r\n"),
    "=李雷.py": GREEDY + "print('hello')",
    "team/entry.py": "from helper import choose\ndef my_strategy(view): return choose(view)",
    "team/helper.py": "from demon_widget.players import greedy as choose",
    "dice.py": "import random\ndef play(view): return random.choice(view.legal_moves())",
    "raises.py": "def my_strategy(view): return 1 / 0",
    "typo.py": "\ndef my_strategy(view)\n    return None",
    "asks.py": "name = input('Name?')\n" + GREEDY,
    "nameless.py": "x = 1",
    "crashes.py": """
import os
from demon_widget.players import greedy
bases = set()
def my_strategy(view):
    bases.add(view.base)
    return greedy(view) if len(bases) == 1 else os._exit(3)
""",
    "notes.txt": "Not an entry",
    "damaged.ipynb": "{",
}


def write(folder, entries):
    for name, text in entries.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode())


def scores(standings, entrant):
    return list(standings.results.query("strategy == @entrant")["score"])


def simulated(strategy):
    return list(demon.simulate(strategy, DEALS, progress=False)["score"])


@pytest.fixture(scope="module")
def standings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("entries")
    write(folder, ENTRIES)
    nbformat.write(notebook("04-strategy", "solution"), folder / "solved.ipynb")
    nbformat.write(notebook("04-strategy", "student"), folder / "untouched.ipynb")
    return course.tournament(folder, deals=DEALS, time_limit=300, n_jobs=2, progress=False)


def test_entries_play_the_same_deals_as_simulate_would(standings):
    for entrant in ("Zoë", "=李雷", "team"):
        assert scores(standings, entrant) == simulated("greedy")
    assert scores(standings, "dice") == simulated(lambda view: random.choice(view.legal_moves()))
    assert scores(standings, "solved") == simulated(answer("my_strategy"))


def test_entrants_are_ranked_with_intervals_and_equals_share_a_rank(standings):
    table = standings.table.set_index("entrant")
    merits = list(zip(table["won"], table["score"], strict=True))
    assert merits == sorted(merits, reverse=True) and table["rank"].iloc[0] == 1
    assert table["rank"]["Zoë"] == table["rank"]["team"] < table["rank"]["raises"]
    best = table.iloc[0]
    assert best["low"] <= best["rate"] < best["high"]
    assert best["score_low"] < best["score"] < best["score_high"]


@pytest.mark.parametrize(
    ("entrant", "note"),
    [
        ("raises", "ZeroDivisionError"),
        ("typo", "(line 2)"),
        ("asks", "cannot call input()"),
        ("nameless", "must define a function called my_strategy"),
        ("crashes", "exit status 3"),
        ("untouched", "Ellipsis"),
    ],
)
def test_a_fault_is_explained(standings, entrant, note):
    assert note in standings.table.set_index("entrant")["note"][entrant]


def test_a_crash_keeps_the_games_before_it(standings):
    assert scores(standings, "crashes") == [simulated("greedy")[0], 0, 0, 0, 0, 0]


def test_other_files_are_listed(standings):
    assert list(standings.skipped) == ["damaged.ipynb", "notes.txt"]


def test_names_stay_text(standings, tmp_path):
    standings.write_csv(tmp_path / "standings.csv")
    standings.write_html(tmp_path / "standings.html")
    assert ",'=李雷," in (tmp_path / "standings.csv").read_text(encoding="utf-8")
    assert "<td>=李雷</td>" in (tmp_path / "standings.html").read_text(encoding="utf-8")


def test_a_seed_fixes_the_result_whoever_else_enters(standings, tmp_path):
    write(tmp_path, {"renamed.py": ENTRIES["dice.py"]})
    alone = course.tournament(tmp_path, deals=DEALS, time_limit=300, progress=False)
    assert scores(alone, "renamed") == scores(standings, "dice")


def test_a_notebook_that_passes_its_check_is_one_entry_that_plays(tmp_path):
    def book(code):
        return classroom.Book("04-strategy").answer(my_strategy=code)

    built = "WAYS = dict()\nWAYS.update(best=players.greedy)"
    files = {
        "alias.ipynb": book("my_strategy = players.greedy"),
        "beside/04-strategy (1).ipynb": book(GREEDY),
        "beside/04-strategy.ipynb": classroom.Book("04-strategy"),
        "built.ipynb": book("def my_strategy(view): return WAYS['best'](view)").insert(built),
        "exported.py": "\n".join(sources(book(GREEDY).json, "code")).encode(),
        "pasted.ipynb": book(GREEDY).paste("my_strategy-answer", "def my_strategy(v): return ..."),
        "slip.ipynb": book(GREEDY).insert("def my_strategy_2(view)\n    pass"),
        "typo.ipynb": book("def my_strategy(view)\n    return None"),
    }
    classroom.write(tmp_path, files)
    standings = course.tournament(tmp_path, deals=DEALS, time_limit=300, progress=False)
    notes = standings.table.set_index("entrant")["note"].to_dict()
    assert "SyntaxError" in notes.pop("typo")
    assert sorted(notes) == ["alias", "beside", "built", "exported", "pasted", "slip"]
    assert [scores(standings, entrant) for entrant in notes] == [simulated("greedy")] * 6


def test_endless_entries_are_stopped_and_leave_nothing_running(tmp_path):
    loop = "end = time.monotonic() + 60\nwhile time.monotonic() < end: time.sleep(0.01)"
    entries = {
        "at_import.py": f"import time\n{loop}",
        "in_a_move.py": f"import time\ndef my_strategy(view): exec({loop!r})",
        "in_c.py": "import time\ndef my_strategy(view): time.sleep(60)",
    }
    write(tmp_path, entries)
    before = psutil.Process().children()
    standings = course.tournament(
        tmp_path, deals=range(100), time_limit=2, n_jobs=3, progress=False
    )
    last_games = standings.results.groupby("strategy")["message"].last()
    assert list(last_games) == ["It used up its 2 s."] * 3
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "has no entries"),
        ({"time_limit": 0}, "above zero"),
        ({"baselines": "book, best"}, "not 'best'"),
        ({"baselines": (), "output": "marks"}, "give at least one"),
        ({"column": "Tournament"}, "give a folder"),
        ({"deals": []}, "from 1 to 100,000 deals"),
        ({"deals": range(10**6)}, "from 1 to 100,000 deals"),
    ],
)
def test_a_tournament_that_cannot_be_held_says_why(tmp_path, options, reason):
    with pytest.raises(ValueError, match=reason):
        course.tournament(tmp_path, **options)
