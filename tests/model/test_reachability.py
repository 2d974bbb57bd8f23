"""Won, stuck or playing."""

from hypothesis import given, settings

from .positions import games, laid_out

SEEN = "turned over: yes"
# 7♠ is next, and only 7♠: every other suit is complete.
SPADES_TO_SIX = ("A", "KC KD KH 6S")
NO_GRACE = "british, grace=no"


def progress_is_possible(position):
    """The definition itself: try every sequence of moves."""

    def tally(each):
        return each.heights, len(each.heel), len(each.hand) + len(each.waste)

    found, seen = [position], {position}
    for each in found:
        for after in map(each.play, each.legal_moves()):
            if tally(after) != tally(position):
                return True
            if after not in seen:
                seen.add(after)
                found.append(after)
    return False


@settings(max_examples=150)
@given(games)
def test_stuck_agrees_with_a_search_of_every_sequence_of_moves(game):
    for position in game.positions[::-9]:
        unseen = position.hand and not position.turned_over
        if not position.won:
            assert (position.status == "playing") == bool(unseen or progress_is_possible(position))


def test_a_game_is_not_stuck_until_the_whole_hand_has_been_seen():
    position = laid_out(*SPADES_TO_SIX, "8S|||", hand="7S 9S TS JS QS KS", rules=NO_GRACE)
    assert [position.status, position.play("draw").status] == ["playing", "playing"]
    stuck = position.play("draw").play("draw")
    assert (stuck.status, stuck.legal_moves()) == ("stuck", ["redeal"])


def test_a_card_that_only_another_pass_can_reach_needs_a_pass():
    def status(rules):
        return laid_out(*SPADES_TO_SIX, "8S|||", waste="9S TS 7S JS QS KS", rules=rules).status

    assert (status(NO_GRACE), status(f"{NO_GRACE}, passes=1")) == ("playing", "stuck")


def test_shuttling_is_progress_only_when_it_uncovers_something():
    def position(hearts):
        rules = f"{NO_GRACE}, passes=1"
        waste = ("JH " if hearts == "TH" else "") + "8S 9S TS QS JD KD KH KS"
        return laid_out("A", f"KC TD {hearts} 7S", "QH JS|QD||", waste=waste, rules=rules)

    assert position("JH").legal_moves() == position("TH").legal_moves() == ["JS-2"]
    assert (position("JH").status, position("TH").status) == ("playing", "stuck")


def test_the_grace_is_progress_and_is_pointed_out_when_nothing_else_is():
    position = laid_out(*SPADES_TO_SIX, "QS|||", hand="7S 8S 9S TS JS KS", more=SEEN)
    assert (position.status, position.only_grace_left) == ("playing", True)
    assert position.view.only_grace_left
    spent = laid_out(
        *SPADES_TO_SIX, "QS|||", hand="7S 8S 9S TS JS KS", more=f"{SEEN}\ngrace left: no"
    )
    assert (spent.status, spent.only_grace_left) == ("stuck", False)
