"""The solver gets ready behind a board that is on show."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

from demon_widget.execution.processes import NICENESS
from demon_widget.widget.help.solver_loading import COMPILING, SOLVER_PREPARATION

from ..release.environments import run
from .positions import CHOICES

pytestmark = pytest.mark.slow

SHOW_TWO_BOARDS = """
import sys, psutil, time, demon_widget as demon
from demon_widget.widget.help.solver_loading import COMPILING, SOLVER_PREPARATION as preparation
board = demon.DemonWidget(2)
display(demon.DemonWidget(3, allow_hints=False))
assert not preparation.waiting_for and "numba" not in sys.modules
display(board, demon.DemonWidget(3))
while not (preparation.waiting_for == COMPILING and psutil.Process().children()):
    assert not preparation.done.wait(0.01)
assert len(psutil.Process().children()) == 1
from numba.core import event
event.register("numba:run_pass", passes := event.RecordingListener())
"""
ASK_FOR_HELP = """
preparation.done.wait()
assert not psutil.Process().children()
assert not passes.buffer, "The kernel itself has used the compiler"
from demon_widget.solver.cache import KEPT
before = dict(KEPT), {name for name in sys.modules if name.startswith("demon_widget")}
board.hint(), board.show_solution(), board.review()
assert before == (KEPT, {name for name in sys.modules if name.startswith("demon_widget")})
"""


@pytest.fixture
def compiling(show):
    """Holds the preparation where it waits for the compiler. Calling it lets it end."""
    SOLVER_PREPARATION.done.clear()
    SOLVER_PREPARATION.waiting_for = COMPILING

    def end():
        SOLVER_PREPARATION.waiting_for = None
        SOLVER_PREPARATION.done.set()

    yield end
    end()


def test_showing_a_board_has_a_child_compile_and_leaves_nothing_for_the_first_hint(tmp_path):
    (tmp_path / "numbers.py").write_text("raise SystemExit('A student has a file of this name')")
    variables = os.environ | {"NUMBA_CACHE_DIR": "cache"}
    manager, client = start_new_kernel(startup_timeout=120, env=variables)

    def execute(code):
        reply = client.execute_interactive(code, timeout=240, output_hook=bool)["content"]
        assert reply["status"] == "ok", reply

    try:
        execute(f"import numbers, os; os.chdir({str(tmp_path)!r})")
        execute(SHOW_TWO_BOARDS)
        manager.interrupt_kernel()
        client.kernel_info(reply=True, timeout=120)
        execute(ASK_FOR_HELP)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert list(tmp_path.glob("cache/demon_widget/advance-*"))


def test_the_compiler_gives_way_and_ends_with_a_parent_that_is_killed(tmp_path):
    code = (
        "from demon_widget.execution.processes import start_compiler\n"
        "print(start_compiler().pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], env=variables, **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        while child.nice() != min(19, os.nice(0) + NICENESS):
            time.sleep(0.01)
        parent.kill()
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:  # A container may have nobody to reap it.
            time.sleep(0.01)
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_board_says_what_it_is_waiting_for_and_then_helps(show, compiling):
    _, page = show(CHOICES)
    assert page.do("play", move="draw")["working"] is None
    page.send("hint")
    assert page.snapshot["working"] == COMPILING
    compiling()
    assert page.do("sync")["advice"]["title"] == "Hint"


@pytest.mark.parametrize("command", ["solve", "annotate"])
def test_stop_ends_the_wait_at_once(show, compiling, command):
    board, page = show(CHOICES)
    page.send(command)
    page.send("dismiss")
    assert page.snapshot["working"] is None
    compiling()
    assert (page.do("sync")["advice"], board.game.solutions_used) == (None, 0)


def test_without_a_child_process_the_solver_still_gets_ready(tmp_path):
    code = """
import sys, demon_widget as demon
from demon_widget.widget.help.solver_loading import SOLVER_PREPARATION as preparation
sys.executable = "/no/such/python"
preparation.begin()
preparation.done.wait()
print(preparation.waiting_for)
"""
    variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    assert run(sys.executable, "-c", code, env=variables) == "None\n"
    assert list(tmp_path.glob("demon_widget/advance-*"))
