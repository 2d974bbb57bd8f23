import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from demon_widget.hosting.notebooks import shipped_notebooks

NOTEBOOKS = [path.name for path in shipped_notebooks()]
BINDER = "https://mybinder.org/v2/{}?urlpath=lab/tree/notebooks/demo.ipynb"


def test_lab_copies_the_notebooks_home_and_never_overwrites(demon):
    assert f"({len(NOTEBOOKS)} new, 0 left" in demon("lab", "--copy-only").out
    folder = Path("demon-notebooks")
    assert sorted(path.name for path in folder.iterdir()) == NOTEBOOKS
    (folder / "01-play.ipynb").write_text("my work")
    (folder / "demo.ipynb").unlink()
    assert "(1 new," in demon("lab", "--copy-only").out
    assert (folder / "01-play.ipynb").read_text() == "my work"
    assert (folder / "demo.ipynb").read_bytes() == shipped_notebooks()[-1].read_bytes()


def test_links_has_both_badges_and_both_links_for_every_notebook(demon):
    page = demon("links", "https://github.com/owner/name").out
    for name in NOTEBOOKS:
        binder = f"https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=lab/tree/notebooks/{name}"
        colab = f"https://colab.research.google.com/github/owner/name/blob/main/notebooks/{name}"
        assert f"badge_logo.svg)]({binder})" in page and f"  - {binder}\n" in page
        assert f"colab-badge.svg)]({colab})" in page and f"  - {colab}\n" in page
    assert re.findall(r"\w+\.ipynb", page)[:2] == ["play.ipynb", "demo.ipynb"]
    assert "%pip install git+https://github.com/owner/name\n" in page


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/owner/name.git",
        "http://www.GitHub.com/owner/name/",
        " github.com/owner/name?tab=readme#top ",
        "git@github.com:owner/name.git",
        "ssh://git@github.com:22/owner/name",
        "https://someone:token@github.com/owner/name.git",
        "https://github.com/owner/name/issues/3",
    ],
)
def test_an_address_is_read_however_it_was_copied(demon, address):
    assert demon("links", address) == demon("links", "https://github.com/owner/name")


@pytest.mark.parametrize(
    ("arguments", "source"),
    [
        (["github.com/owner/name/tree/v1.0"], "gh/owner/name/v1.0"),
        (["github.com/owner/name", "--ref", "class/2027"], "gh/owner/name/class%2F2027"),
        (["https://gitlab.com/group/team/name/-/tree/dev"], "gl/group%2Fteam%2Fname/dev"),
        (["https://example.org/owner/name"], "git/https%3A%2F%2Fexample.org%2Fowner%2Fname/HEAD"),
    ],
)
def test_branches_and_other_forges(demon, arguments, source):
    page = demon("links", *arguments).out
    assert BINDER.format(source) in page
    assert ("colab.research" in page) == source.startswith("gh/")


GAME = ("--deal", "#42", "--rules", "Forced", "--no-hints", "--no-undo", "--ask-name")
QUERY = "deal=42&rules=forced&hints=no&undo=no&name=ask"


def test_the_first_link_is_to_the_game_that_was_asked_for(demon):
    link = demon("links", "github.com/owner/name", *GAME).out.split()[1]
    assert link.startswith("https://mybinder.org/v2/gh/owner/name/HEAD?")
    assert parse_qs(urlsplit(link).query) == {
        "urlpath": [f"voila/render/notebooks/play.ipynb?{QUERY}"]
    }


@pytest.mark.parametrize(
    "address",
    [
        ["owner.github.io/name"],
        ["https://owner.github.io/name/play/?deal=7"],
        ["https://owner.github.io/name/lab/index.html?path=demo.ipynb", "--site"],
    ],
)
def test_a_sites_links_from_any_of_its_addresses(demon, address):
    page = demon("links", *address, *GAME).out
    assert page.startswith(f"Play: https://owner.github.io/name/play/?{QUERY}\n")
    assert "https://owner.github.io/name/lab/index.html?path=01-play.ipynb" in page


def test_a_site_may_be_anywhere_and_a_bad_deal_is_refused(demon):
    page = demon("links", "http://10.0.0.5:8000", "--site", "--deal", "Today").out
    assert page.startswith("Play: http://10.0.0.5:8000/play/?deal=today\n")
    assert "is not a deal" in demon("links", "owner.github.io/name", "--deal", "soon").err
