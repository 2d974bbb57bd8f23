"""The rules of play, on positions laid out to show each one."""

import dataclasses

import pytest

from demon_widget.model import PACK, Card, Move, Rules, start

from .positions import DEAL_1, laid_out, written

# With ace as the base, 20 cards are up, so that the rest fit in the hand and the heel can be gone.
LATE = ("A", "5C 5D 5H 5S")


def moves_of(position, card):
    return written(move for move in position.legal_moves() if str(move.card) == card)


def test_a_deal_is_laid_out_with_the_card_in_play_last():
    position = start(1)
    heel, _base, _columns, hand = DEAL_1.split(" | ")
    assert written(position.heel) == heel
    assert written(reversed(position.hand)) == hand
    assert [written(column) for column in position.columns] == ["JH", "5H", "7H", "4H"]
    assert {suit: written(pile) for suit, pile in position.foundations.items()} == {
        "C": "",
        "D": "2D",
        "H": "",
        "S": "",
    }
    assert (position.base, position.score, position.waste) == (2, 1, ())


def test_a_card_fits_on_the_next_rank_of_the_other_colour():
    for card in PACK:
        suits = "CS" if card.suit in "DH" else "DH"
        parents = [Card(1 if card.rank == 13 else card.rank + 1, suit) for suit in suits]
        assert [other for other in PACK if card.fits_on(other)] == parents


def test_with_seven_as_the_base_hearts_wrap_from_king_to_ace():
    hearts = "8H 9H TH JH QH KH AH 2H 3H 4H 5H 6H"
    position = laid_out("7", "7H", "2C|3C|4C|5C", heel=written(reversed(hearts.split())))
    for card in hearts.split():
        position = position.play(f"{card}-F")
    assert written(position.foundations["H"]) == f"7H {hearts}"


@pytest.mark.parametrize(
    ("card", "moves"), [("5H", "5H-1"), ("5D", "5D-1"), ("5C", ""), ("4H", "")]
)
def test_a_black_six_takes_a_red_five(card, moves):
    assert moves_of(laid_out("7", "7H", "6S|9C|JC|KC", waste=card), card) == moves


def test_with_three_as_the_base_a_three_goes_up_and_foundations_end_on_a_two():
    assert moves_of(laid_out("3", "3C", "3S|9C|JC|KC"), "3S") == "3S-F"
    won = laid_out("3", "2C 2D 2H AS", "2S|||").play("2S-F")
    assert (won.score, won.won, won.status, won.legal_moves()) == (52, True, "won", [])
    assert {pile[-1].rank for pile in won.foundations.values()} == {2}


def test_a_nine_on_the_ten_frees_the_eight_from_the_heel():
    position = laid_out("7", "8D", "TC|2C|4C|6C", heel="8C", waste="9D")
    assert moves_of(position, "9D") == "9D-1 9D-F"
    assert moves_of(position.play("9D-1"), "8C") == "8C-1"
    assert moves_of(position.play("9D-F"), "8C") == ""


@pytest.mark.parametrize(("taken", "same"), [(0, True), (1, False), (2, False), (3, True)])
def test_taking_part_of_a_three_changes_what_the_next_pass_turns_up(taken, same):
    def a_pass(position):
        tops = []
        while position.hand:
            position = position.play("draw")
            tops.append(position.waste[-1])
        return position.play("redeal"), tops

    position = laid_out("A", "AH", "5C|7C|9C|JC", hand="4H 3H 2H").play("draw")
    for card in ("2H", "3H", "4H")[:taken]:
        position = position.play(f"{card}-F")
    position, first = a_pass(position)
    assert (set(first) <= set(a_pass(position)[1])) == same


def test_a_column_of_more_than_26_cards_moves_from_either_lap_and_never_onto_itself():
    column = [Card(13 - place % 13, "SHCD"[place % 2 + place // 26 * 2]) for place in range(28)]
    position = laid_out("5", "", f"{written(column)}|AD||")
    assert [moves_of(position, card) for card in ("KS", "KC")] == ["KS-2", "KC-2"]
    assert len(position.play("KS-2").columns[1]) == 29
    assert not [move for move in position.legal_moves() if move.column == 1 and move.card in column]


def test_a_gap_is_filled_from_the_heel_as_part_of_the_move():
    position = laid_out("7", "7H", "9D 8C|TS|2C|4C", heel="KD")
    steps = position.steps("9D-2")
    assert [(step.kind, str(step.move)) for step in steps] == [("move", "9D-2"), ("refill", "KD-1")]
    assert steps[-1].position == position.play("9D-2")
    assert [written(column) for column in steps[-1].position.columns[:2]] == ["KD", "TS 9D 8C"]


@pytest.mark.parametrize(("switch", "moves"), [("yes", "8C-2"), ("no", "")])
def test_partial_runs(switch, moves):
    position = laid_out("7", "7H", "9D 8C|9H|TS|4C", rules=f"british, partial_runs={switch}")
    assert (moves_of(position, "8C"), moves_of(position, "9D")) == (moves, "9D-3")


@pytest.mark.parametrize(("switch", "moves"), [("yes", "8H-1 8H-F"), ("no", "8H-F")])
def test_heel_to_column(switch, moves):
    rules = f"british, heel_to_column={switch}"
    assert moves_of(laid_out("7", "7H", "9C|2C|4C|6C", heel="8H", rules=rules), "8H") == moves


@pytest.mark.parametrize(
    ("gaps", "moves"), [("never", ""), ("waste", "KD-2"), ("any", "8C-2 KD-2")]
)
def test_late_gaps_whatever_partial_runs_says(gaps, moves):
    rules = f"british, partial_runs=no, late_gaps={gaps}"
    position = laid_out(*LATE, "9D 8C||JC|JS", waste="KD", rules=rules)
    assert written(move for move in position.legal_moves() if move.column == 2) == moves


@pytest.mark.parametrize(("switch", "moves"), [("yes", "6S-1"), ("no", "")])
def test_build_on_base(switch, moves):
    rules = f"british, build_on_base={switch}"
    assert moves_of(laid_out("7", "7H", "7D|2C|4C|JC", waste="6S", rules=rules), "6S") == moves


@pytest.mark.parametrize(
    ("switches", "turned"),
    [
        ("last_two_singly=yes", [3, 4, 5]),
        ("last_two_singly=no", [3, 5]),
        ("draw_count=1", [1, 2, 3, 4, 5]),
    ],
)
def test_drawing_and_turning_the_waste_over(switches, turned):
    hand = ["KS", "QS", "JS", "TS", "9S"]
    position = before = laid_out(
        "A", "KC KD KH 7S", "8S|||", hand=" ".join(hand), rules=f"british, {switches}"
    )
    for count in turned:
        position = position.play("draw")
        assert written(position.waste) == " ".join(hand[:count])
    position = position.play("redeal")
    assert (position.hand, position.waste, position.turned_over) == (before.hand, (), True)


@pytest.mark.parametrize("passes", [1, 2, 3])
def test_passes_include_the_first(passes):
    position, draws = start(1, f"british, passes={passes}"), 0
    while turns := [move for move in position.legal_moves() if move.source == "hand"]:
        position, draws = position.play(turns[0]), draws + (str(turns[0]) == "draw")
    assert (draws, position.passes_left) == (12 * passes, 0)


def test_forced_moves_take_the_heel_then_the_columns_from_the_left_then_the_waste():
    # The waste's 8H frees 9H, and the refill of its column uncovers two more on the heel.
    position = laid_out(
        "7",
        "7C 7D 7H 7S",
        "9H|9C|9S|TH",
        heel="KS KH KD 8C 8S KC",
        hand="8D 8H",
        rules="forced, draw_count=1",
    )
    assert [str(step.move) for step in position.steps("draw")] == ["draw", "8D-F"]
    steps = position.play("draw").steps("draw")
    assert [f"{step.kind} {step.move}" for step in steps] == [
        *("move draw", "forced 8H-F", "forced 9H-F", "refill KC-1"),
        *("forced 8S-F", "forced 8C-F"),
        *("forced 9C-F", "refill KD-2", "forced 9S-F", "refill KH-3", "forced TH-F", "refill KS-4"),
    ]


def test_a_forced_column_goes_before_the_waste():
    position = laid_out("7", "7H", "9H|2C|4C|6C", heel="KS KD", hand="JS 7D 8H", rules="forced")
    assert written(step.move for step in position.steps("draw")) == "draw 8H-F 9H-F KD-1 7D-F"


def test_forced_moves_follow_the_deal():
    deal = DEAL_1.replace("3C", "??").replace("2C", "3C").replace("??", "2C")
    assert start(deal, "british").score == 1
    assert written(start(deal, "forced").foundations["C"]) == "2C"


def test_the_grace_goes_on_a_foot_or_under_a_head_once():
    position = laid_out("7", "7H 7S", "8C|6S 5H|2C|JC")
    assert moves_of(position, "7H") == "7H-1 7H^2"
    on_foot, under_head = position.play("7H-1"), position.play("7H^2")
    assert written(on_foot.columns[0]) == "8C 7H"
    assert written(under_head.columns[1]) == "7H 6S 5H"
    for after in (on_foot, under_head):
        assert (after.score, after.base, after.grace_left) == (1, 7, False)
    assert moves_of(on_foot.play("7H-F"), "7H") == ""


def test_a_grace_from_a_complete_suit():
    position = laid_out("7", "6H", "7C|5S|2C|JC")
    assert moves_of(position, "6H") == "6H-1 6H^2"
    after = position.play("6H-1")
    assert (len(after.foundations["H"]), str(after.foundations["H"][-1])) == (12, "5H")
    assert after.play("6H-F").foundations == position.foundations


def test_a_grace_obeys_build_on_base_and_never_fills_a_gap():
    position = laid_out("7", "7H 6D 9C", "8S|6S|7S|", rules="canfield, grace=yes")
    assert (moves_of(position, "7H"), moves_of(position, "6D")) == ("7H-1", "")


@pytest.mark.parametrize(
    ("thing", "name"),
    [(Card(1, "S"), "rank"), (Move.parse("draw"), "card"), (Rules(), "grace"), (start(1), "heel")],
)
def test_nothing_can_be_changed(thing, name):
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(thing, name, None)
