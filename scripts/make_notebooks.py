"""Write the student notebooks from the sources in demon_widget/course/lessons."""

from pathlib import Path

from demon_widget.course.notebooks import lesson_sources, notebook_text
from demon_widget.model.files import write_atomically

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"

if __name__ == "__main__":
    for name, source in lesson_sources().items():
        write_atomically(NOTEBOOKS / f"{name}.ipynb", notebook_text(source, "student"))
