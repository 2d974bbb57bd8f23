"""Links to a game and to the notebooks: on Binder and Colab, or on a static site."""

from __future__ import annotations

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from ..widget.link import Link
from ..wording import quoted
from .notebooks import DEMO, shipped_notebooks

BINDER = "https://mybinder.org"
COLAB = "https://colab.research.google.com"

_ADDRESS = re.compile(
    r"""(?:git\+)? (?:(?P<scheme>https?|ssh|git)://)? (?:[^/\s]*@)? (?:www\.)?
    (?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)+) (?P<port>:[0-9]+(?=/))? [:/]
    (?P<path>[\w.~-]+(?:/[\w.~-]+)+?)
    (?:(?:/-)?/(?:tree|blob)/(?P<ref>[^/?#\s]+)[^?#\s]*)? /* (?:[?#]\S*)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_MAX_ADDRESS = 2000


@dataclass(frozen=True)
class Repository:
    host: str
    path: str
    ref: str | None = None

    @classmethod
    def parse(cls, address: str, ref: str | None = None) -> Repository:
        """Read an address as a browser or `git remote` shows it, less any user's name or token."""
        match = _ADDRESS.fullmatch(address.strip()) if len(address) <= _MAX_ADDRESS else None
        if not match:
            raise ValueError(
                "That is not a repository's address, such as https://github.com/OWNER/REPOSITORY"
            )
        host, path = match["host"].lower(), match["path"].removesuffix(".git")
        if host == "github.com":
            path = "/".join(path.split("/")[:2])
        elif match["port"] and (match["scheme"] or "").lower() != "ssh":
            host += match["port"]
        ref = ref or unquote(match["ref"] or "") or None
        if ref and not re.fullmatch(r"[\w.+/-]+", ref):
            raise ValueError(f"{quoted(ref)} is not the name of a branch or a tag")
        return cls(host, path, ref)

    @property
    def url(self) -> str:
        return f"https://{self.host}/{self.path}"

    @property
    def binder_launch(self) -> str:
        source = {
            "github.com": f"gh/{self.path}",
            "gitlab.com": f"gl/{quote(self.path, safe='')}",
        }.get(self.host, f"git/{quote(self.url, safe='')}")
        ref = quote(self.ref or "HEAD", safe="")
        return f"{BINDER}/v2/{source}/{ref}"

    def binder_link(self, notebook: str) -> str:
        return f"{self.binder_launch}?urlpath=lab/tree/notebooks/{quote(notebook)}"

    def colab_link(self, notebook: str) -> str | None:
        """None unless the repository is on GitHub, the only forge that Colab opens."""
        if self.host != "github.com":
            return None
        ref = quote(self.ref or "main", safe="")
        return f"{COLAB}/github/{self.path}/blob/{ref}/notebooks/{quote(notebook)}"


def site_root(address: str) -> str:
    """A site's address with one slash at its end, given that of the site or of one of its pages."""
    address = address.strip()
    parts = urlsplit(address if "://" in address else f"https://{address}")
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"\w[\w.:-]*", parts.netloc):
        raise ValueError("That is not a site's address, such as https://OWNER.github.io/REPOSITORY")
    path = re.sub(r"(/play|/lab)?(/index\.html)?/*$", "", parts.path, count=1)
    return f"{parts.scheme}://{parts.netloc}{quote(unquote(path))}/"


def site_links_page(root: str, game: Link) -> str:
    """Markdown with a site's link to a game, and a link for each of its notebooks."""
    notebooks = (path.name for path in shipped_notebooks())
    lines = [f"- {name}: {root}lab/index.html?path={quote(name)}" for name in notebooks]
    return "\n".join([f"Play: {game.at(f'{root}play/')}", "", *lines])


def links_page(repository: Repository) -> str:
    """Markdown with a badge and a link for each notebook, the demo first."""
    names = sorted((path.name for path in shipped_notebooks()), key=lambda name: name != DEMO)
    lines = ["| Notebook | Binder | Colab |", "|---|---|---|"]
    for name in names:
        binder = f"[![Open in Binder]({BINDER}/badge_logo.svg)]({repository.binder_link(name)})"
        link = repository.colab_link(name)
        colab = f"[![Open in Colab]({COLAB}/assets/colab-badge.svg)]({link})" if link else "–"
        lines.append(f"| {name} | {binder} | {colab} |")
    lines += ["", "Plain links:", ""]
    for name in names:
        found = filter(None, (repository.binder_link(name), repository.colab_link(name)))
        lines += [f"- {name}", *(f"  - {link}" for link in found)]
    if repository.colab_link(DEMO):
        source = f"git+{repository.url}" + (f"@{repository.ref}" if repository.ref else "")
        note = ["On Colab, first run this in a new cell:", "", f"    %pip install {source}"]
    else:
        note = ["Colab opens notebooks only from GitHub."]
    return "\n".join([*lines, "", *note])
