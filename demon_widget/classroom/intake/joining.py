"""Joining hand-ins to the roster, only on evidence or on the teacher's word."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...files import FilePath
from ...names import spellings, squashed, words
from ...wording import listed, quoted
from .archives import list_files
from .hand_ins import LESSONS, HandIn, HandIns, Names, sort_files
from .roster import Roster, Student

# What people add to their name in a file's name.
PADDING = re.compile(r"\d{1,2}|(19|20)\d\d|(lesson|demon|homework|hw)\d*|copy|final|of")
MIN_ID_LENGTH = 4

Assigned = Mapping[str, list[Student]]
"""The students to whom the teacher gives each hand-in, by the name that it came under."""


@contextmanager
def open_hand_ins(
    source: FilePath,
    roster: Roster | None = None,
    leave_out: Collection[Path] = (),
    lesson: str = "",
    assigned: Assigned | None = None,
) -> Iterator[HandIns]:
    """Read a system's zip, that zip unpacked, a folder or file for each student, or nbgrader's.

    `lesson` is a name which, like those of our own lessons, may be in a file's but is no student's.
    """
    lessons = (lesson, *LESSONS) if lesson else LESSONS
    unwanted = {path.resolve() for path in (*leave_out, *([roster.path] if roster else []))}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        files = list_files(Path(source).expanduser().resolve(), Path(scratch), unwanted)
        received, strays = sort_files(files, lessons)
        if roster:
            received = _join(received, roster, lessons, assigned or {})
        present = {hand_in.student for hand_in in received}
        absent = [HandIn(s) for s in (roster.students if roster else ()) if s not in present]
        absent += [hand_in for hand_in in received if not hand_in.files]
        received = [hand_in for hand_in in received if hand_in.files]
        _name(received + absent)
        yield HandIns(received, absent, strays)


def _join(received: list[HandIn], roster: Roster, lessons: Names, given: Assigned) -> list[HandIn]:
    owners = {each: _owners(each, roster, lessons) for each in received}
    for called, students in given.items():
        meant = [each for each in received if squashed(called) in _names_of(each)]
        if len(meant) != 1:
            fault = f"{len(meant) or 'No'} hand-ins are called {quoted(called)}"
            raise ValueError(f"{fault}. They are: {listed((e.student.name for e in received), 30)}")
        (it,) = meant
        # The system has said whose it is, and will send its feedback there.
        owners[it] = list(dict.fromkeys([*(owners[it] if it.system else ()), *students]))
        it.doubt, it.group = "", it.group or (called if owners[it][1:] else "")
    claims = Counter(s for each, found in owners.items() if each.system for s in found)
    joined: dict[Student, HandIn] = {}
    # A system's hand-in goes first, so that its names are kept for the feedback.
    for hand_in in sorted(received, key=lambda each: not each.system):
        if hand_in.system and any(claims[student] > 1 for student in owners[hand_in]):
            hand_in.doubt = "Two hand-ins bear this student's name, and either may be a namesake's"
        for student in () if hand_in.doubt else owners[hand_in]:
            joined.setdefault(student, replace(hand_in, student=student, known=True, files={}))
            for name, file in hand_in.files.items():
                joined[student].add(name, file)
    others = [each for each in received if each.doubt]
    return [joined[student] for student in roster.students if student in joined] + others


def _names_of(hand_in: HandIn) -> set[str]:
    name, number = hand_in.student.name, hand_in.student.id
    files = (file.name.name for file in hand_in.files.values() if hand_in.loose)
    return set(map(squashed, (name, number, f"{name} {number}", *files))) - {""}


def _owners(hand_in: HandIn, roster: Roster, lessons: Names) -> list[Student]:
    """One student, or a group's members. If there is none, the hand-in's `doubt` says why."""
    name, number = hand_in.student.name, hand_in.student.id
    if hand_in.system and hand_in.system == roster.system:
        found = [student for student in roster.students if student.id == number]
        if found and _bears_name(name, found[0]):
            return found
        if hand_in.system == "Canvas" and found:  # The id is a member's, and the name the group's.
            hand_in.group = name
            return found
        # In Moodle the id is then the group's, and may by chance be some participant's too.
        if members := roster.members(name) if hand_in.system == "Moodle" else []:
            hand_in.group = name
            return members
        hand_in.doubt = "Its id is on the roster under another name" if found else ""
        found = []
    elif hand_in.system:
        found = roster.called(name)
        found = [student for student in found if squashed(number) in student.aliases] or found
    else:
        found = roster.called(name) or _named_within(name, roster, lessons)
    if found[1:]:
        hand_in.doubt = "It could be either of two students'"
    elif not found:
        hand_in.doubt = hand_in.doubt or "This student is not on the roster"
    return [] if found[1:] else found


def _bears_name(name: str, student: Student) -> bool:
    """Under blind marking, the zip has "Participant" where the roster has "Participant 7"."""
    given = squashed(name)
    is_blind = squashed(student.name) == given + squashed(student.id)
    return is_blind or given == student.id or any(each in given for each in spellings(student.name))


def _named_within(stem: str, roster: Roster, lessons: Names) -> list[Student]:
    """By a whole name or a long number in a file's name. A short number only counts its copies."""
    for lesson in lessons:
        stem = stem.replace(lesson, " ")
    telling = [word for word in words(stem) if not PADDING.fullmatch(word)]
    long = [word for word in telling if len(word) >= MIN_ID_LENGTH and re.search(r"\d", word)]
    by_number = [student for word in long for student in roster.called(word)]
    rest = [word for word in telling if word not in long]
    by_name = roster.called(" ".join(rest)) if re.search(r"\D", "".join(rest)) else []
    by_both = [each for each in by_name if each in by_number]
    return by_both or list(dict.fromkeys(by_name + by_number))


def _name(everyone: Iterable[HandIn]) -> None:
    """Give each a name that no other has, with a number after it if two share one."""
    namesakes = defaultdict(list)
    for hand_in in everyone:
        namesakes[hand_in.student.name].append(hand_in)
    for name, group in namesakes.items():
        for place, hand_in in enumerate(group, start=1):
            hand_in.name = f"{name} ({hand_in.student.number or place})" if group[1:] else name
