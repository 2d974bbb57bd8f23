"""Why not the obvious move, what a play is for beyond the plan, and a long line's stages."""

import re
from collections import Counter
from functools import cache, reduce

import pytest

from demon_widget.model import Card, Position, start
from demon_widget.model.position import hidden_cards
from demon_widget.model.reachability import waste_tops
from demon_widget.players import expert, hint, plays
from demon_widget.players.costs import cost_of
from demon_widget.players.guesses import guessed_wins
from demon_widget.players.monte_carlo.determinize import unseen
from demon_widget.players.monte_carlo.obvious import obvious_moves
from demon_widget.players.plans import open_plan, plan_from
from demon_widget.players.walkthrough import Walkthrough
from demon_widget.solver import decide, solve

from .claims import CARD, PLACE, cards_in, check_reason, first_blocked, named
from .games import follow, random_position

pytestmark = pytest.mark.slow

RULED_OUT = (
    rf"After it, (?:({CARD}) could not go|the threes would not turn up ({CARD}) to go) ({PLACE}), "
    r"which (the plan needs|the win needs|a win may need)\."
)


@cache
def hinted_turns():
    games = [list(follow(expert, start(deal)))[:-1] for deal in (7, 319, 7009)]
    return [turn for game in games for turn in game]


def check_cost(position, move, words):
    """Plays out what a cost claims, and returns its kind."""
    plan, after = plan_from(position.view), position.play(move)
    words = words.removesuffix(" It can wait until you have looked.")
    if claim := re.fullmatch(RULED_OUT, words):
        lines = [(position, [each.move for each in plan])]
        if claim[4] == "a win may need":
            lines = list(guessed_wins(plan))
            assert all(reduce(Position.play, line, guess).won for guess, line in lines)
            assert {guess.view for guess, _ in lines} == {position.view}
        blocked = (first_blocked(at.play(move), at, line, move.card) for at, line in lines)
        assert (claim[1] or claim[2], claim[3]) in blocked
        return claim[4]
    if claim := re.fullmatch(rf"Taking ({CARD}) changes the threes(.*)\.", words):
        assert position.waste[-1] is move.card is Card.parse(claim[1])
        assert {*cards_in(claim[2])} <= {*waste_tops(position)} - {*waste_tops(after)}
    elif claim := re.fullmatch(rf"It covers ({CARD}), which .* until ({CARD}) has moved\.", words):
        assert tuple(cards_in(words)) == (position.columns[move.column - 1][-1], move.card)
    elif claim := re.fullmatch(rf"After it, ({CARD}) is no longer there to build (.+) on\.", words):
        assert move == f"{Card.parse(claim[1])}-F"
        assert all(position.builds_on(card, move.card) for card in cards_in(claim[2]))
    elif claim := re.fullmatch(rf"It (?:buries|passes over) ({CARD})\D*? ({PLACE})\.", words):
        assert move.card is None and named(position, *claim.groups()) == plan[0].move
    elif "grace" in words:
        assert position.grace_left and not after.grace_left
    elif "fills a gap" in words:
        assert not position.columns[move.column - 1]
    else:
        assert move.target == "foundation" or move.card is None, words
    return "plain"


def test_a_hint_is_the_obvious_move_or_says_what_that_would_cost():
    kinds = Counter()
    for position, move in hinted_turns():
        _, _, why_not = hint(position.view).reason.partition(" Why not ")
        passed = obvious_moves(position.view, move)
        assert bool(why_not) == bool(passed)
        if passed:
            play, _, cost = why_not.partition("? ")
            assert named(position, *play.split(" ", 1)) == passed[0]
            kinds[check_cost(position, passed[0], cost)] += 1
    assert {"the plan needs", "plain"} <= set(kinds)


def test_the_cost_of_any_legal_move_is_true_and_names_no_hidden_card():
    kinds = set()
    for position in [*map(random_position, range(25)), *(at for at, _ in hinted_turns()[::15])]:
        plan, hidden = plan_from(position.view), hidden_cards(position.view)
        for move in position.legal_moves() if plan else ():
            if move != plan[0].move:
                words = cost_of(plan, move).words
                kinds.add(check_cost(position, move, words))
                assert len(hidden) < 2 or not any(card.symbol in words for card in hidden)
    assert kinds == {"the plan needs", "the win needs", "a win may need", "plain"}


def test_a_play_for_a_later_card_is_needed_by_a_win_on_some_guess():
    reasons = [(at, hint(at.view).reason) for at, move in hinted_turns() if move.card]
    claims = [(at, re.search(rf"may later let ({CARD}) go ({PLACE})", why)) for at, why in reasons]
    assert any(claim for _, claim in claims)
    for position, claim in claims:
        wins = guessed_wins(plan_from(position.view))
        needs = (first_blocked(guess, guess.play(line[0]), line[1:]) for guess, line in wins)
        assert not claim or claim.groups() in needs


def test_while_cards_are_hidden_nearly_every_reason_names_a_later_play():
    hiding = [at for at, move in hinted_turns() if move.card and unseen(at.view) > 1]
    reasons = [hint(at.view).reason.partition(" Why not ")[0] for at in hiding]
    bare = [why for why in reasons if not re.search(rf"{CARD}.* (heel|lets?|uncovers|makes)", why)]
    assert len(bare) <= len(reasons) / 20


@pytest.mark.parametrize(("deal", "rules"), [(2, "british"), (3, "canfield"), (71, "forced")])
def test_a_solution_comes_in_stages_that_reach_their_aims(deal, rules):
    position = start(deal, rules)
    moves = solve(position).moves
    aims, begun = Walkthrough(open_plan(position, moves), is_hint=False).aims, 0
    assert len(aims) > 2 and aims[-1].end == len(moves)
    for end, words in aims:
        before, position = position, reduce(Position.play, moves[begun:end], position)
        cards, begun = cards_in(words), end
        if words.endswith("off the heel."):
            assert cards == list(reversed(before.heel[len(position.heel) :]))[: len(cards)]
        elif words.startswith("Build"):
            assert {*cards} <= {pile[-1] for pile in position.foundations.values() if pile}
        elif words.endswith("out of the hand."):
            assert {*cards} <= {*before.hand, *before.waste} - {*position.hand, *position.waste}
        else:
            assert position.won and words == f"Send up the last {52 - before.score} cards."


def test_a_solutions_steps_are_true_and_the_win_depends_on_its_key_moves():
    keys = steps = 0
    for deal in (2, 3, 9):
        position, place = start(deal), 0
        walk = Walkthrough(open_plan(position, solve(position).moves), is_hint=False)
        for moves in walk.steps:
            words, (aside, is_key) = walk.tell(place)
            if position.turned_over:
                check_reason(position, moves[0], words)
            if aside.startswith("Any other play"):
                rivals = [play.moves for play in plays(walk.plan[place].view)]
                ends = [
                    reduce(Position.play, line, position)
                    for line in rivals
                    if line[-1].card is not moves[0].card and line[-1].source != "foundation"
                ]
                assert {decide(end).verdict for end in ends} <= {"unwinnable"}
            elif is_key:
                tempting = named(position, *aside.partition(" would lose.")[0].split(" ", 1))
                assert decide(position.play(tempting)).verdict == "unwinnable"
            keys, steps = keys + is_key, steps + 1
            position, place = reduce(Position.play, moves, position), place + len(moves)
    assert 0 < keys < steps / 10
