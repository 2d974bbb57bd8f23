"""Every reduction against a search without it, over random switches and small positions."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from demon_widget import Card, Position, solve, start
from demon_widget.solver import decide
from demon_widget.solver.api import probe
from demon_widget.solver.encode import bit_numbers, encode, uncompiled
from demon_widget.solver.kernel import case_analysis
from demon_widget.solver.kernel.actions import legal_actions, play
from demon_widget.solver.kernel.bitboards import ALL
from demon_widget.solver.kernel.commuting import follows_a_dead_end
from demon_widget.solver.kernel.dominance import undominated_actions
from demon_widget.solver.kernel.relaxation import Case, play_relaxed
from demon_widget.solver.kernel.state import State
from demon_widget.solver.kernel.talon import reach
from demon_widget.solver.kernel.transposition import WORDS, assume

from .reference import (
    LOOSE,
    is_lost_when_loose,
    model_verdict,
    narrow_wins,
    random_rules,
    small_position,
    thorough_verdict,
    unpruned_verdict,
)

pytestmark = pytest.mark.slow

UNFORCED = {"forced_foundations": False}
ABSTRACT = {"partial_runs": True, **UNFORCED}
# The switches under which each reduction does its work.
REDUCTIONS = {
    "any switches": {},
    "draws folded into actions": {"draw_count": 3, "passes": None, **UNFORCED},
    "limited passes": {"passes": 2},
    "abstract columns": ABSTRACT,
    "forced moves in any order": {"forced_foundations": True},
    "safe moves": {"grace": False, **UNFORCED},
    "dominated merges": {"late_gaps": "waste", **UNFORCED},
    "dominated splits": {"late_gaps": "any", "grace": False, **ABSTRACT},
    "dominated graces": {"grace": True, **ABSTRACT},
    "only the foot": {"partial_runs": "foot", **UNFORCED},
    "the foot to a gap": {"partial_runs": "foot", "late_gaps": "any", "grace": False, **UNFORCED},
    "loose cards": LOOSE,
    "last cards on base cards": {"build_on_base": True, "late_gaps": "never", **ABSTRACT},
}


def positions(name, cards, number):
    rng = random.Random(name)
    for _ in range(number):
        position = small_position(rng, random_rules(rng, **REDUCTIONS[name]), rng.randint(*cards))
        if not position.won:
            yield position


def dead_end(position):
    problem, root = encode(position)
    return play_relaxed(uncompiled(problem), root, Case(0, 0, 0))[0]


@pytest.mark.parametrize("name", REDUCTIONS)
def test_verdicts_match_trying_every_move_of_the_model(name):
    compared = Counter()
    for position in positions(name, (7, 15), 120):
        expected = model_verdict(position, 500)
        if expected != "unknown":
            assert solve(position).verdict == expected, str(position)
            assert thorough_verdict(position, 100_000) == expected, str(position)
            assert unpruned_verdict(position, 10_000) == expected, str(position)
            assert expected == "unwinnable" or not is_lost_when_loose(position, 5000), str(position)
            compared[expected] += 1
    assert compared.total() >= 60


@pytest.mark.parametrize("name", REDUCTIONS)
def test_no_larger_position_is_wrongly_called_lost(name):
    # A wrong win cannot get out, since each is replayed. A wrong loss could.
    confirmed = 0
    for position in positions(name, (14, 30), 250):
        if "unwinnable" in (decide(position, 5000).verdict, thorough_verdict(position, 5000)):
            expected = unpruned_verdict(position, 300)
            assert expected != "winnable", str(position)
            confirmed += expected == "unwinnable"
    assert confirmed >= 20


def test_no_position_on_a_winning_line_is_a_dead_end_or_lost():
    rng, checked = random.Random(1), 0
    for deal in range(60):
        position = start(deal, random_rules(rng))
        for move in decide(position, 20_000).moves:
            if move.card:
                assert not dead_end(position), str(position)
                assert thorough_verdict(position, 200) != "unwinnable", str(position)
                checked += 1
            position = position.play(move)
    assert checked > 1000


def test_case_analysis_loses_no_win_that_is_found_without_it():
    wins = [position for seed in range(10_000, 10_080) for position in narrow_wins(seed)]
    assert len(wins) > 1000
    for position in wins:
        assert thorough_verdict(position, 2000) != "unwinnable", str(position)


def test_loose_cards_lose_no_win_that_is_found_without_them():
    wins = [position for seed in range(10_000, 10_150) for position in narrow_wins(seed, **LOOSE)]
    assert len(wins) > 1000
    for position in wins:
        assert not is_lost_when_loose(position, 2000), str(position)


def test_loose_cards_soon_prove_a_loss_that_case_analysis_does_not():
    position = start(102771, "canfield")
    assert thorough_verdict(position, 200_000) == "unknown"
    assert decide(position, 200_000).verdict == "unwinnable"


def test_case_analysis_proves_at_once_a_loss_that_the_relaxation_misses():
    position = start(100942)
    assert probe(position, 20_000, quick=True).verdict == "unknown"
    assert thorough_verdict(position, 100) == "unwinnable"


def test_case_analysis_never_returns_to_a_case_that_it_has_refuted(monkeypatch):
    # From this trail, an assumption gets its second answer only through another one's blame.
    problem = uncompiled(encode(start(123277))[0])
    state = State(3752785843425962, 750485415928144, 562949961818368, 0, 12, 23, 1, 0)
    nodes, cases = [0] * 2 * WORDS, []
    for depth, code in enumerate([66, 69, 63, 2, 44, 59]):
        assume(nodes, 1, depth, code)

    def recorded(problem, state, case):
        cases.append(case)
        return play_relaxed(problem, state, case)

    monkeypatch.setattr(case_analysis, "play_relaxed", recorded)
    assert case_analysis.every_case_is_lost(problem, state, nodes, 1)
    assert len(set(cases)) == len(cases)


def test_two_talon_plays_commute_only_if_the_other_order_reaches_the_same_cards():
    outcomes = Counter()
    for deal in range(60):
        problem, root = encode(start(deal))
        problem = uncompiled(problem)

        def talon_plays(state, problem=problem):
            up, onto, *_ = undominated_actions(problem, state, 0)
            cards = [card for card in range(52) if state.talon >> card & 1]
            return {k << 6 | c for k, bits in enumerate((up, onto)) for c in cards if bits >> c & 1}

        for first, second in permutations(talon_plays(root), 2):
            one, other = play(problem, root, first), play(problem, root, second)
            if second in talon_plays(one) and first in talon_plays(other):
                after, end = play(problem, one, second), play(problem, other, first)
                choices = undominated_actions(problem, root, 0)
                # With an empty table, every first step looks like a dead end.
                skipped = follows_a_dead_end(
                    problem, root, choices, (first, second), after, [0] * WORDS, [0] * 2
                )
                assert skipped == (not reach(problem, after) & ~reach(problem, end))
                outcomes[skipped] += 1
    assert len(outcomes) == 2


def test_the_relaxation_catches_most_small_losses_at_once():
    lost = [
        position
        for position in positions("any switches", (14, 30), 200)
        if decide(position, 5000).verdict == "unwinnable"
    ]
    assert sum(dead_end(position) for position in lost) > len(lost) / 2


def test_a_base_card_is_not_sent_up_while_it_may_be_a_parent():
    def choices(rules):
        deal = (
            "7D 9C 4D 8H 8D 5S JD 6D 9S JC 5D KD 3C | 2D | 2C 5H 7H 4H | JH AD 6S KC KH TH TS JS "
            "TD 8S QC 4S 6C 7C AS 5C AH KS 6H QS QH QD 9D 3D 3S AC 4C 2H 8C TC 3H 2S 9H 7S"
        )
        problem, root = encode(start(deal, rules))
        return sum(cards.bit_count() for cards in undominated_actions(uncompiled(problem), root, 0))

    assert choices("canfield") == 1
    assert choices("canfield, build_on_base=yes") > 1


def test_a_column_of_26_cannot_move_onto_itself():
    # 2♣ heads the long column and fits on its foot, 3♦.
    position = Position.parse(
        """
        rules: british, grace=no
        base: A
        foundations:
        heel: AS AH 4H
        column 1: 2C AD KC QD JC TD 9C 8D 7C 6D 5C 4D 3C 2D AC KD QC JD TC 9D 8C 7D 6C 5D 4C 3D
        column 2: KS
        column 3: KH
        column 4: QH
        hand: 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS 2H 3H 5H 6H 7H 8H 9H TH JH
        """
    )
    problem, root = encode(position, exact=True)
    _, onto, across, *_ = legal_actions(uncompiled(problem), root)
    assert "2C-1" not in position.legal_moves()
    assert not (onto | across) & root.heads & 1 << bit_numbers(1)[Card.parse("2C").index]


def test_exact_columns_allow_just_the_models_moves_all_through_long_games():
    rng, longest = random.Random(4), 0
    for number in range(400):
        if number >= 40 and longest >= 26:
            break
        position = start(number, random_rules(rng, passes=None))
        for move in decide(position, 20_000).moves:
            problem, root = encode(position, exact=True)
            others = ALL ^ root.talon
            actions = sum(
                (cards & others).bit_count() for cards in legal_actions(uncompiled(problem), root)
            )
            # A state does not tell one gap from another.
            moves = {
                (legal.card, legal.under, legal.column and position.columns[legal.column - 1])
                for legal in position.legal_moves()
                if legal.source not in ("hand", "waste")
            }
            assert actions == len(moves), str(position)
            longest = max(longest, *map(len, position.columns))
            position = position.play(move)
    assert longest >= 26


@pytest.mark.parametrize("size", [7, 15])
@pytest.mark.parametrize("rules", ["british", "american, draw_count=1", "forced"])
def test_the_largest_heel_and_the_largest_hand_fit_the_kernel(rules, size):
    firsts = [start(deal, f"{rules}, heel_size={size}") for deal in range(1, 13)]
    verdicts = [decide(first, 20_000).verdict for first in firsts]
    assert "winnable" in verdicts
    for first, verdict in zip(firsts, verdicts, strict=True):
        assert verdict != "unwinnable" or unpruned_verdict(first, 2000) != "winnable"


def test_a_position_that_the_kernel_cannot_hold_is_refused():
    first = start(1)
    for changes, words in [
        ({"columns": (*first.columns, first.hand[:1]), "hand": first.hand[1:]}, "four columns"),
        ({"heel": first.heel + first.hand[:3], "hand": first.hand[3:]}, "at most 15"),
        ({"hand": first.hand + first.heel[:7], "heel": first.heel[7:]}, "at most 40"),
        ({"hand": first.hand[1:]}, "missing"),
    ]:
        with pytest.raises(ValueError, match=words):
            solve(replace(first, **changes))
