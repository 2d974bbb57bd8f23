"""Signs that a teacher should look at some work. A flag proves nothing, and changes no mark."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable

from ...course.checker import NOT_DONE, PASSED
from ...wording import listed
from .one_student import Marked

# Short right answers are often alike, so one or two that match mean nothing.
MIN_ANSWERS = 3
MIN_LINES = 3
MAX_HOLDERS = 3


def flag_unproved(marked: Marked) -> None:
    if not marked.exercises:
        return
    lesson = marked.lesson.exercises
    lost = [
        each
        for name, each in lesson.items()
        if each.label in marked.said_right and marked.exercises[name].outcome != PASSED
    ]
    if lost:
        numbers = listed([exercise.number for exercise in lost], most=len(lesson))
        marked.flag(f"The saved output calls {numbers} right, but marking does not")
    played = [each for each in lesson.values() if each.played_on]
    missing = [each for each in played if marked.exercises[each.name].outcome == NOT_DONE]
    if missing and (missing == played or any(each in lost for each in missing)):
        numbers = listed([exercise.number for exercise in missing])
        marked.flag(f"No game of {numbers} was found. If any was played, ask for the games folder")


def flag_shared(everyone: list[Marked]) -> None:
    for marked, others in _sharing(everyone, _games).items():
        marked.flag(f"A game is the same as one from {_names(others)}")
    twins = _sharing(everyone, _all_answers)
    for marked, others in twins.items():
        marked.flag(f"Every answer is the same as those of {_names(others)}")
    for marked, counts in _sharing(everyone, _long_answers, MAX_HOLDERS).items():
        alike = [
            o for o, n in counts.items() if n >= MIN_ANSWERS and o not in twins.get(marked, ())
        ]
        if alike:
            marked.flag(f"Several long answers are the same as those of {_names(alike)}")


def _games(marked: Marked) -> set[Hashable]:
    """A puzzle has few winning lines, so only on a whole deal do the same moves mean anything."""
    lines = {(g.start, g.moves + g.undone) for g in marked.games if g.deal is not None}
    return {game.id for game in marked.games} | {line for line in lines if len(line[1]) > 20}


def _all_answers(marked: Marked) -> list[Hashable]:
    return [frozenset(marked.fingerprints)] if len(marked.fingerprints) >= MIN_ANSWERS else []


def _long_answers(marked: Marked) -> list[Hashable]:
    return [each for each in marked.fingerprints if each[2] >= MIN_LINES]


def _sharing(
    everyone: list[Marked], held: Callable[[Marked], Iterable[Hashable]], most: int | None = None
) -> dict[Marked, Counter[Marked]]:
    """For each student, how many things each other student holds too."""
    holders = defaultdict(list)
    for marked in everyone:
        for thing in held(marked):
            holders[thing].append(marked)
    shared: dict[Marked, Counter[Marked]] = defaultdict(Counter)
    for group in holders.values():
        for marked in group if 1 < len(group) <= (most or len(group)) else ():
            shared[marked].update(other for other in group if not _work_together(marked, other))
    return {marked: others for marked, others in shared.items() if others}


def _work_together(one: Marked, other: Marked) -> bool:
    """A group's members have the very same files."""
    return one is other or one.hand_in.files == other.hand_in.files


def _names(others: Iterable[Marked]) -> str:
    return listed([other.hand_in.name for other in others])
