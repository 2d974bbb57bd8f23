"""Live plots and figures, as their page hears of them."""

import threading
import time

import pytest
from matplotlib import pyplot

import demon_widget as demon

from .page import Page


def filled(plot):
    plot.post({"do": "poll"})
    while plot.snapshot["pollMs"]:
        time.sleep(0.01)
        plot.post({"do": "poll"})
    return plot.snapshot


def values(snapshot):
    return {each["label"]: each["values"] for each in snapshot["progress"]["series"]}


def test_each_kind_of_measure_gives_what_stats_gives(show):
    def in_hand(view):
        return len(view.hand) / 2

    board, page = show(1)
    measures = ["legal_moves", "chance", in_hand]
    plot = Page(board.live_plot(measures=measures))
    page.play("3C-4 draw draw")
    page.do("undo")
    page.play("6S-3")
    table = demon.stats(board, measures=measures)
    expected = [list(table[name]) for name in ("legal_moves", "chance", "in_hand")]
    assert values(filled(plot)) == dict(
        zip(["Legal moves", "Chance", "in_hand"], expected, strict=True)
    )
    page.deal(2)
    assert values(filled(plot))["in_hand"] == [17]


def test_a_slow_measure_holds_up_neither_a_click_nor_another_measure(show):
    go_on = threading.Event()
    board, page = show(1)
    plot = Page(board.live_plot(measures={"slow": lambda v: go_on.wait(60), "quick": lambda v: 2}))
    assert page.play("draw draw")["moveCount"] == 2
    while values(plot.snapshot)["quick"] != [2] * 3:
        plot.post({"do": "poll"})
    assert values(plot.snapshot)["slow"] == [None] * 3
    go_on.set()
    assert values(filled(plot))["slow"] == [1] * 3


def test_a_measure_that_raises_or_never_ends_says_so_and_the_rest_is_drawn(show, monkeypatch):
    def ratio(view):
        return 3 / len(view.waste)

    def endless(view):
        while True:
            time.sleep(0.001)

    monkeypatch.setattr("demon_widget.widget.live_measure.READING_SECONDS", 0.5)
    board, page = show(1)
    plot = Page(board.live_plot(measures=[ratio, endless]))
    page.play("draw")
    first, second = filled(plot)["faults"]
    assert first == "At move 0, ratio raised ZeroDivisionError: division by zero"
    assert "endless took too long" in second
    assert values(plot.snapshot)["ratio"] == [None, 1] and page.snapshot["problems"] == []


def test_the_chance_is_help(show):
    with pytest.raises(PermissionError):
        show(1, allow_hints=False)[0].live_plot(measures="chance")


def test_a_plot_that_is_no_longer_on_show_is_sent_nothing(show):
    board, page = show(1)
    plot = Page(board.live_plot())
    plot.post({"do": "rest"})
    page.play("draw")
    assert (plot.snapshot["moveCount"], filled(plot)["moveCount"]) == (0, 1)


def test_a_figure_is_drawn_when_clicks_pause_and_leaves_no_figure_behind(show):
    drawn = []

    def draw(game, ax):
        pyplot.title("mine")
        drawn.append((len(game.moves), ax.get_title()))
        game.restart()

    pyplot.switch_backend("agg")
    users = pyplot.figure()
    board, page = show(1)
    figure = Page(board.live_figure(draw))
    page.play("draw draw draw")
    assert filled(figure)["faults"] == [] and drawn == [(0, "mine"), (3, "mine")]
    assert board.move_count == 3 and pyplot.get_fignums() == [users.number] and not users.axes
    pyplot.close(users)


@pytest.mark.parametrize(
    ("draw", "words"),
    [(lambda game, ax: 1 / 0, "ZeroDivision"), (lambda game, ax: pyplot.figure(), "on the ax")],
)
def test_a_drawing_that_fails_says_so(show, draw, words):
    pyplot.switch_backend("agg")
    assert words in Page(show(1)[0].live_figure(draw)).snapshot["faults"][0]
    assert pyplot.get_fignums() == []
