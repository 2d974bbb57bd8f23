"""The course that comes with the package: each lesson's text, and a module of its checks.

The checks use only what a teacher's may: the public names, and `course.authoring`.
"""

from importlib import import_module
from pathlib import Path

from ..lesson import Course, Lesson

COURSE = Course(
    Lesson(
        path.stem,
        path.read_text(encoding="utf-8"),
        import_module(f".lesson{int(path.name[:2])}", __name__).exercises,
    )
    for path in sorted(Path(__file__).parent.glob("[0-9][0-9]-*.md"))
)
