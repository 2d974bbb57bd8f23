import builtins
import re
import sys
import threading
import time

import pytest

from demon_widget import simulate
from demon_widget.analysis import replay
from demon_widget.execution import time_limit

from .samples import SPIN_SECONDS, spin

# Each runaway here has a ceiling of its own, so that a broken guard fails only its test.


def play(strategy, deals=(1,), **options):
    return simulate(strategy, deals, progress=False, **options)


def recurse(view):
    return recurse(view)


def meddle(view):
    view.heel = ()


def raise_unprintable(view):
    raise type("Unprintable", (Exception,), {"__str__": lambda self: 1 / 0})


def generate(view):
    yield "draw"


def spin_printing(view):
    for _ in range(1_000_000):
        print(view.legal_moves())


def spin_swallowing_everything(view):
    end = time.monotonic() + SPIN_SECONDS
    while time.monotonic() < end:
        try:
            while time.monotonic() < end:
                try:
                    view.legal_moves()[99]
                except BaseException:
                    continue
        except BaseException:
            pass


def spin_then_recover(view):
    try:
        spin(view)
    except BaseException:
        return "draw"


@pytest.mark.parametrize(
    ("strategy", "ended", "words"),
    [
        (lambda view: None, "resigned", "returned None"),
        (lambda view: "KS-F", "illegal", "'KS-F'"),
        (lambda view: "the best one", "illegal", "is not a move"),
        (lambda view: "x" * 10**6, "illegal", "'xxx"),
        (lambda view: 0, "illegal", "of type int"),
        (lambda view: view.legal_moves(), "illegal", "of type list"),
        (lambda view: view.heel[-1], "illegal", "a card, not a move"),
        (lambda view: [object(), iter([]), meddle], "illegal", "[<object object>, <list_iterator"),
        (generate, "illegal", "of type generator"),
        (lambda view: view.legal_moves()[99], "error", "IndexError: list index out of range (line"),
        (lambda: "draw", "error", "takes 0 positional arguments"),
        (lambda view: sys.exit(3), "error", "SystemExit: 3"),
        (lambda view: input("Move? "), "error", "cannot call input()"),
        (lambda view: next(iter([])), "error", "StopIteration"),
        (recurse, "error", "in recurse)"),
        (meddle, "error", "cannot assign"),
        (raise_unprintable, "error", "Unprintable"),
    ],
)
def test_nonsense_ends_only_that_game(strategy, ended, words):
    results = play([strategy, "greedy"], [1, 2])
    assert list(results["ended"][:2]) == [ended] * 2
    assert words in results["message"][0] and len(results["message"][0]) <= 500
    assert not re.search("[0-9a-f]{8}", results["message"][0])
    assert list(results["moves"][2:]) == list(play("greedy", [1, 2])["moves"])


def test_a_move_may_be_text_and_an_illegal_one_keeps_the_game_so_far():
    (row,) = play(lambda view: " Draw ").itertuples()
    assert (row.ended, row.move_count) == ("illegal", 12)
    assert replay(row).position.hand == ()


def test_a_hundred_moves_without_progress_is_a_stall():
    def dawdle(view):
        return "3C-4" if len(view.heel) == 13 and view.waste else view.legal_moves()[-1]

    (row,) = play(dawdle).itertuples()
    assert (row.ended, row.move_count) == ("stalled", 2 + 100)


def test_emptying_what_the_view_hands_out_changes_nothing():
    def vandal(view):
        move = view.legal_moves()[0]
        view.legal_moves().clear()
        view.foundations.clear()
        return move

    assert play(vandal)["moves"][0] == play(lambda view: view.legal_moves()[0])["moves"][0]


def test_what_is_printed_is_kept_in_the_row_and_the_streams_are_put_back(capsys):
    before = sys.stdout, sys.stderr, sys.stdin, builtins.input
    results = play(lambda view: print("heel", len(view.heel), "\ud800" * 5000, file=sys.stderr))
    assert results["printed"][0].startswith("heel 13 ?") and len(results["printed"][0]) == 2000
    assert capsys.readouterr() == ("", "")
    assert (sys.stdout, sys.stderr, sys.stdin, builtins.input) == before


@pytest.mark.parametrize("has_threads", [True, False])
@pytest.mark.parametrize(
    "strategy", [spin, spin_printing, spin_swallowing_everything, spin_then_recover]
)
def test_an_endless_loop_is_stopped(strategy, has_threads, monkeypatch):
    monkeypatch.setattr(time_limit, "HAS_THREADS", has_threads)
    threads, tracer = set(), sys.gettrace()

    def watched(view):
        threads.add(threading.current_thread())
        return strategy(view)

    (row,) = play(watched, max_move_seconds=0.2).itertuples()
    assert (row.ended, row.move_count) == ("error", 0)
    assert "endless loop" in row.message
    assert sys.gettrace() is tracer
    for thread in threads - {threading.current_thread()}:
        thread.join(30)
        assert not thread.is_alive()


def test_without_threads_a_strategy_with_no_limit_is_not_slowed_by_tracing(monkeypatch):
    monkeypatch.setattr(time_limit, "HAS_THREADS", False)
    tracers = []
    play(lambda view: tracers.append(sys.gettrace()), max_move_seconds=None)
    assert tracers == [sys.gettrace()]


def test_a_loop_that_fills_memory_is_stopped_before_its_time_is_up(monkeypatch):
    monkeypatch.setattr(time_limit, "MAX_MEGABYTES", 20)

    def hoard(view):
        kept = []
        while len(kept) < 200:
            kept.append(b"x" * 10**6)
            time.sleep(0.005)
        spin(view)

    assert "endless loop" in play(hoard, max_move_seconds=1000)["message"][0]


def test_a_strategy_that_waits_for_ever_is_left_behind():
    never = threading.Event()
    results = play([lambda view: never.wait(SPIN_SECONDS), "greedy"], max_move_seconds=0.05)
    never.set()
    assert "endless loop" in results["message"][0]
    assert results["move_count"][1] > 0


def test_three_time_outs_in_a_row_withdraw_a_strategy():
    results = play([spin, "greedy"], range(1, 21), max_move_seconds=0.05)
    assert list(results["ended"][:20]) == ["error"] * 20
    assert list(results["message"][:20].str.startswith("Not played")) == [False] * 3 + [True] * 17
    assert results["move_count"][20:].all()


def test_the_limit_is_for_each_move_and_imports_are_free(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time; time.sleep(1.2)")
    monkeypatch.syspath_prepend(tmp_path)

    def ponder(view):
        __import__("slow_to_import")
        time.sleep(0.1)
        return "draw" if view.hand else None

    (row,) = play(ponder, max_move_seconds=1).itertuples()
    assert (row.ended, row.move_count) == ("resigned", 12)
