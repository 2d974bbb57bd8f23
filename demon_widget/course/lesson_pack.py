"""A teacher's checks: run from their text, and packed into the first cell of a notebook."""

import json
import sys
import traceback
import zlib
from base64 import b64decode, encodebytes
from types import ModuleType
from typing import Any

from ..execution.tracebacks import last_line
from .authoring import Exercises
from .lesson import CHECKS, KEPT, Lesson, LessonFiles
from .lesson_text import code_blocks

# Students' notebooks hold a pack, so every version must go on opening.
PACK_VERSION = 1
# Feedback quotes only a user's own lines, and this name marks a check's lines as the package's.
MODULE = f"{__package__}.checks"


def build(source: LessonFiles, withheld: dict[str, int] | None = None) -> Lesson:
    """Run the files of checks. They run as text, as they will on a student's machine."""
    checks, kept = ModuleType(MODULE), ModuleType(MODULE)
    # kept.py imports `checks`, and a dataclass looks its module up by name.
    lent = {"checks": checks, MODULE: checks}
    displaced = {name: sys.modules[name] for name in lent if name in sys.modules}
    sys.modules.update(lent)
    try:
        _run(source.checks, CHECKS, checks)
        exercises = vars(checks).get("exercises")
        if not isinstance(exercises, Exercises):
            raise ValueError(f"{CHECKS} lacks the line `exercises = Exercises()`")
        handed_out = set(exercises._by_name)
        _run(source.kept, KEPT, kept)
        if added := sorted(exercises._by_name.keys() - handed_out):
            raise ValueError(f"{KEPT} may only add parts: move the exercise {added[0]} to {CHECKS}")
        if vars(kept).get("exercises", exercises) is not exercises:
            raise ValueError(f"{KEPT} makes its own exercises: use `from checks import exercises`")
    finally:
        for name in lent:
            del sys.modules[name]
        sys.modules.update(displaced)
    return Lesson(source.name, source.text, exercises, source, withheld)


def place_in_checks(error: BaseException) -> str:
    """The last line of a teacher's checks that led to an error, if one did."""
    frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    frames += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    places = [f"{file}, line {line}" for file, line in frames if file in (CHECKS, KEPT)]
    return places[-1] if places else ""


def pack(lesson: Lesson, *, with_kept: bool) -> str:
    """A lesson's checks and blank answers, as lines of text that are not read by accident."""
    assert lesson.source
    answers = [b for b in code_blocks(lesson.text) if b.tag and b.tag[0] == "answer"]
    blanks = "".join(f"```python{block.info}\n{block.blank}```\n" for block in answers)
    source = lesson.source._replace(text=blanks, kept=lesson.source.kept if with_kept else "")
    shown = build(source).exercises
    withheld = {name: each.points - shown[name].points for name, each in lesson.exercises.items()}
    fields = {"version": PACK_VERSION, "withheld": withheld, **source._asdict()}
    return encodebytes(zlib.compress(json.dumps(fields).encode())).decode()


def unpack(packed: str) -> Lesson:
    try:
        fields: dict[str, Any] = json.loads(zlib.decompress(b64decode(packed)))
        is_newer = fields["version"] > PACK_VERSION
    except (ValueError, TypeError, KeyError, zlib.error):
        raise ValueError(
            "This cell has been changed. Copy it again from the notebook that you were given."
        ) from None
    if is_newer:
        raise ValueError("This lesson needs a newer demon-widget than yours. Upgrade it.")
    return build(LessonFiles(*(fields[name] for name in LessonFiles._fields)), fields["withheld"])


def _run(code: str, file: str, module: ModuleType) -> None:
    try:
        exec(compile(code, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        said = str(error) if isinstance(error, ValueError) else last_line(error)
        raise ValueError(f"{place_in_checks(error) or file}: {said}") from None
