"""A view as an array of pixels, for videos of an episode."""

from functools import cache

import numpy as np
from matplotlib.font_manager import findfont
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ..model import Card, View

SIZE, SLOT, CARD_WIDTH, CARD_HEIGHT = (512, 560), 70, 60, 80
TOP_ROW, SECOND_ROW, COLUMN_STEP = 30, 145, 24
FELT, BACK, RED = "#17603f", "#27408b", "#c01822"


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(findfont("DejaVu Sans"), 14)


def frame(view: View) -> NDArray[np.uint8]:
    image = Image.new("RGB", SIZE, FELT)
    pen = ImageDraw.Draw(image)

    def draw(slot: int, y: float, cards: tuple[Card | None, ...], label: str = "") -> None:
        x = 16 + slot * SLOT
        pen.text((x, y - 20), label, "white", _font())
        pen.rounded_rectangle((x, y, x + CARD_WIDTH, y + CARD_HEIGHT), 5, outline="white")
        step = min(COLUMN_STEP, (SIZE[1] - y - CARD_HEIGHT) / max(len(cards), 1))
        for card in cards:
            box = (x, y, x + CARD_WIDTH, y + CARD_HEIGHT)
            pen.rounded_rectangle(box, 5, "white" if card else BACK, "black")
            if card:
                pen.text((x + 5, y + 2), card.symbol, RED if card.red else "black", _font())
            y += step

    draw(0, TOP_ROW, (None,) if view.hand else (), f"Hand {len(view.hand)}")
    draw(1, TOP_ROW, view.waste[-1:], f"Waste {len(view.waste)}")
    draw(0, SECOND_ROW, view.heel[-1:], f"Heel {len(view.heel)}")
    for slot, (pile, column) in enumerate(
        zip(view.foundations.values(), view.columns, strict=True)
    ):
        draw(3 + slot, TOP_ROW, pile[-1:], "" if slot else f"Foundations {view.score} of 52")
        draw(3 + slot, SECOND_ROW, column)
    return np.array(image)
