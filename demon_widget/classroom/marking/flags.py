"""Signs that a teacher should look at some work. A flag proves nothing, and changes no mark."""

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
    lesson = marked.lesson.exercises if marked.exercises else {}
    called_right = (each for each in lesson.values() if each.label in marked.said_right)
    lost = [each for each in called_right if marked.exercises[each.name].outcome != PASSED]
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
        unnamed = (other for other in counts if other not in twins.get(marked, ()))
        if alike := [other for other in unnamed if counts[other] >= MIN_ANSWERS]:
            marked.flag(f"Several long answers are the same as those of {_names(alike)}")


def _games(marked: Marked) -> set[Hashable]:
    """A puzzle has few winning lines, so only on a whole deal do the same moves mean anything."""
    lines = {(g.start, g.moves + g.undone) for g in marked.games if g.deal is not None}
    return {game.id for game in marked.games} | {line for line in lines if len(line[1]) > 20}


def _all_answers(marked: Marked) -> list[Hashable]:
    return [frozenset(marked.answers)] if len(marked.answers) >= MIN_ANSWERS else []


def _long_answers(marked: Marked) -> list[Hashable]:
    return [each for each in marked.answers if len(each[1].splitlines()) >= MIN_LINES]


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
            # A group's members have the very same files.
            shared[marked].update(o for o in group if o.hand_in.files != marked.hand_in.files)
    return {marked: others for marked, others in shared.items() if others}


def _names(others: Iterable[Marked]) -> str:
    return listed([other.hand_in.name for other in others])
