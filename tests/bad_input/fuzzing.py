"""Hypothesis strategies that damage a good sample, so that they get deep into a reader."""

import copy
import os

from hypothesis import settings
from hypothesis import strategies as st

# FUZZ_EXAMPLES=20000 scripts/test tests/bad_input makes a long run.
fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)))

AWKWARD = [
    *"|:,=-^#_+?\"'[]{}\\\n\r\t\0 ",
    *("10", "0", "1", "-1", "9" * 30, "9" * 5000, "1e999", "NaN", "null", "true", "none", "yes"),
    *("²", "٣", "１", "ß", "ſ", "İ", "\ud800", "\u2028", "\x85", "\x1c", "\x1b[2J", "♥", "🂡"),  # noqa: RUF001
    *("7H", "AS", "F", "draw", "redeal", "base:", "heel:", "casino", "passes=", "grace="),
]
pieces = st.sampled_from(AWKWARD) | st.text(max_size=3)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2**65) | st.floats() | pieces,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(pieces, inner, max_size=2),
    max_leaves=4,
)


@st.composite
def damaged_text(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 4) | st.integers(0, len(text)))
        elsewhere = draw(st.integers(0, len(text)))
        moved = st.just(text[elsewhere : elsewhere + 3])
        text = text[:start] + draw(st.just("") | pieces | moved) + text[end:]
    return text


@st.composite
def damaged_json(draw, value):
    """`value` with one part of it, at any depth, dropped, replaced or damaged."""
    if isinstance(value, str) and draw(st.booleans()):
        return draw(damaged_text(value))
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 9)) == 9:
        return draw(json_values)
    value = copy.copy(value)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 5)) == 5:
        del value[key]
    else:
        value[key] = draw(damaged_json(value[key]))
    return value
