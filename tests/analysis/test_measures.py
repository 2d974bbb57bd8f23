"""Measures, and all that may stand for a game."""

import pytest

import demon_widget as demon
from demon_widget import analysis, players, plots

GAME = demon.Game(1).fork(["3C-4", "draw"])


def heel(view):
    return view.heel[0]


def test_a_function_adds_a_column_named_for_it_and_sees_only_the_view():
    table = demon.stats(GAME, measures=["hand", heel, lambda view: 1, lambda view: 2])
    assert list(table.columns) == [*demon.stats(GAME).columns, "heel (2)", "lambda", "lambda (2)"]
    assert list(table["heel (2)"]) == [None] * 3 and list(table["heel"]) == [13, 12, 12]
    assert list(demon.stats(GAME, measures={"mine": lambda view: view.score})["mine"]) == [1] * 3


@pytest.mark.parametrize("given", ["chance", [" Chance"], [players.chance]])
def test_the_chance_is_a_measure(given):
    expected = [players.chance(position.view) for position in GAME.positions]
    assert list(demon.stats(GAME, measures=given)["chance"]) == expected


@pytest.mark.parametrize(("given", "error"), [("hell", ValueError), ([3], TypeError)])
def test_what_is_no_measure_is_refused_with_the_choices(given, error):
    with pytest.raises(error, match="choose from foundations"):
        demon.stats(GAME, measures=given)


def test_a_board_and_a_row_stand_for_their_game():
    results = demon.simulate("greedy", [8], progress=False)
    game = demon.Game(8).fork(results["moves"][0].split())
    board = demon.DemonWidget(game)

    def answers(given):
        return (
            demon.stats(given).values.tolist(),
            demon.solve(given).verdict,
            demon.review(given).summary,
            analysis.history(given).values.tolist(),
            demon.hint(given),
            players.chance(given),
            plots.progress(given).lines[0].get_xydata().tolist(),
        )

    for given in (board, results.iloc[0], next(results.itertuples()), results):
        assert answers(given) == answers(game)
    assert demon.hint(board) == demon.hint(game.position.view) and game.hints_used == 0
