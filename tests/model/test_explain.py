"""A move in words: what it does, or which rule it breaks."""

import pytest

from demon_widget.model import Game, IllegalMoveError

from .positions import laid_out


def early(rules="british", more=""):
    columns = "TD 9C 8H|9S|TH|7S"
    return laid_out(
        "7", "8D", columns, heel="2S 9H", waste="QC 8C", hand="KH", rules=rules, more=more
    )


def late(rules):
    return laid_out("A", "KC TD KH TS", "QD JS||QS|", waste="JD KS KD", rules=rules)


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (early(), "8C-2", "8♣ needs a red nine, not 9♠"),
        (early(), "8C-F", "The clubs foundation needs 7♣, not 8♣"),
        (early(), "9C-F", "9♣ is covered: only the last card of a column can go to a foundation"),
        (early(), "QC-1", "Q♣ is covered: only the waste's top card can be played"),
        (early(), "KH-1", "K♥ is not in play: it is face down"),
        (early(), "2S-1", "2♠ is not in play: it is face down"),
        (early(), "9C-1", "9♣ is already in column 1"),
        (early(), "8C^4", "Only a grace, from a foundation, can put a card under the first card"),
        (early(), "redeal", "The waste can be turned over only when the hand is empty"),
        (early(), "8D-F", "8♦ is already on its foundation"),
        (early(), "7D-1", "7♦ is covered: a grace takes a foundation's top card"),
        (early(), "8D-1", "8♦ needs a black nine, not 8♥"),
        (early(), "8D^2", "9♠ needs a red ten, not 8♦"),
        (early(more="grace left: no"), "8D-2", "The grace has been used"),
        (early("canfield"), "8D-2", "These rules have no grace"),
        (early("casino"), "9C-3", "Under these rules only a whole column may move"),
        (early("british, heel_to_column=no"), "9H-2", "Under these rules a card from the heel"),
        (
            laid_out("7", "7H", "7S|2C|4C|JC", waste="6H", rules="canfield"),
            "6H-1",
            "7♠ is of the base rank, and under these rules nothing is built on it",
        ),
        (late("british"), "KD-2", "Once the heel is gone, an empty column stays empty"),
        (late("british-easy"), "JS-2", "Only the waste's top card may fill an empty column"),
        (late("canfield"), "QD-2", "A whole column cannot move to an empty one"),
        (late("british-easy"), "KC-2", "A grace cannot fill an empty column"),
        (late("british"), "draw", "The hand is empty: redeal"),
        (late("casino"), "redeal", "The hand is empty, and no pass is left"),
        (laid_out("A", "KC KD KH QS", "KS|||"), "draw", "The hand and the waste are both empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 7 else "",
)
def test_a_refusal_names_the_rule_and_changes_nothing(position, move, words):
    game = Game(position)
    before = game.to_json()
    with pytest.raises(IllegalMoveError) as refusal:
        game.play(move)
    assert str(refusal.value).startswith(words)
    assert (game.to_json(), game.revision, game.position) == (before, 0, position)


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (early(), "draw", "draw from the hand"),
        (early(), "7S-F", "7♠ from column 4 to its foundation"),
        (early(), "9C-3", "9♣ and the card on it from column 1 onto 10♥"),
        (early(), "8D-2", "use the grace: 8♦ from its foundation onto 9♠"),
        (
            early(),
            "8D^4",
            "use the grace: 8♦ from its foundation under 7♠, the first card of column 4",
        ),
        (late("canfield"), "KD-2", "K♦ from the waste to empty column 2"),
        (late("canfield"), "redeal", "turn the waste over"),
    ],
)
def test_a_legal_move_in_words(position, move, words):
    assert position.describe(move) == position.view.describe(move) == words
