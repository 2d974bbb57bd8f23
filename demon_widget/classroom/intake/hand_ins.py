"""Hand-ins: a class's files, sorted by the name that each came under."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ...course.builtin import COURSE
from ...files import file_name
from ...names import tidy_name
from ...wording import listed, printable
from .archives import EMPTY, OUTSIDE, File
from .roster import Student, System

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(_(?P<file>.*))?", re.DOTALL)
CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon|(?P<name>(?!\d+_)[^_]*)(?P<late>_LATE|_late)?)"
    r"_(?P<id>\d+|(?<=anon_)[A-Za-z0-9]{5})_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)",
    re.DOTALL,
)
Names = tuple[str, ...]
LESSONS = tuple(lesson.name for lesson in COURSE.lessons)
FEEDBACK = "feedback.html"
LITTER = ("thumbs.db", "desktop.ini")


@dataclass(eq=False)
class HandIn:
    """One student's files, by the names that the student gave them.

    One that is `known` was named by a system, nbgrader or the roster; any other has only a file's
    or a folder's name to go by.
    """

    student: Student
    files: dict[PurePosixPath, File] = field(default_factory=dict)
    system: System = ""
    late: bool = False
    known: bool = False
    # Whether its files lie in the class's own folder, among other students'.
    loose: bool = False
    name: str = ""
    # Why it is not joined to the roster.
    doubt: str = ""
    # The name that a group's hand-in came under. Each member has a copy.
    group: str = ""
    # The name by which its system knows whose a file of feedback is.
    feedback: str = ""

    def add(self, name: PurePosixPath, file: File) -> None:
        while name in self.files:
            name = "again" / name
        self.files[name] = file

    def beside(self, name: PurePosixPath) -> dict[PurePosixPath, Path]:
        """The files that this one might import or open, by their names from its folder."""
        return {
            other.relative_to(name.parent): file.path
            for other, file in self.files.items()
            if other.is_relative_to(name.parent) and other != name and not file.fault
        }


@dataclass
class HandIns:
    """What was handed in, who handed in nothing, and the files that are nobody's."""

    received: list[HandIn]
    absent: list[HandIn]
    strays: dict[str, str]

    def remarks(self) -> list[str]:
        """Where the hand-ins and the roster disagree."""
        absent = [f"Nothing was handed in by {listed([each.name for each in self.absent], 30)}."]
        doubts = [f"{each.name}: {each.doubt}." for each in self.received if each.doubt]
        return absent + doubts if self.absent else doubts


def label(file: File) -> str:
    return printable(str(file.name))


def sort_files(files: list[File], lessons: Names) -> tuple[list[HandIn], dict[str, str]]:
    strays = {label(file): file.fault for file in files if file.fault == OUTSIDE}
    strays |= {label(f): "Windows made this file" for f in files if f.name.name.lower() in LITTER}
    files = [file for file in files if label(file) not in strays]
    top = _class_folder([file.name for file in files], PurePosixPath(), lessons)
    canvas = _canvas_folders([file.name for file in files], top)
    found: dict[tuple[str, str], HandIn] = {}
    for file in files:
        if not file.name.is_relative_to(top):
            outside = PurePosixPath(*file.name.parts[: len(top.parts)])
            strays[printable(str(outside))] = f"It is outside {top.name}"
            continue
        new, name = _by_system(file.name, canvas) or _by_folder(file.name.relative_to(top), lessons)
        hand_in = found.setdefault((new.system, new.student.id or new.student.name), new)
        hand_in.known |= new.known or top.name == "submitted"
        hand_in.late |= new.late
        if not hand_in.feedback.endswith(".ipynb"):
            hand_in.feedback = new.feedback or hand_in.feedback
        if file.fault != EMPTY:
            hand_in.add(name, file)
    return list(found.values()), strays


def _class_folder(names: list[PurePosixPath], top: PurePosixPath, lessons: Names) -> PurePosixPath:
    """The folder that holds an entry for each student. Unpacking often adds one above it."""
    inside = [name.relative_to(top).parts for name in names if name.is_relative_to(top)]
    folders = {parts[0] for parts in inside if parts[1:]}
    if "submitted" in folders:
        return top / "submitted"
    if len(folders) != 1 or not all(parts[1:] for parts in inside):
        return top
    (only,) = folders
    if MOODLE.fullmatch(only) or CANVAS.fullmatch(only):
        return top
    if (deeper := _class_folder(names, top / only, lessons)) != top / only:
        return deeper
    works = {parts[1] for parts in inside if parts[2:] or parts[1].lower().endswith(".ipynb")}
    is_one_students = any(work.startswith((*lessons, "games")) for work in works)
    return top / only if len(works) > 1 and not is_one_students else top


def _canvas_folders(names: list[PurePosixPath], top: PurePosixPath) -> set[PurePosixPath]:
    """A camera's file names look like Canvas's, so one such name alone proves nothing."""
    entries = defaultdict(set)
    for name in names:
        for depth, part in enumerate(name.parts):
            entries[name.parts[:depth]].add(part)
    folders = set()
    for parts, held in entries.items():
        matches = [match for part in held if (match := CANVAS.fullmatch(part))]
        people = {(match["name"], match["id"]) for match in matches}
        has_own_ids = len({number for _, number in people}) == len(people)
        has_many = len({name or number for name, number in people}) > 1
        # With only one student to go by, each file must have an id of its own.
        is_one = parts == top.parts and len({m["attachment"] for m in matches}) == len(matches)
        if 2 * len(matches) >= len(held) and has_own_ids and (has_many or is_one):
            folders.add(PurePosixPath(*parts))
    return folders


def _by_system(
    name: PurePosixPath, canvas: set[PurePosixPath]
) -> tuple[HandIn, PurePosixPath] | None:
    for depth, part in enumerate(name.parts):
        system: System
        if match := MOODLE.fullmatch(part):
            system, late = "Moodle", False
            # Feedback goes back in the form that the hand-ins came in: flat, or in folders.
            ending = "_" if match["file"] else "_/" if part.endswith("_") else "/"
            back = f"{file_name(part[: match.end('id')])}_assignsubmission_file{ending}{FEEDBACK}"
        elif PurePosixPath(*name.parts[:depth]) in canvas and (match := CANVAS.fullmatch(part)):
            system, late = "Canvas", bool(match["late"] or match["late_anon"])
            # It takes feedback only under the name of a file that was handed in.
            back = file_name(part) if match["file"] else ""
        else:
            continue
        student = Student(tidy_name(match["name"] or "") or match["id"], match["id"])
        own = PurePosixPath(match["file"] or "", *name.parts[depth + 1 :])
        hand_in = HandIn(student, system=system, feedback=back, late=late, known=True)
        return hand_in, own if own.parts else PurePosixPath(part)
    return None


def _by_folder(name: PurePosixPath, lessons: Names) -> tuple[HandIn, PurePosixPath]:
    first, *rest = name.parts
    is_file = not rest or first.lower().endswith(".zip")
    stem = PurePosixPath(re.sub(r"(?i)(\.py|\.ipynb)\.txt$", r"\1", first)).stem
    student = Student(tidy_name(stem if is_file else first))
    is_nbgraders = bool(rest[1:]) and rest[0] in lessons
    return HandIn(student, known=is_nbgraders, loose=not rest), PurePosixPath(*rest or [first])
