"""The still picture of a position."""

import dataclasses
import json
import random
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from demon_widget.model import PACK, PRESETS, Card, start
from demon_widget.model.formats.svg import CARD_HEIGHT, COLUMN_STEP, SECOND_ROW, picture

ROOT = Path(__file__).parents[3]


def marked(svg, attribute):
    found = (element.get(attribute) for element in ElementTree.fromstring(svg).iter())
    return [value for value in found if value]


def wander(rules, moves):
    rng, position = random.Random(moves), start(moves, rules)
    for _ in range(moves):
        if position.legal_moves():
            position = position.play(rng.choice(position.legal_moves()))
    return position


def test_the_committed_art_is_what_the_script_draws():
    script = runpy.run_path(str(ROOT / "scripts" / "draw_cards.py"))
    assert script["TARGET"].read_text(encoding="utf-8") == script["card_art"]()


def test_the_pack_has_53_different_cards_in_well_formed_svg():
    art = json.loads((ROOT / "demon_widget/model/card_art.json").read_text(encoding="utf-8"))
    assert set(art["cards"]) == {*map(str, PACK), "back"}
    assert len(set(art["cards"].values())) == 53
    for fragment in art["cards"].values():
        while "{{" in fragment:
            fragment = re.sub(r"\{\{(.+?)\}\}", lambda found: art["parts"][found[1]], fragment)
        assert marked(f"<svg>{fragment}</svg>", "id") == []


def test_a_new_deal_shows_its_face_up_cards_and_the_base_rank():
    svg = picture(start(1))
    assert sorted(marked(svg, "data-shows")) == sorted(["2D", "3C", "JH", "5H", "7H", "4H"])
    assert marked(svg, "data-awaits") == ["2C", "2H", "2S"]
    assert "Hand 34" in svg and "Heel 13" in svg and "grace left" in svg
    assert "three of clubs on top" in marked(svg, "aria-label")[0]


def test_the_waste_fans_its_last_three_cards():
    shown = marked(picture(start(1).play("draw").play("draw")), "data-shows")
    assert shown[:3] == ["KC", "KH", "TH"] and len(shown) == 3 + 6


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("moves", [0, 7, 60])
def test_hidden_cards_make_no_difference(rules, moves):
    position = wander(rules, moves)
    svg = position._repr_svg_()
    assert svg == picture(position.view) == picture(position.view.sample(random.Random(1)))
    assert marked(svg, "id") == [] and "url(" not in svg and "<style" not in svg


def test_every_card_of_a_long_column_shows_inside_the_picture():
    column = tuple(
        Card(13 - place % 13, "SHCD"[place % 2 + 2 * (place >= 26)]) for place in range(30)
    )
    position = dataclasses.replace(start(1), columns=(column, *start(1).columns[1:]))
    svg = picture(position)
    assert " ".join(map(str, column)) in " ".join(marked(svg, "data-shows"))
    height = int(marked(svg, "viewBox")[0].split()[-1])
    assert height > SECOND_ROW + 29 * COLUMN_STEP + CARD_HEIGHT


def test_a_won_game_says_so():
    empty = {"heel": (), "hand": (), "waste": (), "columns": ((),) * 4}
    svg = picture(dataclasses.replace(start(1), heights=(13,) * 4, **empty))
    assert marked(svg, "data-shows") == ["AC", "AD", "AH", "AS"]
    assert "Won!" in svg
