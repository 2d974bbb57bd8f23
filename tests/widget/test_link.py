from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demon_widget import Rules
from demon_widget.model.deals import dealt_cards, write_deal
from demon_widget.widget.link import Link

SET = Link(42, Rules.of("forced"), hints=False, undo=False)


@pytest.mark.parametrize(
    "query",
    [
        "?deal=42&rules=forced&hints=no&undo=no",
        "Deal=%2342&RULES=Forced+&hints=OFF&undo=0&",
        "deal=42&amp;rules=forced&amp;hints=no&amp;undo=no).",
        "token=abc&deal=42&rules=forced&hints=no&undo=no&deal=42&utm_source=x&fbclid=y&authuser=1",
    ],
)
def test_a_link_is_read_as_people_type_it_and_as_programs_pass_it_on(query):
    assert Link.read(query) == (SET, [])


@pytest.mark.parametrize(
    "link",
    [
        Link(),
        SET,
        Link("today", name=True),
        Link(date(2027, 1, 31)),
        Link(0, Rules.of("canfield, passes=3, grace=yes")),
        Link(write_deal(dealt_cards(7))),
    ],
)
def test_a_link_reads_what_it_writes(link):
    assert Link.read(link.query) == (link, [])


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("deal=fourty", "is not a deal"),
        ("deal=-1", "from 0 to"),
        ("deal=2027-02-30", "day"),
        ("deal=__import__('os')", "is not a"),
        ("rules=klondike", "choose from british"),
        ("hints=never", "hints=yes or hints=no"),
        ("name=Ann", "name=ask"),
        ("dael=42", "can set deal"),
        ("undo=yes", "another value"),
    ],
)
def test_a_bad_part_is_named_and_the_rest_is_kept(part, cause):
    link, (problem,) = Link.read(f"undo=no&{part}&token=1")
    assert link == Link(undo=False)
    assert part.partition("=")[0] in problem and cause in problem


def test_a_huge_link_is_refused_and_many_faults_are_counted():
    assert "over 2,000" in Link.read("deal=" + "1" * 3000)[1][0]
    assert Link.read("&".join(f"x{n}" for n in range(50)))[1][-1].startswith("So were 45 more")


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["deal", "rules", "hints", "undo", "name"]), st.text())
def test_any_value_gives_a_link(key, value):
    link, _ = Link.read(f"{key}={value}")
    assert Link.read(link.query)[1] == []
