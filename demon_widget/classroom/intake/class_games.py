"""A class's games, replayed from saved files, notebooks and result codes, and whose each is."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ...files import FilePath
from ...model import Game, SavedGameError
from ...model.formats.result_code import TAG_DIGITS, find_codes
from ...model.game import replay_code
from ...names import tidy_name
from ...wording import quoted
from .contents import Work, read_work
from .hand_ins import HandIn, HandIns, label
from .joining import open_hand_ins
from .result_codes import SentCode, codes_in_file, codes_in_text
from .roster import Roster
from .sheets import OTHER_SPREADSHEETS, WORKBOOK, table_text

Text = tuple[HandIn | None, str, list[SentCode]]
"""Some codes, with the hand-in and the file that held them."""


class Place(NamedTuple):
    """Where something was handed in. A code has a `spot` in its file or text, and a `sender`."""

    file: str
    spot: str = ""
    sender: str = ""

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.file, self.spot)))
        return f"{where} ({self.sender})" if self.sender else where

    @property
    def order(self) -> tuple[str, int, str]:
        """Sorts row 9 before row 10."""
        return self.file, len(self.spot), self.spot

    @property
    def is_notebook(self) -> bool:
        return self.file.lower().endswith(".ipynb")


class Save(NamedTuple):
    """A game as it was handed in. It is `known` if a system or the roster says whose it is."""

    student: str
    place: Place
    game: Game
    known: bool = False


@dataclass
class ClassGames:
    hand_ins: HandIns
    saves: list[Save] = field(default_factory=list)
    skipped: list[tuple[Place, str]] = field(default_factory=list)


def _path_or_text(source: FilePath) -> Path | str:
    """A string is pasted text, unless it is one line that names a file or a folder."""
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"Give pasted text, or a file's or a folder's name, not {quoted(source)}")
    if not isinstance(source, str) or os.path.exists(os.path.expanduser(source)):
        return Path(source).expanduser().absolute()  # A notebook may change its folder later.
    if "\n" in source or not source.strip() or any(find_codes(source)):
        return source
    raise FileNotFoundError(f"There is no folder or file {quoted(source)}, nor a code in that text")


class ClassReader:
    """Reads a source, as often as it changes, and replays each game only once."""

    def __init__(self, source: FilePath, roster: Roster | None = None) -> None:
        self.source, self._roster = _path_or_text(source), roster
        self._known: dict[str | bytes, Game] = {}

    def read(self) -> ClassGames:
        # Only the last reading's games are kept, since autosaves would fill a lasting cache.
        self._last, self._known = self._known, {}
        if isinstance(self.source, str):
            students = self._roster.students if self._roster else []
            games = ClassGames(HandIns([], [HandIn(each, name=each.name) for each in students], {}))
            self._add_codes(games, [(None, "", codes_in_text(self.source))])
            return games
        if self.source.suffix.lower() in (WORKBOOK, *OTHER_SPREADSHEETS):
            table_text(self.source, self.source)  # If it cannot be read, nothing can.
        with open_hand_ins(self.source, self._roster) as found:
            works = {hand_in: read_work(hand_in, self._replay) for hand_in in found.received}
            texts = [text for hand_in, work in works.items() for text in _take_codes(hand_in, work)]
        skipped = dict(found.strays)
        for hand_in, work in works.items():
            skipped |= _not_games(hand_in, work)
        games = ClassGames(found, list(self._saves(works)))
        games.skipped += [(Place(file), reason) for file, reason in skipped.items()]
        self._add_codes(games, texts)
        return games

    def _replay(self, written: str | bytes) -> Game:
        """A saved game's text, or a code's body."""
        if written not in self._known:
            replay: Any = Game.from_json if isinstance(written, str) else replay_code
            self._known[written] = self._last.get(written) or replay(written)
        return self._known[written]

    def _saves(self, works: dict[HandIn, Work]) -> Iterator[Save]:
        """A name saved in a game says nothing of who handed it in, once another has that game."""
        held = ({_identity(each, game) for _, game in work.games} for each, work in works.items())
        holders = Counter(identity for identities in held for identity in identities)
        for hand_in, work in works.items():
            players = {tidy_name(game.player) for _, game in work.games}
            is_one = hand_in.known or work.notebooks or ("" in players and len(players) == 2)
            for file, game in work.games:
                is_copied = holders[_identity(hand_in, game)] > 1 and len(players) == 1
                name = "" if is_one or is_copied else self._enrolled(game.player)
                yield Save(name or hand_in.name, Place(label(file)), game, hand_in.known)

    def _add_codes(self, games: ClassGames, texts: Iterable[Text]) -> None:
        # A code has only the start of its game's id, which is enough among games of one deal.
        ids = {(save.game.id[:TAG_DIGITS], save.game.start): save.game.id for save in games.saves}
        for hand_in, file, codes in texts:
            replayed = []
            for code in codes:
                place = Place(file, code.spot, code.name or code.context)
                try:
                    if code.fault:
                        raise SavedGameError(code.fault)
                    replayed.append((code.name, place, game := self._replay(code.body)))
                    game.id = ids.setdefault((game.id[:TAG_DIGITS], game.start), game.id)
                except SavedGameError as error:
                    games.skipped.append((place, str(error)))
            # A chat's log or a form's table is no one student's, wherever it lies.
            players = {game.player or sender or game.id for sender, _, game in replayed}
            owner = hand_in if len(players) == 1 else None
            for sender, place, game in replayed:
                name = self._enrolled(game.player) or self._enrolled(sender)
                if owner and (owner.known or not name):
                    games.saves.append(Save(owner.name, place, game, owner.known))
                else:
                    games.saves.append(Save(name, place, game))
        games.saves = list(_all_named(games.saves))

    def _enrolled(self, name: str) -> str:
        """A name as the roster has it, if it is there."""
        name = tidy_name(name)
        listed = self._roster.called(name) if self._roster else []
        return listed[0].name if len(listed) == 1 else name


def without_repeats(saves: Iterable[Save]) -> tuple[list[Save], list[tuple[Save, Save]]]:
    """Each student's best save of each game; and every other, with the one that counts."""
    kept: dict[tuple[str, str], Save] = {}
    repeats = []
    for save in sorted(saves, key=lambda save: _merit(save.game), reverse=True):
        best = kept.setdefault((save.game.id, save.student), save)
        # A notebook is expected to repeat the games that lie beside it.
        if best is not save and not (best.place.is_notebook or save.place.is_notebook):
            repeats.append((save, best))
    return list(kept.values()), repeats


def _take_codes(hand_in: HandIn, work: Work) -> Iterator[Text]:
    """Take the files that hold codes from among the work's other files."""
    for file in work.others.copy():
        with work.reading(file):
            if codes := codes_in_file(file):
                work.others.remove(file)
                yield hand_in, label(file), codes


def _not_games(hand_in: HandIn, work: Work) -> dict[str, str]:
    # nbgrader puts a timestamp in every hand-in.
    idle = [file for file in work.others if file.name.name != "timestamp.txt"]
    idle += [] if work.games else [hand_in.files[each.name] for each in work.notebooks]
    reasons = dict.fromkeys(idle, "It holds no game") | work.damaged
    return {label(file): reason for file, reason in reasons.items()}


def _all_named(saves: list[Save]) -> Iterator[Save]:
    """A nameless code takes the name on another save of its game, or else a number."""
    names = {save.game.id: save.student for save in saves if save.student}
    nameless = dict.fromkeys(save.game.id for save in saves if save.game.id not in names)
    names |= {game: f"No name {number}" for number, game in enumerate(nameless, start=1)}
    return (save._replace(student=save.student or names[save.game.id]) for save in saves)


def _identity(hand_in: HandIn, game: Game) -> str:
    """Two loose saves of one game may be one student's, unless they are exactly alike."""
    is_loose = all(len(file.name.parts) == 1 for file in hand_in.files.values())
    return game.to_json() if is_loose else game.id


def _merit(game: Game) -> tuple[int, int]:
    """Of two saves of one game, the one that got further; or else the later."""
    effort = len(game.moves) + game.undos_used + game.hints_used + game.solutions_used
    return game.furthest.score, effort
