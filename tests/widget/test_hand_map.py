"""The map of the hand: what it marks, what it previews, and drawing to a card."""

import random

import pytest

import demon_widget as demon
from demon_widget.model import PRESETS
from demon_widget.widget.display.hand_map import hand_map, ways_to_cards

from .positions import turn_hand


def reach(threes):
    return {*threes["thisPass"], *threes["nextPass"]}


def tops_by_drawing(position):
    tops = set(position.waste[-1:])
    for _ in range(80):
        turn = next((move for move in position.legal_moves() if move.card is None), None)
        position = position.play(turn) if turn else position
        tops.update(position.waste[-1:])
    return tops


@pytest.mark.parametrize("rules", [*PRESETS, "british, draw_count=1", "british, passes=2"])
def test_marks_and_previews_agree_with_really_drawing(rules):
    rng, position, previews = random.Random(1), demon.start(5, rules), 0
    for _ in range(60):
        view, drawn = position.view, hand_map(position.view)
        seen = {*view.waste, *view.hand} - {None}
        assert {card for group in drawn["now"]["groups"] for card in group} - {None} == set(
            map(str, seen)
        )
        for card, way in ways_to_cards(view).items():
            assert demon.Game(position).fork(way).position.waste[-1] == card
        forced = view.rules.forced_foundations
        assert forced or reach(drawn["now"]) == set(map(str, tops_by_drawing(position) & seen))
        for move in view.legal_moves():
            if move.source == "waste" and not forced:
                assert drawn["ifPlayed"] == hand_map(position.play(move).view)["now"]
                previews += 1
        if not view.legal_moves():
            break
        position = position.play(rng.choice(view.legal_moves()))
    assert previews or forced


def test_drawing_to_a_card_is_one_step_to_undo_and_redo(show):
    board, page = show(1)
    turn_hand(board, 12)
    assert page.snapshot["handMap"]["now"]["groups"][0] == ["2C", "AD", "6S"]
    assert page.do("draw_to", card="TH")["table"]["faceUp"]["waste"][-1] == "TH"
    counts = [page.do(command)["moveCount"] for command in ("sync", "undo", "redo", "undo", "undo")]
    assert counts == [15, 12, 15, 12, 11]
    assert "cannot bring" in page.send("draw_to", card="AD")["refusal"]


def test_a_hidden_card_cannot_be_found_by_asking_to_draw_to_it(show):
    board, page = show(1)
    assert "cannot bring" in page.send("draw_to", card="6S")["refusal"]
    assert board.move_count == 0


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"allow_map": False}, False),
        ({"allow_hints": False}, False),
        ({"allow_hints": False, "allow_map": True}, True),
    ],
)
def test_a_teacher_can_switch_the_map_off(show, options, shown):
    board, page = show(1, **options)
    turn_hand(board, 12)
    assert (page.snapshot["handMap"] is not None) == shown
    assert ("refusal" not in page.send("draw_to", card="TH")) == shown
