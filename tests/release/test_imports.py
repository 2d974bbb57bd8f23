"""What an import brings with it. `lint-imports` holds the order of the packages."""

import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from .environments import run

WITHOUT_JUPYTER = """
sys.modules.update(dict.fromkeys(["IPython", "ipywidgets", "anywidget", "traitlets"]))
from demon_widget.widget.commands import answer
from demon_widget.widget.session import Session
session = Session(166)
for command in ({"do": "play", "move": "4C-F"}, {"do": "hint"}, {"do": "picture"}):
    answer(session, command | {"revision": session.snapshot["revision"], "expires": 1e99})
while session.snapshot["working"]:
    answer(session, {"do": "sync"})
print(session.snapshot["score"], session.snapshot["advice"]["title"], session.snapshot["problems"])
"""


def python(code):
    return run(sys.executable, "-c", f"import sys\n{code}").strip()


def test_a_board_plays_and_gives_hints_with_no_jupyter():
    assert python(WITHOUT_JUPYTER) == "2 Hint []"


@pytest.mark.parametrize(("used", "loaded"), [("check", False), ("mark", True)])
def test_only_a_teachers_function_loads_the_classroom(used, loaded):
    code = f"from demon_widget import course; course.{used}\n"
    assert python(code + "print('demon_widget.classroom' in sys.modules)") == str(loaded)


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("demon_widget", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # Type checkers alone follow these, to the teacher's functions that `course` loads lazily.
    imports["demon_widget.course"] -= graph.find_descendants("demon_widget.classroom")
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_the_solver_and_the_players_have_no_say_in_a_students_own_deal():
    graph = grimp.build_graph("demon_widget", cache_dir=None)
    used = graph.find_upstream_modules("demon_widget.course.personal")
    assert used and not [name for name in used if ".solver" in name or ".players" in name]
