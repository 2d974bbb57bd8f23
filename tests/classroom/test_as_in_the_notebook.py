"""What passes in a real kernel passes in marking, whatever the student's habits."""

import re
from itertools import cycle

import nbformat
import pytest
from nbclient import NotebookClient

from demon_widget import course
from demon_widget.course.lesson_text import code_blocks

from ..course.answers import RIGHT, WRONG
from ..course.lessons import LESSONS, edited, marked_cell, notebook, solution
from .classroom import write

pytestmark = pytest.mark.slow

# Each gives the cells that are run for one answer, from its right and wrong code.
HABITS = [
    lambda name, right, wrong: [f"%%time\n{right}"],
    lambda name, right, wrong: [wrong, f"course.check({name!r}, {name})", right],
    lambda name, right, wrong: [f"%%writefile {name}.py\n{right}", f"%run -i {name}.py"],
    lambda name, right, wrong: ["!echo hello\n%matplotlib inline", f"%%capture\n{right}"],
]
USED = re.compile("^(def |usual =|budget =)", re.MULTILINE)
# Quicker than training.
WEIGHTS = "my_weights = [0, 0, 0, 0, 1, 0]"


def as_a_student_left_it(lesson):
    """Most demonstrations are deleted, and the last answer is spoilt after it has been checked."""
    book, habits = notebook(lesson.name, "student"), cycle(HABITS[lesson.number % 4 :] + HABITS)
    demos = {
        b.text.strip() for b in code_blocks(lesson.text) if b.is_demo and not USED.search(b.text)
    }
    book.cells = [cell for cell in book.cells if cell.source.strip() not in demos]
    names = [name for name in lesson.exercises if name in WRONG]
    for name in names:
        right = edited(name, RIGHT[name][0]) if name in RIGHT else solution(name)
        wrong = edited(name, WRONG[name][0])
        sources = next(habits)(name, WEIGHTS if name == "my_weights" else right, wrong)
        place = book.cells.index(marked_cell(book.cells, f"{name}-answer"))
        book.cells[place : place + 1] = map(nbformat.v4.new_code_cell, sources)
    book.cells.append(nbformat.v4.new_code_cell(wrong))
    return book, names


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_no_pass_is_lost(tmp_path, lesson):
    book, names = as_a_student_left_it(lesson)
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(book, timeout=600, allow_errors=True, resources=resources).execute()
    said = "".join(o.get("text", "") for cell in book.cells for o in cell.get("outputs", []))
    assert [name for name in names if f"✓ {lesson.exercises[name]} is right" in said] == names

    mistaken = notebook(lesson.name, "student")
    marked_cell(mistaken.cells, f"{names[0]}-answer").source = edited(names[0], WRONG[names[0]][0])
    books = {"ann.ipynb": book, "bob.ipynb": mistaken}
    write(tmp_path / "class", {name: nbformat.writes(b).encode() for name, b in books.items()})
    marks = course.mark(tmp_path / "class", lesson.number, output=tmp_path / "out", progress=False)
    ann, bob = marks.table.to_dict("records")
    assert [ann[name] for name in names] == [lesson.exercises[name].points for name in names]
    assert bob["mark"] == 0


SET_UP_THAT_POPS = """\
# Dealing

```python
import demon_widget as demon
from demon_widget import course

hand = list(demon.start(1).hand)
```

```python demo
hand.pop()
```

### Exercise 1: how many cards are left in `hand`?

```python answer=left
left = ...
### BEGIN SOLUTION
left = 33
### END SOLUTION
```

```python check=left
course.check("left", left)
```
"""
CHECKS = b"""\
from demon_widget.course.authoring import Exercises, read_number, require
exercises = Exercises()
@exercises.add("1")
def left(answer):
    require(read_number(answer) == 33, "Count again.")
"""


@pytest.mark.parametrize("tag", ["python", "python demo"])
def test_a_set_up_cell_has_its_effect_even_if_it_is_called_a_demonstration(tmp_path, tag):
    text = SET_UP_THAT_POPS.replace("python demo", tag)
    lesson = write(tmp_path / "dealing", {"lesson.md": text.encode(), "checks.py": CHECKS})
    code = [block.blank.replace("...", "len(hand)") for block in code_blocks(text)]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code)))
    write(tmp_path / "class", {"ann.ipynb": nbformat.writes(book).encode()})
    marks = course.mark(tmp_path / "class", lesson, output=tmp_path / "out", progress=False)
    assert list(marks.table["mark"]) == [1]
