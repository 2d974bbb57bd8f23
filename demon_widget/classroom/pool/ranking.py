"""The ranking: which games count, in what order, and what the teacher should know of the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...model import Game, Rules, start
from ...names import spellings, tidy_name
from ..intake.class_games import ClassGames, Place, Save, without_repeats


class RankedGame(NamedTuple):
    """A game under a name that no other has. Its `key` stays the same as the game goes on."""

    key: tuple[str, str]
    name: str
    game: Game


class Concern(NamedTuple):
    """`what` names nobody, so that it can be shown with names hidden. `detail` may."""

    place: Place
    what: str
    entry: RankedGame | None = None
    detail: str = ""


class Ranking(NamedTuple):
    entries: list[RankedGame]
    problems: list[Concern]

    @property
    def every_game(self) -> list[RankedGame]:
        return self.entries + [problem.entry for problem in self.problems if problem.entry]


def rank(games: ClassGames, deal: int | str | None, rules: Rules | None) -> Ranking:
    saves, repeats = without_repeats(map(_as_signed, games.saves))
    saves.sort(key=lambda save: save.place.order)
    counted = _on_one_deal(saves, deal, rules)
    entries = {save: _entry(save) for save in saves}
    problems = [
        Concern(place, reason) if place.spot else Concern(place, "It was skipped", detail=reason)
        for place, reason in games.skipped
    ]
    for namesakes in _namesakes(counted):
        what = f"{len(namesakes)} games have this name, and all count: namesakes, or a second try"
        for number, save in enumerate(namesakes, start=1):
            entries[save] = _entry(save, f" ({number})")
            problems.append(Concern(save.place, what, entries[save]))
    for save, kept in repeats:
        what = "This game was handed in more than once, and counts once, at its furthest"
        problems.append(Concern(save.place, what, entries[kept]))
    for save in set(saves) - set(counted):
        what = f"This game is left out, because it is of {deal_name(save.game)}"
        problems.append(Concern(save.place, what, entries[save]))
    problems += (Concern(save.place, what, entries[save]) for save, what in _doubts(counted))
    # Equals go in the order of their random ids: that of their files could give names away.
    ranked = sorted((entries[save] for save in counted), key=lambda e: (merit(e.game), e.key))
    return Ranking(ranked, sorted(problems, key=lambda each: (each.place.order, each.what)))


def merit(game: Game) -> tuple[int, int]:
    """Sorts the highest score first, and of equal scores the shortest game."""
    return -game.score, len(game.moves)


def deal_name(game: Game) -> str:
    deal = "a position" if game.deal is None else "a deal given as text"
    return f"{f'deal {game.deal}' if isinstance(game.deal, int) else deal}, {game.rules.name} rules"


def _entry(save: Save, number: str = "") -> RankedGame:
    return RankedGame((save.game.id, save.student), save.student + number, save.game)


def _as_signed(save: Save) -> Save:
    """Two downloads of one game are one player's, though their files have different names.

    A game that was taken back counts at its furthest.
    """
    student = (not save.known and tidy_name(save.game.player)) or save.student
    return save._replace(student=student, game=save.game.at_furthest())


def _on_one_deal(saves: list[Save], deal: int | str | None, rules: Rules | None) -> list[Save]:
    """The games of the deal that most played, among those that the teacher allows."""
    by_start = defaultdict(list)
    for save in saves:
        first = save.game.start
        if rules in (None, first.rules) and (deal is None or start(deal, first.rules) == first):
            by_start[first].append(save)
    return max(by_start.values(), key=lambda saves: len({s.student for s in saves}), default=[])


def _namesakes(saves: list[Save]) -> list[list[Save]]:
    by_name = defaultdict(list)
    for save in saves:
        # A name that is all emoji has no spelling.
        by_name[min(spellings(save.student), default=save.student)].append(save)
    return [group for group in by_name.values() if group[1:]]


def _doubts(saves: list[Save]) -> Iterator[tuple[Save, str]]:
    holders = Counter(save.game.id for save in saves)
    for save in saves:
        if not save.known and not tidy_name(save.game.player):
            yield save, "This game counts, but its player gave no name"
        if holders[save.game.id] > 1:
            yield save, "This game counts, but it was also handed in under another name"
