"""What holds in every game, over random switches."""

import copy
import os
import pickle
import random
import subprocess
import sys
from itertools import accumulate

from hypothesis import given, settings

from demon_widget.model import PACK, Game, IllegalMoveError, Position, Rules, start

from .positions import EVERY_NOTATION, any_rules, every_card, games


def answer_to(table, notation):
    try:
        return table.read_move(notation)
    except IllegalMoveError as refusal:
        return f"refused: {refusal}"


def plainly_legal(position):
    """The rules again, card by card and with no short cuts."""
    rules, moves = position.rules, []

    def lies_on(card, other):
        fits = card.red != other.red and (other.rank - card.rank) % 13 == 1
        return fits and (rules.build_on_base or other.rank != position.base)

    for card in PACK:
        pile = position.foundations[card.suit]
        home = next((column for column in position.columns if card in column), ())
        on_heel, on_waste = position.heel[-1:] == (card,), position.waste[-1:] == (card,)
        by_grace = position.grace_left and pile[-1:] == (card,)
        is_next = card.rank == (pile[-1].rank % 13 + 1 if pile else position.base)
        if is_next and card not in pile and (on_heel or on_waste or home[-1:] == (card,)):
            moves.append(f"{card}-F")
        builds = on_waste or by_grace or (on_heel and rules.heel_to_column)
        parts = home[1:][-1:] if rules.partial_runs == "foot" else home[1:]
        builds = builds or card in home[:1] or (bool(rules.partial_runs) and card in parts)
        fills = {"never": False, "waste": on_waste, "any": on_waste or card in parts}
        for number, column in enumerate(position.columns, 1):
            if not column:
                moves += [f"{card}-{number}"] * fills[rules.late_gaps]
                continue
            moves += [f"{card}-{number}"] * (
                builds and column != home and lies_on(card, column[-1])
            )
            moves += [f"{card}^{number}"] * (by_grace and lies_on(column[0], card))
    may_redeal = bool(position.waste) and position.passes_left != 0
    return sorted(moves + (["draw"] if position.hand else ["redeal"] * may_redeal))


@settings(max_examples=150)
@given(games)
def test_legal_moves_are_those_of_the_plain_rules_in_the_order_of_their_notation(game):
    for position in game.positions[::-7]:
        assert list(map(str, position.legal_moves())) == plainly_legal(position)


@given(games)
def test_exactly_the_listed_moves_can_be_played(game):
    for position in game.positions[::-100]:
        answers = [answer_to(position, notation) for notation in sorted(EVERY_NOTATION)]
        accepted = [(move, move.source) for move in answers if not isinstance(move, str)]
        assert accepted == [(move, move.source) for move in position.legal_moves()]


@given(games)
def test_no_card_is_lost_or_doubled(game):
    for position in game.positions:
        assert every_card(position) == list(PACK)


@given(games)
def test_the_steps_of_a_move_end_where_the_move_does(game):
    for before, move, after in zip(game.positions, game.moves, game.positions[1:], strict=False):
        assert before.steps(move)[-1].position == after


@given(games)
def test_undo_restores_each_position_and_redo_brings_it_back(game):
    texts = list(map(str, accumulate(game.moves, Position.play, initial=game.start)))
    for text in reversed(texts[:-1]):
        assert game.undo() and str(game.position) == text
    assert not game.undo()
    for text in texts[1:]:
        assert game.redo() and str(game.position) == text
    assert not game.redo()


@given(games)
def test_a_position_round_trips_as_text_and_as_a_copy(game):
    for position in game.positions[::-10]:
        copies = Position.parse(str(position)), pickle.loads(pickle.dumps(position))
        assert {position, copy.deepcopy(position), *copies} == {position}


@given(any_rules())
def test_rules_round_trip_through_their_name(rules):
    assert Rules.of(rules.name) == rules


@given(games)
def test_a_game_round_trips_as_json_from_a_deal_or_a_position(game):
    middle = len(game.moves) // 2
    endgame = Game(game.positions[middle])
    for move in game.moves[middle:]:
        endgame.play(move)
    game.go_to(middle)
    for each in (game, endgame):
        loaded = Game.from_json(each.to_json())
        assert (loaded.positions, loaded.undone) == (each.positions, each.undone)
        assert loaded.to_json() == each.to_json()


@given(games)
def test_nothing_that_is_shown_depends_on_a_hidden_card(game):
    def shown(table):
        answers = [answer_to(table, notation) for notation in EVERY_NOTATION[::3]]
        return table.status, table.only_grace_left, table.legal_moves(), answers, table._repr_svg_()

    rng = random.Random(1)
    for position in (game.position, game.positions[len(game.moves) // 10]):
        other = position.view.sample(rng)
        assert every_card(other) == list(PACK)
        assert (other.view, hash(other.view)) == (position.view, hash(position.view))
        assert shown(other) == shown(position) == shown(position.view)
        assert (repr(other), str(other.view)) == (repr(position), str(position.view))


def test_a_view_hides_the_heel_and_until_the_first_redeal_the_hand():
    position = start(1).play("draw")
    view = position.view
    assert (view.heel, view.hand) == ((*[None] * 12, position.heel[-1]), (None,) * 31)
    assert view.waste == position.waste and view != position
    assert not any(isinstance(value, Position) for value in vars(view).values())
    assert len({view.sample(random.Random(seed)) for seed in range(20)}) == 20
    while position.hand:
        position = position.play("draw")
    assert position.play("redeal").view.hand == start(1).hand


def test_positions_are_equal_however_they_were_reached():
    def after_passes(rules, count):
        position = start(1, rules)
        for move in (["draw"] * 12 + ["redeal"]) * count:
            position = position.play(move)
        return position

    assert start(1) != after_passes("british", 1) == after_passes("british", 2)
    assert after_passes("british, passes=5", 1) != after_passes("british, passes=5", 2)
    assert start(1, "british") != start(1, "british-easy")


def test_a_move_is_found_in_a_set_of_text():
    assert start(1).legal_moves()[-1] in {"draw", "redeal"}


def test_sets_of_cards_have_the_same_order_in_every_process():
    code = """
from demon_widget.model import PACK, start
positions = [start(deal) for deal in range(20)]
for things in (PACK, positions, [position.view for position in positions]):
    print(*map(hash, things), *set(things))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second
