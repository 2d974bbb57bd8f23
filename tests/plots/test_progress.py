import io
import subprocess
import sys

import pytest
from PIL import Image

from demon_widget import Game, plots, review, stats
from demon_widget.players import chance
from demon_widget.plots.live import LiveProgress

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
    redeals = [segment[0][0] for segment in ax.collections[0].get_segments()]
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
            assert any(band.contains_point((move, 26)) for band in bands) == (actual == verdict)
    game.undo()
    with pytest.raises(ValueError, match="review the game again"):
        plots.progress(game, review=found)


def test_the_chance_is_the_fair_estimate_for_each_view():
    game = recorded_game(52, moves=3)
    heights = drawn(plots.progress(game, chance=True), "Chance").get_ydata()
    expected = [chance(position.view) for position in game.positions]
    assert [height / 52 for height in heights] == pytest.approx(expected)


def test_a_reused_live_plot_draws_what_a_new_one_would():
    game, live = recorded_game(52), LiveProgress()
    pictures = []
    for move in (133, 0, 20, 21, 100, 20):
        game.go_to(move)
        pictures.append(live.png(game))
    assert pictures[-1] == pictures[2] == LiveProgress().png(game)
    assert len(set(pictures)) == 5
    assert {Image.open(io.BytesIO(png)).size for png in pictures} == {(800, 300)}
    assert len(live.figure.axes) == 1


def test_a_live_plot_can_gain_and_lose_its_shading():
    game, live = recorded_game(52, moves=5), LiveProgress()
    plain = live.png(game)
    assert live.png(game, review(game)) != plain == live.png(game)


def test_a_live_plot_needs_neither_pyplot_nor_pandas_nor_the_solver():
    code = (
        "import sys; from demon_widget import Game; "
        "from demon_widget.plots.live import LiveProgress; "
        "LiveProgress().png(Game(1)); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib.pyplot", "pandas", "numba"} & set(loaded)
