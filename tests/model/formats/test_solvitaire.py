"""Deals in the format of Solvitaire, the research solver."""

import json

import pytest

from demon_widget import DemonWidget
from demon_widget.model import Game, NotationError, Rules, SavedGameError, read_deal, start
from demon_widget.model.solvitaire import from_solvitaire, to_solvitaire

from ..positions import DEAL_1

PILES = json.loads(to_solvitaire(start(1, "canfield")))
# As `solvitaire --type canfield --random 1 --deal-only` prints it, but for the white space.
PRINTED = """{
    "tableau piles": [["KH"], ["JH"], ["9H"], ["AH"]],
    "reserve": [["JS", "10D", "AS", "KD", "8C", "5H", "8S", "JC", "7S", "7H", "8D", "6D", "2C"]],
    "foundations": ["", "", "", ["JD"]],
    "stock": [
        "6H", "KS", "10C", "QH", "AC", "2S", "4H", "QC", "QS", "3S", "AD", "5C", "2D", "4D", "KC",
        "7C", "4S", "9C", "5S", "7D", "10H", "3H", "6C", "10S", "2H", "3D", "6S", "9S", "QD", "4C",
        "9D", "5D", "3C", "8H"
    ],
    "waste": ""
}"""
PRINTED_DEAL = (
    "JS TD AS KD 8C 5H 8S JC 7S 7H 8D 6D 2C | JD | KH JH 9H AH | 8H 3C 5D 9D 4C QD 9S 6S 3D 2H TS "
    "6C 3H TH 7D 5S 9C 4S 7C KC 4D 2D 5C AD 3S QS QC 4H 2S AC QH TC KS 6H"
)


def in_schema(position):
    """Any position, with ranks as numbers and with no key for an empty pile."""

    def write(cards):
        return [f"{card.rank}{card.suit}" for card in cards]

    piles = {
        "foundations": sum(position.foundations.values(), ()),
        "reserve": position.heel,
        "stock": position.hand,
        "waste": position.waste,
    }
    fields = {name: write(pile) for name, pile in piles.items() if pile}
    return fields | {"tableau piles": list(map(write, position.columns))}


def test_the_stock_is_the_hand_reversed_and_ten_is_10():
    heel, _base, _columns, hand = DEAL_1.replace("T", "10").split(" | ")
    assert json.loads(to_solvitaire(start(1))) == {
        "tableau piles": [["JH"], ["5H"], ["7H"], ["4H"]],
        "foundations": ["2D"],
        "reserve": heel.split(),
        "stock": hand.split()[::-1],
    }


def test_deals_round_trip():
    for deal in range(20):
        text = to_solvitaire(start(deal))
        assert from_solvitaire(text) == start(deal, "canfield")
        assert from_solvitaire(text.lower(), "forced") == start(deal, "forced")


@pytest.mark.parametrize("given", [PRINTED, json.loads(PRINTED)], ids=["text", "parsed"])
def test_what_solvitaire_prints_is_taken_wherever_a_deal_is(given):
    assert read_deal(given) == Game(given).deal == PRINTED_DEAL
    canfield = start(PRINTED_DEAL, "canfield")
    assert from_solvitaire(given) == Game(given).start == DemonWidget(given).position == canfield
    assert DemonWidget(given, "british").position == start(given) == start(PRINTED_DEAL)


def test_every_position_of_a_first_pass_is_read():
    position, seen = start(7, "canfield"), []
    while position.hand:
        moves = [move for move in position.legal_moves() if move.source != "column"]
        position = position.play(min(moves, key=lambda move: (not move.card, bool(move.column))))
        seen.append(position)
        assert from_solvitaire(json.dumps(in_schema(position))) == position
    assert position.score > 1 and position.waste and max(map(len, position.columns)) > 1
    game = Game(in_schema(seen[3]))
    assert Game.from_json(game.to_json()).start == seen[3]
    with pytest.raises(NotationError, match=r"not a fresh deal.*from_solvitaire"):
        start(json.dumps(in_schema(seen[3])))


def test_a_gap_is_filled_from_the_reserve():
    columns, reserve = [["JH"], ["5H"], [], ["4H", "3C"]], [*PILES["reserve"][:-1], "7H"]
    position = from_solvitaire(PILES | {"tableau piles": columns, "reserve": reserve})
    assert position == start(1, "canfield").play("3C-4")


def test_a_saved_game_and_a_solvitaire_deal_each_point_to_their_own_reader():
    with pytest.raises(SavedGameError, match="a Solvitaire deal, not a saved game"):
        Game.from_json(PRINTED)
    with pytest.raises(NotationError, match=r"Game\.from_json"):
        DemonWidget(Game(1).to_json())


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("canfield-strict", "canfield-whole"),
        ("Canfield strict, passes=3", "canfield-whole, passes=3"),
        ("canfield-auto-reserve-then-waste", "canfield, late_gaps=waste"),
        ("canfield-arbitrary-built-moves", "canfield"),
        ("canfield-partial-piles-restricted", "canfield"),
    ],
)
def test_solvitaires_names_for_the_rules(theirs, ours):
    assert Rules.of(theirs).name == ours


@pytest.mark.parametrize("move", ["draw", "3C-4"])
def test_only_a_fresh_deal_can_be_written(move):
    with pytest.raises(ValueError, match="only a fresh deal"):
        to_solvitaire(start(1).play(move))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"stock": None}, "needs a list in 'stock'"),
        ({"stock": PILES["stock"][1:]}, "7S .* is missing"),
        ({"stock": PILES["stock"][1:], "foundations": ["2D", "7S"]}, "spades must rise in order"),
        ({"tableau piles": ["JH", "5H", "7H", "4H"]}, "needs a list in 'tableau piles'"),
        ({"tableau piles": [["JH", "5H"], ["7H"], ["4H"]]}, "Demon has 4 'tableau piles'"),
        ({"tableau piles": [["JH", "5H"], [], ["7H"], ["4H"]]}, "5♥ cannot lie on J♥"),
        ({"hole": "AS"}, "another game"),
        ({"foundations": ["0D"]}, "'0D' is not a card"),
        ({"reserve": [7]}, "written as text"),
        ({"waste": ["7S"]}, "7S .* is doubled"),
    ],
)
def test_a_faulty_deal_is_refused_with_its_cause(change, words):
    with pytest.raises(NotationError, match=words):
        from_solvitaire(json.dumps(PILES | change))


@pytest.mark.parametrize("text", ["", "[]", DEAL_1, "[" * 9000], ids=len)
def test_other_text_is_not_a_solvitaire_deal(text):
    with pytest.raises(NotationError, match="not a Solvitaire deal"):
        from_solvitaire(text)
