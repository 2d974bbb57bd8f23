import random

import pytest
from PIL import Image

from demon_widget import Game, course, plots, start
from demon_widget.course.search_harness import shortest_line


def test_a_table_shows_the_cards_in_sight_and_no_others():
    position = start(1).play("draw")
    twins = position, position.view.sample(random.Random(1)), Game(position), position.view
    first, *others = ([each.get_label() for each in plots.table(t).patches] for t in twins)
    assert all(other == first for other in others)
    assert {"2♣", "A♦", "6♠", "3♣", "J♥", "Heel 13", "Hand 31"} <= set(first)


@pytest.mark.parametrize(("kind", "mark"), [("png", b"PNG"), ("pdf", b"%PDF"), ("svg", b"<svg")])
def test_a_table_is_saved_for_slides(kind, mark, tmp_path):
    plots.table(start(1)).figure.savefig(tmp_path / f"table.{kind}")
    assert mark in (tmp_path / f"table.{kind}").read_bytes()[:400]


def test_a_film_has_a_frame_for_each_position_and_plays_in_a_notebook(tmp_path):
    film = plots.animate(Game(1).fork(["3C-4", "draw"]))
    film.save(tmp_path / "game.gif", writer="pillow")
    with Image.open(tmp_path / "game.gif") as image:
        assert image.n_frames == 3
    assert film._repr_html_().count("data:image/png") == 3


def test_a_search_has_a_dot_for_each_expansion_and_its_line_is_marked():
    result = course.run_search(shortest_line, course.puzzle("hold-1").position)
    ax = plots.search(result)
    dots = ax.collections[-1].get_offsets().tolist()
    assert len({*map(tuple, dots)}) == result.expansions
    (line,) = ax.lines
    assert line.get_label() == "Winning line"
    assert list(line.get_xdata()) == list(range(len(result.line) + 1))
    assert all(point in dots for point in line.get_xydata().tolist()[:-1])


def test_a_line_that_does_not_win_is_not_called_winning():
    result = course.run_search(lambda start, expand: ["draw", "nonsense"], start(1))
    assert "does not win" in plots.search(result).lines[0].get_label()
