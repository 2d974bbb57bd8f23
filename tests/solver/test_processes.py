"""What needs a process of its own: no numba, the stop button, and memory."""

import subprocess
import sys

import pytest
from jupyter_client.manager import start_new_kernel

from ..hosts.workloads import HARD_DEAL, HARD_RULES

pytestmark = pytest.mark.slow

HARD = f"demon.start({HARD_DEAL}, {HARD_RULES!r})"
ANSWERS = """
from demon_widget import solve, start
from demon_widget.model import PRESETS
from demon_widget.solver import COMPILED
print(COMPILED)
for rules in (*PRESETS, "british, passes=3"):
    for deal in (2, 3):
        answer = solve(start(deal, rules), 2500)
        print(answer.verdict, answer.states, *answer.moves)
"""


def printed(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()


def test_without_numba_or_numpy_the_answers_are_the_same():
    compiled = printed(ANSWERS)
    plain = printed(f"import sys; sys.modules.update(numba=None, numpy=None)\n{ANSWERS}")
    assert (compiled[0], plain[0]) == ("True", "False")
    assert compiled[1:] == plain[1:]
    assert {line.split()[0] for line in plain[1:]} == {"winnable", "unwinnable", "unknown"}


def test_the_default_budget_fits_in_400_mb():
    verdict, peak = printed(
        "import psutil, demon_widget as demon, threading\n"
        "class Watch(threading.Event):\n"
        "    peak = 0\n"
        "    def is_set(self):\n"
        "        Watch.peak = max(Watch.peak, psutil.Process().memory_info().rss)\n"
        f"print(demon.solve({HARD}, stop=Watch()).verdict, Watch.peak, sep='\\n')"
    )
    assert verdict == "unknown"
    assert 100e6 < int(peak) < 400e6


def test_interrupting_the_kernel_stops_a_search():
    manager, client = start_new_kernel(startup_timeout=120)

    def interrupt_once_it_begins(message):
        if message["content"].get("text", "").startswith("searching"):
            manager.interrupt_kernel()

    try:
        client.execute_interactive("import demon_widget as demon; demon.solve(demon.start(2))")
        reply = client.execute_interactive(
            "import threading; threading.Timer(0.2, print, ['searching']).start()\n"
            f"demon.solve({HARD}, 16_000_000)",
            output_hook=interrupt_once_it_begins,
            timeout=120,
        )
        assert reply["content"]["ename"] == "KeyboardInterrupt"
        again = "assert demon.solve(demon.start(2)).verdict == 'winnable'"
        assert client.execute_interactive(again, timeout=120)["content"]["status"] == "ok"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
