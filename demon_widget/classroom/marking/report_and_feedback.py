"""The teacher's report and each student's feedback, as pages that fetch nothing."""

import io
import zipfile
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from html import escape

from ...course.checker import MARKS, NOT_DONE, PASSED
from ...course.exercise import Exercise
from ...wording import counted, listed, printable
from ..intake.hand_ins import file_name
from ..output.results import html_document
from .one_student import ExerciseMark, Marked

MAX_MISTAKES = 5


def needs_a_look(everyone: list[Marked]) -> str:
    """Those who may have lost the most come first, and those who handed in nothing last."""
    looks = [marked for marked in everyone if marked.reason or marked.flags]
    looks.sort(key=lambda m: (not m.hand_in.files, not m.hand_in.doubt, m.mark or 0))
    rows = "".join(
        f"<tr><td>{_text(marked.hand_in.name)}</td><td>{_score(marked) or 'blank'}</td>"
        f"<td>{'<br>'.join(_text(why) for why in [marked.reason, *marked.flags] if why)}</td></tr>"
        for marked in looks
    )
    head = "<thead><tr><th>Student</th><th>Mark</th><th>Why</th></tr></thead>"
    return "<h2>Who needs a look</h2>" + (
        f"<p>A flag proves nothing, and changes no mark.</p><table>{head}{rows}</table>"
        if looks
        else "<p>Nobody does.</p>"
    )


def how_it_went(exercises: Iterable[Exercise], everyone: list[Marked]) -> str:
    marked = [each for each in everyone if each.exercises]
    rows = "".join(_exercise_row(exercise, marked) for exercise in exercises)
    head = "<thead><tr><th>Exercise</th><th>Passed</th><th>What went wrong</th></tr></thead>"
    return f"<h2>How each exercise went</h2><table>{head}{rows}</table>" if marked else ""


def _exercise_row(exercise: Exercise, everyone: list[Marked]) -> str:
    mistakes = defaultdict(list)
    for marked in everyone:
        result = marked.exercises[exercise.name]
        if result.outcome != PASSED:
            said = "Not done." if result.outcome == NOT_DONE else " ".join(result.message.split())
            mistakes[said].append(marked.hand_in.name)
    commonest = sorted(mistakes.items(), key=lambda item: -len(item[1]))
    lines = [
        f"<b>{len(names)}:</b> {_text(said)} <small>{_text(listed(names))}</small>"
        for said, names in commonest[:MAX_MISTAKES]
    ]
    if rest := sum(len(names) for _, names in commonest[MAX_MISTAKES:]):
        lines.append(f"<b>{rest}:</b> Other mistakes, which are in their feedback.")
    passed = len(everyone) - sum(map(len, mistakes.values()))
    meter = f'<meter value="{passed}" max="{len(everyone)}"></meter> {passed} of {len(everyone)}'
    name = _text(f"{exercise.number} {exercise.label}")
    return f"<tr><td>{name}</td><td>{meter}</td><td>{'<br>'.join(lines)}</td></tr>"


def feedback_zip(everyone: list[Marked]) -> bytes:
    """A page for each hand-in, named so that Moodle or Canvas knows whose it is."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for marked in everyone:
            if marked.hand_in.files:
                prefix = marked.hand_in.prefix or f"{file_name(marked.hand_in.name)}/"
                archive.writestr(f"{prefix}feedback.html", _feedback(marked))
    return data.getvalue()


def _feedback(marked: Marked) -> str:
    lesson = marked.lesson
    if marked.exercises:
        body = f"<p>Your mark is <b>{_score(marked)}</b>.</p>" + "".join(
            _exercise_feedback(exercise, marked.exercises[name])
            for name, exercise in lesson.exercises.items()
        )
    else:
        body = f"<p>Your work could not be marked. {_text(marked.reason)}. Ask your teacher.</p>"
    if marked.notes:
        body += f"<h2>Notes</h2><ul>{''.join(f'<li>{_text(n)}</li>' for n in marked.notes)}</ul>"
    return html_document(f"Lesson {lesson.label}: feedback for {marked.hand_in.student.name}", body)


def _exercise_feedback(exercise: Exercise, result: ExerciseMark) -> str:
    points = f"{result.points} of {counted(exercise.points, 'point')}"
    html = f"<h3>{MARKS[result.outcome]} {_text(str(exercise))}: {result.outcome}, {points}</h3>"
    if result.message:
        html += f"<pre>{'<br>'.join(map(_text, result.message.splitlines()))}</pre>"
    if result.picture:
        # As an image, so that nothing in it can run.
        picture = b64encode(result.picture.encode(errors="replace")).decode()
        html += f'<img alt="The position" src="data:image/svg+xml;base64,{picture}">'
    return html


def _score(marked: Marked) -> str:
    return f"{marked.mark} of {marked.lesson.points}" if marked.exercises else ""


def _text(text: str) -> str:
    return escape(printable(text))
