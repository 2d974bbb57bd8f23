import pytest

from demon_widget.model import start
from demon_widget.players import book, book_with
from demon_widget.players.routes import frees_heel

from .games import follow, play_out, random_position

ADVICE = ("empty_heel", "hold_back", "build", "mind_threes", "keep_grace")


@pytest.mark.parametrize("dropped", [(), *((name,) for name in ADVICE), ADVICE])
def test_the_book_plays_to_the_end_whatever_advice_is_dropped(dropped):
    player = book_with(**dict.fromkeys(dropped, False))
    for seed in range(25):
        assert play_out(player, random_position(seed)).status != "playing"


def disagreements(advice):
    """Views where the advice changes the route, with the routes with it and without it."""
    careless = book_with(**{advice: False})
    views = [each.view for deal in range(1, 21) for each, _ in follow(book, start(deal))]
    pairs = [(view, book.route(view), careless.route(view)) for view in views]
    found = [(view, kept, dropped) for view, kept, dropped in pairs if kept != dropped]
    assert found
    return found


def test_empty_heel_puts_the_heel_first():
    found = disagreements("empty_heel")
    assert not any(frees_heel(view, dropped.move, dropped.columns) for view, _, dropped in found)
    assert any(frees_heel(view, kept.move, kept.columns) for view, kept, _ in found)


def test_hold_back_keeps_a_card_off_its_foundation():
    assert all(route.move.target == "foundation" for *_, route in disagreements("hold_back"))


def test_build_puts_a_waste_card_on_a_column():
    for _, kept, _ in disagreements("build"):
        assert (kept.move.source, kept.move.target) == ("waste", "column")


def test_mind_threes_leaves_an_early_waste_card_for_later():
    for _, kept, dropped in disagreements("mind_threes"):
        assert dropped.move.source == "waste"
        assert kept.move.source != "waste" or kept.turned > dropped.turned


def test_keep_grace_saves_the_grace():
    assert all(route.move.source == "foundation" for *_, route in disagreements("keep_grace"))


def test_a_book_is_named_after_what_it_leaves_out():
    assert book_with() == book
    assert book_with(build=False, keep_grace=False).__name__ == "book without build, keep_grace"


def test_advice_is_switched_by_true_or_false():
    with pytest.raises(ValueError, match="hold_back is True or False, not 'no'"):
        book_with(hold_back="no")
    with pytest.raises(TypeError, match="hold_bak"):
        book_with(hold_bak=False)
