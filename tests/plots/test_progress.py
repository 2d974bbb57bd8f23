import math

import pytest

from demon_widget import Game, plots, review, stats
from demon_widget.players import chance

from ..analysis.samples import recorded_game


def drawn(ax, label):
    (artist,) = (each for each in (*ax.lines, *ax.collections) if each.get_label() == label)
    return artist


def test_each_pile_is_a_line_on_labelled_axes():
    game = recorded_game(52)
    piles = ("foundations", "heel", "columns", "hand", "waste")
    ax, table = plots.progress(game, measures=piles), stats(game)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Move", "Cards")
    for pile in piles:
        assert list(drawn(ax, pile.capitalize()).get_ydata()) == list(table[pile])
    redeals = [segment[0][0] for segment in drawn(ax, "Redeal").get_segments()]
    assert redeals == list(table.index[table["move"] == "redeal"]) != []


def test_the_grace_is_marked_where_it_was_used():
    game = Game(1)
    game.play("3C-4")
    assert list(drawn(plots.progress(game), "Grace").get_xdata()) == []
    game.play("2D-4")
    assert drawn(plots.progress(game), "Grace").get_xydata().tolist() == [[2, 0]]


def test_a_review_shades_each_move_by_its_verdict():
    game = recorded_game(2, "canfield")
    found = review(game)
    ax = plots.progress(game, review=found)
    assert len(set(found.verdicts)) > 1
    for verdict, label in {
        "winnable": "Winnable",
        "unwinnable": "Lost",
        "unknown": "Unknown",
    }.items():
        bands = drawn(ax, label).get_paths()
        for move, actual in enumerate(found.verdicts):
            assert any(band.contains_point((move, 55)) for band in bands) == (actual == verdict)
    game.undo()
    with pytest.raises(ValueError, match="review the game again"):
        plots.progress(game, review=found)


def test_the_chance_is_the_fair_estimate_for_each_view():
    game = recorded_game(52, moves=3)
    heights = drawn(plots.progress(game, chance=True), "Chance").get_ydata()
    expected = [chance(position.view) for position in game.positions]
    assert [height / 52 for height in heights] == pytest.approx(expected)


def keys(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_by_default_the_hand_and_the_waste_are_left_out():
    assert keys(plots.progress(Game(1))) == ["Foundations", "Heel", "Columns", "Redeal", "Grace"]


def test_a_measure_of_any_size_is_in_sight_and_one_that_fails_says_so():
    def debt(view):
        return -100 * len(view.waste)

    def fragile(view):
        return 1 / len(view.waste)

    game = Game(1).fork(["draw", "draw"])
    ax = plots.progress(game, measures=[debt, fragile, lambda view: "many"])
    assert list(drawn(ax, "debt").get_ydata()) == [0, -300, -600] and ax.get_ylim()[0] < -600
    first, *later = drawn(ax, "fragile").get_ydata()
    assert math.isnan(first) and later == [1 / 3, 1 / 6]
    assert "At move 0, fragile raised ZeroDivisionError" in ax.get_title()
    assert "lambda gave 'many', which is not a number" in ax.get_title()


def test_several_games_have_labels_and_the_axis_holds_the_longest():
    long, short = recorded_game(52), Game(7)
    ax = plots.progress({"me": long, "_$you$": short}, measures=["heel"])
    assert keys(ax) == ["me", r"_\$you\$"]
    assert list(drawn(ax, "me").get_ydata()) == list(stats(long)["heel"])
    assert keys(plots.progress([short, short])) == [
        "deal 7",
        "deal 7 (2)",
    ]
    for each in (ax, plots.progress(short, plots.progress(long))):
        assert each.get_xlim()[1] > len(long.moves)
