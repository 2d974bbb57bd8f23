"""Hand-ins: a class's files, sorted by whose they are and joined to the roster."""

import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from ...course.builtin import COURSE
from ...files import FilePath
from ...wording import listed, printable
from .archives import EMPTY, OUTSIDE, File, list_files
from .names import squashed, tidy_name, words
from .roster import Roster, Student, System

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(_(?P<file>.*))?", re.DOTALL)
CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon|(?P<name>(?!\d+_)[^_]*)(?P<late>_LATE|_late)?)_(?P<id>\d+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)",
    re.DOTALL,
)
Names = tuple[str, ...]
LESSONS = tuple(lesson.name for lesson in COURSE.lessons)
LITTER = ("thumbs.db", "desktop.ini")
# What people add to their name in a file's name.
PADDING = re.compile(r"\d{1,2}|(lesson|demon|homework|hw)\d*|copy|final|of")
MIN_ID_LENGTH = 4


@dataclass(eq=False)
class HandIn:
    """One student's files, by the names that the student gave them.

    `prefix` is what the system put before those names. A hand-in that is `known` was named by a
    system, nbgrader or the roster; any other has only a file's or a folder's name to go by.
    """

    student: Student
    files: dict[PurePosixPath, File] = field(default_factory=dict)
    system: System = ""
    prefix: str = ""
    late: bool = False
    known: bool = False
    # Whether its files lie in the class's own folder, among other students'.
    loose: bool = False
    name: str = ""
    # Why it is not joined to the roster.
    doubt: str = ""

    def add(self, name: PurePosixPath, file: File) -> None:
        while name in self.files:
            name = "again" / name
        self.files[name] = file

    def beside(self, name: PurePosixPath) -> dict[PurePosixPath, File]:
        """The files that this one might import or open, by their names from its folder."""
        return {
            other.relative_to(name.parent): file
            for other, file in self.files.items()
            if other.is_relative_to(name.parent) and other != name and not file.fault
        }

    def copy_beside(self, name: PurePosixPath, folder: Path) -> None:
        for other, file in self.beside(name).items():
            copy = folder.joinpath(*map(file_name, other.parts))
            # A name that this disk cannot hold shows when the student's code asks for it.
            with suppress(OSError):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.path, copy)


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


@contextmanager
def open_hand_ins(
    source: FilePath,
    roster: Roster | None = None,
    leave_out: Collection[Path] = (),
    lesson: str = "",
) -> Iterator[HandIns]:
    """Read a system's zip, that zip unpacked, a folder or file for each student, or nbgrader's.

    `lesson` is a name which, like those of our own lessons, may be in a file's but is no student's.
    """
    lessons = (lesson, *LESSONS) if lesson else LESSONS
    unwanted = {path.resolve() for path in (*leave_out, *([roster.path] if roster else []))}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        files = list_files(Path(source).expanduser().resolve(), Path(scratch), unwanted)
        received, strays = _sort(files, lessons)
        if roster:
            received = _join(received, roster, lessons)
        present = {hand_in.student for hand_in in received}
        absent = [HandIn(s) for s in (roster.students if roster else ()) if s not in present]
        absent += [hand_in for hand_in in received if not hand_in.files]
        received = [hand_in for hand_in in received if hand_in.files]
        _name(received + absent)
        yield HandIns(received, absent, strays)


def label(file: File) -> str:
    return printable(str(file.name))


def file_name(text: str) -> str:
    """Text as one part of a path, on any system."""
    return re.sub(r'[\\/:*?"<>|]|^\.+$', "_", printable(text))


def _sort(files: list[File], lessons: Names) -> tuple[list[HandIn], dict[str, str]]:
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
        hand_in.prefix = hand_in.prefix or new.prefix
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
            prefix = f"{file_name(part[: match.end('id')])}_assignsubmission_file{ending}"
        elif PurePosixPath(*name.parts[:depth]) in canvas and (match := CANVAS.fullmatch(part)):
            system, late = "Canvas", bool(match["late"] or match["late_anon"])
            prefix = file_name(part[: match.start("file")]) if match["file"] else ""
        else:
            continue
        student = Student(tidy_name(match["name"] or "") or match["id"], match["id"])
        own = PurePosixPath(match["file"] or "", *name.parts[depth + 1 :])
        hand_in = HandIn(student, system=system, prefix=prefix, late=late, known=True)
        return hand_in, own if own.parts else PurePosixPath(part)
    return None


def _by_folder(name: PurePosixPath, lessons: Names) -> tuple[HandIn, PurePosixPath]:
    first, *rest = name.parts
    is_file = not rest or first.lower().endswith(".zip")
    stem = PurePosixPath(re.sub(r"(?i)(\.py|\.ipynb)\.txt$", r"\1", first)).stem
    student = Student(tidy_name(stem if is_file else first))
    is_nbgraders = bool(rest[1:]) and rest[0] in lessons
    return HandIn(student, known=is_nbgraders, loose=not rest), PurePosixPath(*rest or [first])


def _join(received: list[HandIn], roster: Roster, lessons: Names) -> list[HandIn]:
    by_id = {student.id: student for student in roster.students}
    matches = {hand_in: _matches(hand_in, roster, by_id, lessons) for hand_in in received}
    claims = Counter(found[0] for each, found in matches.items() if each.system and len(found) == 1)
    joined: dict[Student, HandIn] = {}
    others = []
    # A system's hand-in goes first, so that its names are kept for the feedback.
    for hand_in, found in sorted(matches.items(), key=lambda item: not item[0].system):
        if len(found) == 1 and claims[found[0]] < 2:
            kept = joined.setdefault(found[0], hand_in)
            kept.student, kept.known = found[0], True
            for name, file in hand_in.files.items() if kept is not hand_in else ():
                kept.add(name, file)
        else:
            hand_in.doubt = (
                "Two students have this name, and the roster does not say which this is"
                if found
                else "This student is not on the roster"
            )
            others.append(hand_in)
    return [joined[student] for student in roster.students if student in joined] + others


def _matches(
    hand_in: HandIn, roster: Roster, by_id: dict[str, Student], lessons: Names
) -> list[Student]:
    name, number = hand_in.student.name, hand_in.student.id
    if hand_in.system and hand_in.system == roster.system:
        return [by_id[number]] if number in by_id else []
    if hand_in.system:
        found = roster.called(name)
        return [student for student in found if squashed(number) in student.aliases] or found
    for lesson in lessons:
        name = name.replace(lesson, " ")
    numbers = [w for w in words(name) if len(w) >= MIN_ID_LENGTH and re.search(r"\d", w)]
    bare = " ".join(word for word in words(name) if not PADDING.fullmatch(word))
    return next(filter(None, map(roster.called, [hand_in.student.name, name, *numbers, bare])), [])


def _name(everyone: Iterable[HandIn]) -> None:
    """Give each a name that no other has, with a number after it if two share one."""
    namesakes = defaultdict(list)
    for hand_in in everyone:
        namesakes[hand_in.student.name].append(hand_in)
    for name, group in namesakes.items():
        for place, hand_in in enumerate(group, start=1):
            hand_in.name = f"{name} ({hand_in.student.number or place})" if group[1:] else name
