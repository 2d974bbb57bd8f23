import pytest

from demon_widget import Game, plots, review, stats
from demon_widget.players import chance

from ..analysis.samples import recorded_game


def drawn(ax, label):
    (artist,) = (each for each in (*ax.lines, *ax.collections) if each.get_label() == label)
    return artist


def test_each_pile_is_a_line_on_labelled_axes():
    game = recorded_game(52)
    ax, table = plots.progress(game), stats(game)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Move", "Cards")
    for pile in ("foundations", "heel", "columns", "hand", "waste"):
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
