from hypothesis import given, settings

from demon_widget.model import start
from demon_widget.players import book, chance, expert, rank_moves
from demon_widget.players.monte_carlo.determinize import unseen
from demon_widget.solver import decide

from .games import any_position, expert_games, play_out, random_position, with_heel_of


@settings(max_examples=25)
@given(any_position())
def test_a_ranking_holds_each_legal_move_once_best_first(position):
    ranking = rank_moves(position.view)
    chances = [value for _, value in ranking]
    assert sorted(move for move, _ in ranking) == position.legal_moves()
    assert chances == sorted(chances, reverse=True)
    most = 52 if position.rules.passes == 1 and not position.rules.forced_foundations else 1
    assert all(0 <= value <= most for value in chances)
    hinted = expert(position.view)
    if hinted and dict(ranking)[hinted] == chances[0]:
        assert ranking[0][0] == hinted


def test_a_finished_game_has_no_doubt():
    won = play_out(expert, with_heel_of(start(1, "canfield"), 0))
    stuck = play_out(book, start(1))
    assert (won.status, chance(won.view), rank_moves(won.view)) == ("won", 1, [])
    assert (stuck.status, chance(stuck.view)) == ("stuck", 0)
    assert {value for _, value in rank_moves(stuck.view)} == {0}


def test_certainty_is_claimed_only_when_nothing_is_hidden_and_the_solver_agrees():
    certain = set()
    for position in map(random_position, range(60)):
        value = chance(position.view)
        if position.status == "playing" and value in (0, 1):
            assert unseen(position.view) <= 1
            assert decide(position).verdict == ("winnable" if value else "unwinnable")
            certain.add(value)
    assert certain == {0, 1}


def test_drawing_through_known_cards_leaves_the_chance_alone():
    position = start(7)
    while position.hand:
        position = position.play("draw")
    expected = chance(position.view)
    position = position.play("redeal")
    while position.hand:
        assert chance(position.view) == expected
        position = position.play("draw")


def test_the_chance_is_higher_in_games_that_are_then_won():
    chances = {True: [], False: []}
    for game in expert_games():
        hiding = [position.view for position in game if unseen(position.view) > 1]
        chances[game[-1].won].append(chance(hiding[len(hiding) * 2 // 3]))
    won, lost = (sum(chances[result]) / len(chances[result]) for result in (True, False))
    assert won > lost + 0.25


def test_the_casino_is_not_flattered():
    assert max(chance(start(deal, "casino").view) for deal in range(1, 6)) < 0.02
