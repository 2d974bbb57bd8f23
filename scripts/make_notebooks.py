"""Write the student notebooks from the sources in demon_widget/course/builtin."""

from pathlib import Path

from demon_widget.classroom.lessons.editions import notebook_text
from demon_widget.course.builtin import COURSE
from demon_widget.files import write_atomically

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"

if __name__ == "__main__":
    for lesson in COURSE.lessons:
        write_atomically(NOTEBOOKS / f"{lesson.name}.ipynb", notebook_text(lesson, "student"))
