"""A lesson's text: Markdown in which each ```python block is a code cell.

An exercise's two cells are tagged, as in ```python answer=fits and ```python check=fits. The lines
between `### BEGIN SOLUTION` and `### END SOLUTION` are the solution's alone. The student sees
instead the placeholder: a line that ends `= ...` or `return ...`, with or without a comment.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

CODE_BLOCK = re.compile(r"^```python\b([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
TAG = re.compile(r"""\s*(answer|check)\s*=\s*["']?(\w+)["']?""")
HEADING = re.compile(r"^(?=#{2,3} )", re.MULTILINE)
SOLUTION = re.compile(
    r"^[ \t]*### BEGIN SOLUTION\n(.*?)^[ \t]*### END SOLUTION\n", re.MULTILINE | re.DOTALL
)
PLACEHOLDER = re.compile(r"^.*(?:= *|return +)\.\.\.(?: *#.*)? *\n", re.MULTILINE)


class Prose(NamedTuple):
    text: str
    line: int


class CodeBlock(NamedTuple):
    """`info` is all that follows ```python, and `line` is that of this opening fence."""

    text: str
    line: int
    info: str

    @property
    def tag(self) -> tuple[str, str] | None:
        """Its role, "answer" or "check", and its exercise's name."""
        found = TAG.fullmatch(self.info)
        return (found[1], found[2]) if found else None

    @property
    def is_demo(self) -> bool:
        """Whether marking may skip it."""
        return self.info.strip() == "demo"

    @property
    def blank(self) -> str:
        return SOLUTION.sub("", self.text)

    @property
    def solved(self) -> str:
        has_solution = SOLUTION.search(self.text)
        return PLACEHOLDER.sub("", SOLUTION.sub(r"\1", self.text)) if has_solution else self.text


def tidy(text: str) -> str:
    """Fences and markers in their one spelling, with every line left in its place."""
    text = re.sub(r"\r\n?", "\n", text)
    text = re.sub(r"(?m)^(```.*?)[ \t]+$", r"\1", text)
    text = re.sub(r"(?im)^``` *(python3?|py)\b", "```python", text)
    marker = r"(?im)^([ \t]*)#+ *(begin|end) +solution[ \t#]*$"
    return re.sub(marker, lambda found: f"{found[1]}### {found[2].upper()} SOLUTION", text)


def blocks(text: str) -> Iterator[Prose | CodeBlock]:
    done = 0
    for found in CODE_BLOCK.finditer(text):
        yield Prose(text[done : found.start()], line_at(text, done))
        yield CodeBlock(found[2], line_at(text, found.start()), found[1])
        done = found.end()
    yield Prose(text[done:], line_at(text, done))


def code_blocks(text: str) -> list[CodeBlock]:
    return [block for block in blocks(text) if isinstance(block, CodeBlock)]


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
