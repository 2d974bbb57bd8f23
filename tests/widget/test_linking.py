"""The board as an ordinary widget."""

import gc
import json
import weakref

import ipywidgets
import pytest
from traitlets import TraitError

import demon_widget as demon

from ..model.positions import DEAL_1


def write(page, **state):
    """As `jslink` does."""
    page.board.set_state(state)


def test_a_slider_and_the_board_follow_each_other(show):
    board, page = show(1)
    slider = ipywidgets.IntSlider(max=9)
    ipywidgets.link((board, "move_count"), (slider, "value"))
    page.play("draw draw draw")
    assert slider.value == 3
    slider.value = 1
    assert (page.snapshot["moveCount"], page.snapshot["redoCount"]) == (1, 2)
    slider.value = 9
    assert (board.move_count, page.snapshot["problems"]) == (3, [])


def test_the_move_count_goes_along_the_line_on_show(show):
    board, _ = show(86)
    moves = board.show_solution().moves
    for count in (5, 2, 1000):
        board.move_count = count
        assert board.game.moves == moves[:count]


def test_the_deal_and_the_rules_can_be_set_and_rules_deal_the_same_cards_again(show):
    board, page = show(1)
    board.deal = "42"
    board.play("draw")
    board.deal, board.rules = 42, "British"
    assert board.move_count == 1
    board.rules = demon.Rules.preset("canfield")
    assert (board.deal, board.rules, board.position) == (
        42,
        "canfield",
        demon.start(42, "canfield"),
    )
    assert ("Deal 42", 1) in page.earlier()


@pytest.mark.parametrize(
    ("name", "value"),
    [("deal", "x"), ("deal", None), ("rules", "klondike"), ("move_count", 0.5), ("score", 52)],
)
def test_a_bad_value_is_refused_and_loses_nothing(show, name, value):
    board, _ = show(1)
    board.play("draw")
    with pytest.raises((ValueError, TraitError)):
        setattr(board, name, value)
    assert (board.deal, board.rules, board.move_count, board.score) == (1, "british", 1, 1)


def test_without_undo_no_trait_or_method_takes_a_move_back(show):
    board, page = show(1, allow_undo=False)
    board.play("draw")
    for back in (board.restart, lambda: board.new_game(1), lambda: setattr(board, "move_count", 0)):
        with pytest.raises(PermissionError):
            back()
    for name, away, home in (("deal", 2, 1), ("rules", "forced", "british")):
        setattr(board, name, away)
        setattr(board, name, home)
        assert board.move_count == 1
    write(page, move_count=0)
    assert "allow_undo=False" in page.snapshot["problems"][0]
    assert json.loads(page.heard[-1])["state"]["move_count"] == board.move_count == 1


def test_a_move_sends_its_traits_with_the_cards_in_one_message(show):
    _, page = show(166)
    page.play("4C-F")
    (update,) = (data["state"] for data in map(json.loads, page.heard) if "state" in data)
    assert update.keys() == {"_snapshot", "move_count", "score"} and update["score"] == 2
    write(page, deal=7, score=52)
    assert (page.board.deal, json.loads(page.heard[-1])["state"]["score"]) == (7, 1)


def test_a_deal_given_as_text_is_not_synced(show):
    board, _ = show(DEAL_1)
    state = board.get_state()
    assert board.deal == DEAL_1 and state["deal"] is None
    assert (state["rules"], state["status"]) == ("british", "playing") and "position" not in state


def test_a_new_game_can_be_random_or_under_other_rules(show):
    board, _ = show(1)
    board.new_game(rules="casino")
    first = board.deal
    board.new_game()
    assert 1 != first != board.deal and board.rules == "casino"


def test_a_closed_board_is_freed_and_a_layout_that_was_given_is_left_open():
    layout = ipywidgets.Layout(width="600px")
    board = demon.DemonWidget(game := demon.Game(1), layout=layout)
    held = [weakref.ref(each) for each in (board, board.live_plot(), board.live_plot().layout)]
    assert board.layout is layout
    board.close()
    del board
    gc.collect()
    gc.collect()  # anywidget makes a class for each widget, which goes one round later.
    game.play("draw")
    assert [each() for each in held] == [None] * 3 and layout.comm is not None
