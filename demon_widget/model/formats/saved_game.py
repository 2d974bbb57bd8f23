"""The saved game: versioned JSON. This checks its shape; `Game` checks its moves by replay."""

import json
import re
from dataclasses import asdict
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from ...files import MAX_FILE_BYTES, TOO_LARGE, decode
from ...wording import quoted, storable
from ..deals import dealt_cards, read_deal, rules_for, write_deal
from ..errors import SavedGameError
from ..position import Position
from ..rules import SWITCHES, Rules
from .solvitaire_piles import is_solvitaire

FORMAT = "demon-widget game"
VERSION = 3
FIRST_SWITCHES = 9
MAX_MOVES = 100_000
MAX_PLAYER = 200

T = TypeVar("T")


class HelpUsed(NamedTuple):
    hints: int
    solutions: int
    undos: int


class Record(NamedTuple):
    id: str
    started: str
    player: str
    deal: int | str | Position
    rules: Rules
    moves: list[str]
    undone: list[str]
    furthest: list[str]
    used: HelpUsed


def write_record(record: Record) -> str:
    deal = record.deal
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "started": record.started,
        "player": record.player,
        "deal": deal if isinstance(deal, int) else None,
        **(
            {"position": str(deal).splitlines()}
            if isinstance(deal, Position)
            else {"layout": write_deal(dealt_cards(deal), record.rules.heel_size)}
        ),
        "rules": asdict(record.rules),
        "moves": record.moves,
        "undone": record.undone,
        "furthest": record.furthest,
        "used": record.used._asdict(),
    }
    # A line to a field keeps the file readable, however long the game.
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_record(text: str | bytes) -> Record:
    fields = _read_fields(text)
    try:
        rules = _read_rules(_field(fields, "rules", dict))
        used = _field(fields, "used", dict)
        return Record(
            id=_read_id(_field(fields, "id", str)),
            started=_read_time(_field(fields, "started", str)),
            player=checked_player(_field(fields, "player", str)),
            deal=_read_start(fields, rules),
            rules=rules,
            moves=_texts(fields, "moves"),
            undone=_texts(fields, "undone"),
            furthest=_texts(fields, "furthest") if fields["version"] >= 2 else [],
            used=HelpUsed(*(_count(used, name) for name in HelpUsed._fields)),
        )
    except ValueError as error:
        raise SavedGameError(f"This saved game is damaged: {error}") from None


def checked_player(name: object) -> str:
    if not isinstance(name, str) or len(name) > MAX_PLAYER:
        raise ValueError(f"a player's name is text of at most {MAX_PLAYER} characters")
    return storable(name)


def _read_fields(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise SavedGameError(f"A saved game is JSON text, not {quoted(text)}")
    if len(text) > MAX_FILE_BYTES:
        raise SavedGameError(f"This is too large to be a saved game: {TOO_LARGE}")
    try:
        text = decode(text, "This") if isinstance(text, bytes) else text.removeprefix("\ufeff")
    except ValueError as error:
        raise SavedGameError(str(error)) from None
    if not text.strip():
        raise SavedGameError("This is not a saved game: it is empty")
    try:
        fields = json.loads(text)
    except RecursionError:
        raise SavedGameError("This is not a saved game: it is nested too deeply") from None
    except ValueError as error:
        raise SavedGameError(f"This is damaged, or not a saved game: bad JSON ({error})") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        if is_solvitaire(fields):
            raise SavedGameError(
                "This is a Solvitaire deal, not a saved game: give its text in place of a deal"
            )
        raise SavedGameError("This is JSON, but not a saved game of Demon")
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise SavedGameError(f"This saved game is damaged: its version is {quoted(version)}")
    if version > VERSION:
        raise SavedGameError(
            f"This game was saved by a newer demon-widget (format version {quoted(version)}; "
            f"this one reads up to {VERSION}): upgrade to open it"
        )
    return fields


def _field(fields: dict[str, Any], name: str, kind: type[T]) -> T:
    if name not in fields:
        raise ValueError(f"'{name}' is missing")
    value = fields[name]
    if type(value) is not kind:
        raise ValueError(f"'{name}' cannot be {quoted(value)}")
    return value


def _texts(fields: dict[str, Any], name: str) -> list[str]:
    texts = _field(fields, name, list)
    if len(texts) > MAX_MOVES:
        raise ValueError(f"'{name}' is over the limit of {MAX_MOVES:,}")
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(f"'{name}' must hold only text")
    return texts


def _count(fields: dict[str, Any], name: str) -> int:
    count = _field(fields, name, int)
    if not 0 <= count < 2**53:
        raise ValueError(f"'{name}' cannot be {quoted(count)}")
    return count


def _read_id(text: str) -> str:
    # An id becomes part of an autosave's file name.
    if not re.fullmatch("[0-9a-f]{32}", text.lower()):
        raise ValueError("'id' must be 32 hexadecimal digits")
    return text.lower()


def _read_time(text: str) -> str:
    try:
        if datetime.fromisoformat(text).tzinfo:
            return text
    except ValueError:
        pass
    raise ValueError(f"'started' must be a time with its zone, not {quoted(text)}")


def _read_rules(switches: dict[str, Any]) -> Rules:
    """A switch that came after the first nine may be left out, and then has its default."""
    if missing := [name for name in list(SWITCHES)[:FIRST_SWITCHES] if name not in switches]:
        raise ValueError(f"the switch {quoted(missing[0])} is missing")
    if unknown := sorted(set(switches) - set(SWITCHES)):
        raise ValueError(f"the switch {quoted(unknown[0])} is unknown, unless you need to upgrade")
    return Rules(**switches)


def _read_start(fields: dict[str, Any], rules: Rules) -> int | str | Position:
    if "position" in fields:
        position = Position.parse("\n".join(_texts(fields, "position")))
        if position.rules != rules:
            raise ValueError("its position and its switches give different rules")
        return position
    layout = read_deal(_field(fields, "layout", str), rules.heel_size)
    if rules_for(layout, rules) != rules:
        raise ValueError("its layout and its switches give different sizes of heel")
    if fields.get("deal") is None:
        return layout
    number = _field(fields, "deal", int)
    if dealt_cards(number) != dealt_cards(layout):
        raise ValueError(f"its layout is not that of deal {number}")
    return number
