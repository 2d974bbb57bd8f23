"""Each student's feedback, as a page that fetches nothing."""

import io
import json
import re
import zipfile
from base64 import b64encode
from collections import defaultdict
from dataclasses import replace
from html import unescape

from ...course.checker import SYMBOLS
from ...files import file_name
from ...wording import counted
from ..intake.hand_ins import FEEDBACK
from ..output.results import UNTYPESET, html_document, shown
from .one_student import Marked, TeachersWord

OWN_MARKS = "<p>This is your group's work. Your own mark is in the gradebook.</p>"


def feedback_zip(everyone: list[Marked]) -> bytes:
    """A page for each hand-in, named so that Moodle or Canvas knows whose it is."""
    readers = defaultdict(list)
    for marked in (each for each in everyone if each.hand_in.files):
        name = marked.hand_in.feedback or f"{file_name(marked.hand_in.name)}/{FEEDBACK}"
        readers[name].append(marked)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (marked, *others) in readers.items():
            body = _mark(marked) + _details(marked)
            # A group has one page, which must hold nothing that is one member's alone.
            if any(_mark(other) + _details(other) != body for other in others):
                body = OWN_MARKS + _details(replace(marked, teacher=TeachersWord()))
                for member in (m for m in (marked, *others) if m.teacher.comments):
                    member.flag("Your comment is not on their group's page: send it yourself")
            archive.writestr(name, _in_the_form_of(name, marked, body))
    return data.getvalue()


def _in_the_form_of(name: str, marked: Marked, body: str) -> str:
    """Canvas hands feedback back under the name of the student's own file, and so as its kind."""
    reader = marked.hand_in.group or marked.hand_in.student.name
    title = f"Lesson {marked.lesson.label}: feedback for {reader}"
    if name.lower().endswith(".ipynb"):
        text = UNTYPESET.format(f"<h1>{shown(title)}</h1>{body}").replace("$", "&#36;")
        cell = {"cell_type": "markdown", "metadata": {}, "source": text}
        return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    if name.lower().endswith(".html"):
        return html_document(title, body)
    lines = unescape(re.sub("<[^>]*>", "", re.sub(r"<br>|</(p|h\d|pre|li)>", "\n", body)))
    return "".join(f"# {line}\n" for line in (title, *lines.splitlines()))


def _mark(marked: Marked) -> str:
    if marked.teacher.grade:
        return f"<p>Your teacher has given you the grade <b>{shown(marked.teacher.grade)}</b>.</p>"
    if not marked.score:
        return f"<p>Your work could not be marked. {shown(marked.reason)}. Ask your teacher.</p>"
    late = f"<p>The work was late, which has cost {marked.penalty:g}% of its points.</p>"
    return f"<p>Your mark is <b>{marked.score}</b>.</p>{late if marked.penalty else ''}"


def _details(marked: Marked) -> str:
    body = "".join(f"<p>From your teacher: {shown(each)}</p>" for each in marked.teacher.comments)
    for name, exercise in marked.lesson.exercises.items() if marked.exercises else ():
        outcome, message, picture, points = marked.results[name]
        earned = f"{points:g} of {counted(exercise.points, 'point')}"
        body += f"<h3>{SYMBOLS[outcome]} {shown(str(exercise))}: {outcome}, {earned}</h3>"
        if message:
            body += f"<pre>{shown(*message.splitlines())}</pre>"
        if picture:  # As an image, so that nothing in it can run.
            image = b64encode(picture.encode(errors="replace")).decode()
            body += f'<img alt="The position" src="data:image/svg+xml;base64,{image}">'
    if marked.notes:
        body += f"<h2>Notes</h2><ul>{''.join(f'<li>{shown(n)}</li>' for n in marked.notes)}</ul>"
    return body
