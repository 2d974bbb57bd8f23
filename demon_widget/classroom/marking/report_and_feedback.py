"""The teacher's report and each student's feedback, as pages that fetch nothing."""

import io
import json
import re
import zipfile
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from html import escape, unescape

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
    looks.sort(
        key=lambda m: (not m.hand_in.files, not m.hand_in.doubt, m.mark is not None, m.mark or 0)
    )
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
    readers = defaultdict(list)
    for marked in (each for each in everyone if each.hand_in.files):
        hand_in = marked.hand_in
        folder = hand_in.prefix or f"{file_name(hand_in.name)}/"
        readers[hand_in.attachment or f"{folder}feedback.html"].append(marked)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (marked, *others) in readers.items():
            # A group has one page, which must hold nothing that is one member's alone.
            shared = (
                replace(marked, comments=[], teachers_grade="", given_mark=None)
                if others
                else marked
            )
            archive.writestr(name, _in_the_form_of(name, *_feedback(shared)))
    return data.getvalue()


def _in_the_form_of(name: str, title: str, body: str) -> str:
    """Canvas hands feedback back under the name of the student's own file, and so as its kind."""
    if name.lower().endswith(".ipynb"):
        text = f'<div class="tex2jax_ignore mathjax_ignore"><h1>{_text(title)}</h1>{body}</div>'
        cell = {"cell_type": "markdown", "metadata": {}, "source": text.replace("$", "&#36;")}
        return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    if name.lower().endswith(".html"):
        return html_document(title, body)
    lines = unescape(re.sub("<[^>]*>", "", re.sub(r"<br>|</(p|h\d|pre|li)>", "\n", body)))
    return "".join(f"# {line}\n" for line in (title, *lines.splitlines()))


def _feedback(marked: Marked) -> tuple[str, str]:
    lesson = marked.lesson
    if marked.teachers_grade:
        body = f"<p>Your teacher has given you the grade <b>{_text(marked.teachers_grade)}</b>.</p>"
    elif marked.mark is not None:
        body = f"<p>Your mark is <b>{_score(marked)}</b>.</p>"
        if marked.penalty and not marked.has_extension and marked.given_mark is None:
            body += f"<p>The work was late, which has cost {marked.penalty:g}% of its points.</p>"
    else:
        body = f"<p>Your work could not be marked. {_text(marked.reason)}. Ask your teacher.</p>"
    body += "".join(f"<p>From your teacher: {_text(each)}</p>" for each in marked.comments)
    for name, result in ((name, marked.exercises.get(name)) for name in lesson.exercises):
        body += _exercise_feedback(lesson.exercises[name], result) if result else ""
    if marked.notes:
        body += f"<h2>Notes</h2><ul>{''.join(f'<li>{_text(n)}</li>' for n in marked.notes)}</ul>"
    reader = marked.hand_in.group or marked.hand_in.student.name
    return f"Lesson {lesson.label}: feedback for {reader}", body


def _exercise_feedback(exercise: Exercise, result: ExerciseMark) -> str:
    points = f"{result.points:g} of {counted(exercise.points, 'point')}"
    html = f"<h3>{MARKS[result.outcome]} {_text(str(exercise))}: {result.outcome}, {points}</h3>"
    if result.message:
        html += f"<pre>{'<br>'.join(map(_text, result.message.splitlines()))}</pre>"
    if result.picture:
        # As an image, so that nothing in it can run.
        picture = b64encode(result.picture.encode(errors="replace")).decode()
        html += f'<img alt="The position" src="data:image/svg+xml;base64,{picture}">'
    return html


def _score(marked: Marked) -> str:
    return "" if marked.mark is None else f"{marked.mark:g} of {marked.lesson.points}"


def _text(text: str) -> str:
    return escape(printable(text))
