"""What only a real kernel shows: functions from cells, `exit()`, `display` and the stop button."""

import re

import pytest
from jupyter_client.manager import start_new_kernel

SET_UP = """
import random, demon_widget as demon
def mine(view):
    return random.choice(view.legal_moves())
"""


@pytest.fixture(scope="module")
def run():
    manager, client = start_new_kernel(startup_timeout=120)

    def run(code, interrupt_on=None):
        """What a cell prints. It must neither fail, nor display, nor write to stderr."""
        printed, other = [], []

        def hear(message):
            nonlocal interrupt_on
            if message["content"].get("name") == "stdout":
                printed.append(message["content"]["text"])
                if interrupt_on and interrupt_on(printed[-1]):
                    interrupt_on = None
                    manager.interrupt_kernel()
            elif message["msg_type"] in ("stream", "error", "display_data"):
                other.append(message["content"])

        reply = client.execute_interactive(code, output_hook=hear, timeout=240)
        assert other == [] and not reply["content"]["payload"]
        return "".join(printed)

    run(SET_UP)
    yield run
    client.stop_channels()
    manager.shutdown_kernel()


def past_five(bar):
    counts = re.findall(r"(\d+)/\d+ \[", bar)
    return counts and int(counts[-1]) >= 5


def test_functions_from_a_cell_go_to_workers_and_cannot_close_the_kernel(run):
    printed = run("""
strategies = [mine, lambda view: exit(), lambda view: input()]
here, away = (demon.simulate(strategies, range(1, 5), n_jobs=n) for n in (1, 2))
print("same:", here.equals(away), *here.message[[4, 8]])
""")
    assert "12/12" in printed and "same: True SystemExit" in printed and "input()" in printed
    assert "cannot be sent" not in printed


def test_displays_do_not_flood_the_page(run):
    printed = run("demon.simulate(lambda view: display(view), [1, 2]);")
    assert printed.count("<View: british") == 1


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize("call", ["simulate(mine,", "survey(max_states=2000, deals="])
def test_an_interrupt_keeps_the_finished_rows(run, call, n_jobs):
    code = f"table = demon.{call} range(1, 10**6), n_jobs={n_jobs})"
    assert "Interrupted" in run(code, interrupt_on=past_five)
    check = "print(len(table) >= 5, table.attrs, table.deal.is_monotonic_increasing)"
    assert run(check) == "True {'interrupted': True} True\n"


def test_a_click_on_another_thread_is_not_taken_for_the_strategys_printing(run):
    printed = run("""
from concurrent.futures import ThreadPoolExecutor
from IPython import get_ipython
from unittest.mock import patch
board = demon.DemonWidget(1)
board.observe(lambda change: print("observed"), "move_count")
def click():
    board.play("draw")
    board._at_rest()
def interrupted(view):
    print("mine")
    clicks.submit(click).result()
with ThreadPoolExecutor(1) as clicks, patch.object(get_ipython().display_pub, "publish") as publish:
    clicks.submit(display, board).result()
    table = demon.simulate(interrupted, [1])
print(list(table.printed), publish.call_args.kwargs["data"]["text/plain"])
""")
    assert "observed" in printed and "['mine\\n'] Demon, british · deal 1: move 1" in printed


def test_a_search_imports_nothing_again_since_an_import_can_swallow_an_interrupt(run):
    printed = run("""
from unittest.mock import patch
from demon_widget import solver
solver.decide(demon.start(1), 2000)
with patch("importlib.import_module", side_effect=AssertionError):
    print(solver.decide(demon.start(1), 2000).states > 0)
""")
    assert printed == "True\n"
