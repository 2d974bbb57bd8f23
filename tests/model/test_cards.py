"""Cards, as people type them."""

import pytest

from demon_widget.model import Card, NotationError


@pytest.mark.parametrize("text", ["TH", "th", "10H", " 10 h ", "10♥", "t♡", "10♥\ufe0f", "１０H"])  # noqa: RUF001
def test_a_card_as_typed(text):
    card = Card.parse(text)
    assert (card.rank, card.suit, card.red) == (10, "H", True)
    assert (str(card), card.symbol, card.name) == ("TH", "10♥", "ten of hearts")


@pytest.mark.parametrize("text", ["", "1H", "11H", "7", "H7", "7X", "7H 8H", 7, None])
def test_what_is_not_a_card(text):
    with pytest.raises(NotationError, match="card"):
        Card.parse(text)
