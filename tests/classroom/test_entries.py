"""An entry plays as it does in Jupyter, and whatever is left out of it is named."""

import io

import nbformat
import numpy
import pytest

import demon_widget as demon
from demon_widget import course

from .classroom import Book, write

pytestmark = pytest.mark.slow

DEALS = range(1, 7)
IMPORTS = "from demon_widget import players\nPLAYERS = [players.random, players.greedy]"
USES_K = "def my_strategy(view): return PLAYERS[K](view)"
GREEDY = b"from demon_widget import players\nmy_strategy = players.greedy\n"


def notebook(*cells, printed=""):
    output = nbformat.v4.new_output("stream", text=printed)
    code = [nbformat.v4.new_code_cell(cell, outputs=[output]) for cell in (IMPORTS, *cells)]
    return nbformat.writes(nbformat.v4.new_notebook(cells=code)).encode()


def array(*values):
    numpy.save(data := io.BytesIO(), values)
    return data.getvalue()


WHOLE = {
    "trained.ipynb": notebook("K = 0\ndef train():\n    global K\n    K = 1", USES_K, "train()"),
    "method.ipynb": notebook("K = 0\nPLAYERS.pop(0)", USES_K),
    "annotated.ipynb": notebook("K: int = 1", USES_K),
    "timed.ipynb": notebook("for _ in range(2):\n    %time K = 1", USES_K),
    "assigned.ipynb": notebook("K = %time int('1')", USES_K),
    "main.ipynb": notebook("K = 0\nif __name__ == '__main__':\n    K = 1\ndisplay(K)", USES_K),
    "printed.ipynb": notebook("K = 1\nprint('x' * 6_000_000)", USES_K, printed="x\n" * 10**6),
    "imported/entry.ipynb": notebook("from helper import choose as my_strategy"),
    "imported/helper.py": b"from demon_widget.players import greedy as choose",
    "weights/entry.ipynb": notebook("import numpy\n(K,) = numpy.load('data/k.npy')", USES_K),
    "weights/data/k.npy": array(1),
    "json/entry.py": f"{IMPORTS}\nK = int(open('k.json', 'r+').read())\n{USES_K}".encode(),
    "json/k.json": b"1",
    "loose.py": f"{IMPORTS}\nK = len(open('k.txt').read())\nopen('k.txt', 'w')\n{USES_K}".encode(),
    "k.txt": b"1",
    "notepad/entry.py.txt": GREEDY,
    "textedit.py.txt": GREEDY,
}
NOTED = {
    "capitals.ipynb": (
        Book("04-strategy").insert("def My_Strategy(view): return players.greedy(view)"),
        "It plays My_Strategy, in place of my_strategy.",
    ),
    "fails.ipynb": (
        notebook("K = 1\nK = 1 / 0", USES_K),
        "Code cell 2, line 2 stopped with an error: ZeroDivisionError: division by zero",
    ),
    "magic.ipynb": (
        notebook("K = 1\n%pip install torch", USES_K),
        "Code cell 2 has a command that was not run: %pip install torch.",
    ),
    "inline.ipynb": (
        notebook(
            "%matplotlib inline\nimport matplotlib.pyplot as plt, demon_widget as demon",
            "plt.plot([1])\nK = len(demon.simulate('greedy', deals=[1]))",
            USES_K,
        ),
        "",
    ),
    "slip.ipynb": (
        notebook("K = 1", "\nK = = 0", USES_K),
        "Code cell 3 is not Python: invalid syntax, on the line: K = = 0.",
    ),
    "scratch.ipynb": (
        notebook(
            "from demon_widget import course",
            "def my_strategy(view): return players.greedy(view)",
            "course.check('my_strategy', my_strategy)",
            "def my_strategy(view):\n    moves = view.legal_moves()",
        ),
        "It has more than one my_strategy, and plays that of code cell 3.",
    ),
    "helper.ipynb": (
        notebook(
            "def upward_moves(view): return []",
            "def my_strategy(view):\n    up = upward_moves(view)\n"
            "    rest = [m for m in [players.greedy(view)] if m and m.target != 'foundation']\n"
            "    return (up + rest + [None])[0]",
        ),
        "As in marking, it plays with our upward_moves.",
    ),
    "exits.ipynb": (
        notebook("import os\nos._exit(0)\nK = 1", USES_K),
        "Code cell 2, line 2 was left out. Its process ended early, with exit status 0.",
    ),
}
BROKEN = {
    "colon.ipynb": notebook("\ndef my_strategy(view)\n    return None"),
    "indent.py": b"def my_strategy(view):\nreturn None",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = WHOLE | BROKEN | {name: entry for name, (entry, _) in NOTED.items()}
    return write(tmp_path_factory.mktemp("entries"), files)


@pytest.fixture(scope="module")
def standings(folder):
    return course.tournament(folder, deals=DEALS, time_limit=300, baselines=(), progress=False)


def entrants(files):
    return sorted({name.split("/")[0].split(".")[0] for name in files} - {"k"})


def note(standings, entrant):
    return standings.table.set_index("entrant")["note"][entrant]


@pytest.mark.parametrize("entrant", entrants(WHOLE | NOTED))
def test_it_plays_as_in_jupyter(standings, entrant):
    expected = demon.simulate("greedy", DEALS, progress=False)["moves"]
    assert list(standings.results.query("strategy == @entrant")["moves"]) == list(expected)
    _, said = NOTED.get(f"{entrant}.ipynb", (None, ""))
    assert note(standings, entrant).startswith(said) and bool(note(standings, entrant)) == bool(
        said
    )


def test_a_syntax_error_gives_the_students_line(standings):
    assert "(line 2) def my_strategy(view)." in note(standings, "colon")
    assert note(standings, "indent").endswith("(line 2) return None.")


def test_data_is_not_called_damaged_and_the_hand_ins_are_left_as_they_were(standings, folder):
    assert list(standings.skipped) == ["k.txt"]
    assert (folder / "k.txt").read_bytes() == b"1"


def test_training_does_not_come_out_of_the_games_time_and_a_hang_costs_one_line(tmp_path):
    wait = "time.sleep(1.5)"
    cells = ("import time\nK = 1", wait, wait, wait, "time.sleep(60)", USES_K)
    write(tmp_path, {"ann.ipynb": notebook(*cells)})
    standings = course.tournament(tmp_path, deals=[1], time_limit=4, baselines=(), progress=False)
    assert note(standings, "ann") == "Code cell 6, line 1 was left out. It used up its 4 s."
