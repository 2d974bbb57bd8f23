"""The result code: a game as a short text, to paste into a form or a chat.

It is a stored format, laid out in docs/internals/formats.md. Never change what a version means.
"""

import base64
import binascii
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from ...wording import quoted
from ..cards import PACK, Pile
from ..deals import dealt_cards, read_deal, write_deal
from ..errors import SavedGameError
from ..moves import Move
from ..position import Position
from ..rules import Rules
from .saved_game import MAX_MOVES, HelpUsed, checked_player

VERSION = 2
PREFIX = f"DEMON{VERSION}"
MAX_CODE_TEXT = 500_000
TAG_DIGITS = 6

# Crockford's base 32 has one case, no punctuation, and no two characters that look alike.
_CROCKFORD, _RFC_4648 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_TO_CROCKFORD = str.maketrans(_RFC_4648, _CROCKFORD)
_TO_RFC_4648 = str.maketrans(_CROCKFORD, _RFC_4648)
_LOOK_ALIKES = str.maketrans("OIL", "011")

# The letter O is never written in a code's body, so the prefix marks where the next code begins.
_START = re.compile(r"(?:DEMON|\bDEM0N|\bD\W*E\W*M\W*O\W*N)[\W_]*([0-9IL])", re.IGNORECASE)
_PROSE = re.compile(r"[Dd]emon[\W_].*|.*[^0-9]", re.DOTALL)
_CHARACTER = re.compile(r"[^\W_]")
_FRAGMENT = re.compile(r"\b(?:[0-9A-Z]{24,}|[0-9a-z]{24,})\b")

_FLAGS = (
    *("partial_runs", "heel_to_column", "forced_foundations"),
    *("last_two_singly", "grace", "build_on_base"),
)
_LATE_GAPS = ("never", "waste", "any")
_NUMBERED, _WRITTEN, _POSITION = range(3)

_DAMAGED = "This result code is mistyped or cut short: copy it again"
NO_START = f"This looks like a result code, but its start, {PREFIX}, is missing or mistyped"


class Header(NamedTuple):
    """All that a code holds besides its moves. `tag` is the start of the game's id."""

    tag: str
    player: str
    deal: int | str | Position
    rules: Rules
    used: HelpUsed


class FoundCode(NamedTuple):
    """A code in a text: its line, from 1, and either its checked body or what is wrong."""

    line: int
    body: bytes = b""
    fault: str = ""


def write_code(header: Header, positions: Sequence[Position], moves: Sequence[Move]) -> str:
    body = b"".join(
        (
            _write_later_switches(header.rules),
            bytes.fromhex(header.tag),
            _varint(_rule_bits(header.rules)),
            _write_start(header.deal),
            _sized(header.player.encode()),
            *map(_varint, (*header.used, len(moves))),
            _digest(moves),
            _write_moves(positions, moves),
        )
    )
    return PREFIX + _base32(_framed(body, VERSION))


def find_codes(text: str) -> Iterator[FoundCode]:
    """Every code in a text, whole or damaged, whatever else lies between them."""
    text = unicodedata.normalize("NFKC", text)
    starts = list(_START.finditer(text))
    edges = [*(start.start() for start in starts), len(text)]
    line, counted = 1, 0
    for start, begin, end in zip([None, *starts], [0, *edges], edges, strict=False):
        for offset, body, fault in _read_piece(text, start, begin, end):
            line, counted = line + text.count("\n", counted, offset), offset
            yield FoundCode(line, body, fault)


def only_code(text: object) -> bytes:
    """The body of the one code in a text."""
    if not isinstance(text, str):
        raise SavedGameError(f"A result code is text, not {quoted(text)}")
    if len(text) > MAX_CODE_TEXT:
        raise SavedGameError(
            f"That is too long for a result code: the limit is {MAX_CODE_TEXT:,} characters"
        )
    found = list(islice(find_codes(text), 2))
    if not found:
        raise SavedGameError(f"{quoted(text)} is not a result code: one begins with {PREFIX}")
    if found[0].fault:
        raise SavedGameError(found[0].fault)
    if found[1:] and found[1].fault != NO_START:
        raise SavedGameError("There are several result codes here: course.pool reads them together")
    return found[0].body


class CodeReader:
    """Reads a code's body: the header at once, and then the moves as the game is replayed."""

    def __init__(self, body: bytes) -> None:
        self._stream = io.BytesIO(body)
        later_switches = self._take(self._number()).decode()
        tag = self._take(TAG_DIGITS // 2).hex()
        rules = Rules.of(f"{_first_switches(self._number())}, {later_switches}")
        deal = self._start(rules)
        player = checked_player(self._take(self._number()).decode())
        *used, self.move_count = (self._number() for _ in range(4))
        if max(used) >= 2**53:
            raise ValueError("its count of help is impossible")
        if self.move_count > MAX_MOVES:
            raise ValueError(f"it is over the limit of {MAX_MOVES:,} moves")
        self.header = Header(tag, player, deal, rules, HelpUsed(*used))
        self._digest = self._take(2)
        self._bits = io.StringIO("".join(f"{byte:08b}" for byte in self._stream.read()))

    def next_move(self, position: Position) -> Move:
        choices, width = _choices(position)
        bits = self._bits.read(width)
        if len(bits) < width or int(bits, 2) >= len(choices):
            raise ValueError("one of its moves cannot be played")
        return choices[int(bits, 2)]

    def check(self, moves: Sequence[Move]) -> None:
        """Refuse a replay that made other moves than were played."""
        if _digest(moves) != self._digest:
            raise ValueError("its moves do not replay as they were played")

    def _take(self, size: int) -> bytes:
        data = self._stream.read(min(size, MAX_CODE_TEXT))
        if len(data) < size:
            raise ValueError("it ends too soon")
        return data

    def _number(self) -> int:
        return _read_varint(self._stream)

    def _pile(self) -> Pile:
        indices = self._take(self._number())
        if any(index >= len(PACK) for index in indices):
            raise ValueError("it has a card that is not in the pack")
        return tuple(PACK[index] for index in indices)

    def _start(self, rules: Rules) -> int | str | Position:
        kind = self._number()
        if kind == _NUMBERED:
            return read_deal(self._number())
        if kind == _WRITTEN:
            return read_deal(write_deal(self._pile(), rules.heel_size))
        base, *heights, grace_left, turned_over = self._take(7)
        if kind != _POSITION or not 1 <= base <= 13:
            raise ValueError("its deal is unknown")
        passes_left = None if rules.passes is None else self._number()
        heel, hand, waste, *columns = (self._pile() for _ in range(7))
        piles = (tuple(heights), heel, tuple(columns), hand, waste)
        position = Position(rules, base, *piles, bool(grace_left), passes_left, bool(turned_over))
        # The reader of a position's text has every check that the cards make sense.
        return Position.parse(str(position))


def _read_piece(
    text: str, start: re.Match[str] | None, begin: int, end: int
) -> Iterator[tuple[int, bytes, str]]:
    """What lies between one prefix and the next: an offset, a body and a fault for each find."""
    if start:
        try:
            body, after = _read_body(text, start, end)
            yield begin, body, ""
            begin = after
        except SavedGameError as error:
            # "Demon is hard" and "demon-1.json" also begin like a code.
            if not _PROSE.fullmatch(start[0]):
                yield begin, b"", str(error)
                begin = _end_of_fragments(text, start.end(), end)
    while fragment := _FRAGMENT.search(text, begin, end):
        begin = fragment.end()
        if re.search("[0-9]", fragment[0]) and re.search("[G-Zg-z]", fragment[0]):
            yield fragment.start(), b"", NO_START
            begin = _end_of_fragments(text, begin, end)


def _end_of_fragments(text: str, begin: int, end: int) -> int:
    """Where a damaged code seems to stop, so that each of its wrapped lines is not reported."""
    rest = re.compile(r"\w*(?:\W+\w{24,})*").match(text, begin, end)
    return rest.end() if rest else begin


def _read_body(text: str, start: re.Match[str], end: int) -> tuple[bytes, int]:
    """The body of the code at `start`, and where the code stops. Only letters and digits count."""
    version = int(start[1].upper().translate(_LOOK_ALIKES))
    if not 1 <= version <= VERSION:
        raise SavedGameError(
            f"This result code is of version {start[1]}, and this demon-widget reads only "
            f"versions 1 to {VERSION}: it is mistyped, or you need to upgrade"
        )

    def read(size: int) -> tuple[str, bytes, int]:
        count = min(-(-size * 8 // 5), MAX_CODE_TEXT)
        found = list(islice(_CHARACTER.finditer(text, start.end(), end), count))
        letters = "".join(each[0] for each in found).upper().translate(_LOOK_ALIKES)
        if len(letters) != count or not set(letters) <= set(_CROCKFORD):
            raise ValueError
        padded = (letters + "0" * (-count % 8)).translate(_TO_RFC_4648)
        return letters, base64.b32decode(padded)[:size], found[-1].end()

    try:
        size = _read_varint(io.BytesIO(read(3)[1]))
        skip = len(_varint(size))
        letters, data, after = read(skip + size + 4)
    except ValueError:
        raise SavedGameError(_DAMAGED) from None
    body = data[skip:-4]
    # Writing it again checks the length, the checksum and the last character's spare bits.
    if _base32(_framed(body, version)) != letters:
        raise SavedGameError(_DAMAGED)
    # Version 1 is version 2 with no later switches.
    return _sized(b"") + body if version == 1 else body, after


def _choices(position: Position) -> tuple[list[Move], int]:
    """The legal moves in this format's own order, and how many bits choose among them."""
    choices = sorted(position.legal_moves(), key=attrgetter("notation"))
    # Even an only move takes a bit, so that a short code cannot ask for a long replay.
    return choices, max(1, (len(choices) - 1).bit_length())


def _write_moves(positions: Sequence[Position], moves: Sequence[Move]) -> bytes:
    fields = []
    for position, move in zip(positions, moves, strict=False):
        choices, width = _choices(position)
        fields.append(f"{choices.index(move):0{width}b}")
    bits = "".join(fields)
    bits += "0" * (-len(bits) % 8)
    return int(bits or "0", 2).to_bytes(len(bits) // 8, "big")


def _digest(moves: Sequence[Move]) -> bytes:
    return _checksum(" ".join(move.notation for move in moves).encode())[:2]


def _rule_bits(rules: Rules) -> int:
    bits = sum(bool(getattr(rules, name)) << place for place, name in enumerate(_FLAGS))
    bits |= (rules.draw_count == 1) << 6 | _LATE_GAPS.index(rules.late_gaps) << 7
    return bits | (rules.passes or 0) << 9


def _first_switches(bits: int) -> Rules:
    if bits >> 7 & 3 >= len(_LATE_GAPS):
        raise ValueError("its rules are unknown")
    return Rules().replace(
        **{name: bool(bits >> place & 1) for place, name in enumerate(_FLAGS)},
        draw_count=1 if bits >> 6 & 1 else 3,
        late_gaps=_LATE_GAPS[bits >> 7 & 3],
        passes=bits >> 9 or None,
    )


def _write_later_switches(rules: Rules) -> bytes:
    """As text, whatever the bits cannot say. So a new switch needs no new version."""
    return _sized(",".join(rules.changes_from(_first_switches(_rule_bits(rules)))).encode())


def _write_start(deal: int | str | Position) -> bytes:
    if isinstance(deal, int):
        return _varint(_NUMBERED) + _varint(deal)
    if isinstance(deal, str):
        return _varint(_WRITTEN) + _write_pile(dealt_cards(deal))
    facts = bytes([_POSITION, deal.base, *deal.heights, deal.grace_left, deal.turned_over])
    passes = b"" if deal.passes_left is None else _varint(deal.passes_left)
    piles = (deal.heel, deal.hand, deal.waste, *deal.columns)
    return facts + passes + b"".join(map(_write_pile, piles))


def _write_pile(cards: Pile) -> bytes:
    return _sized(bytes(card.index for card in cards))


def _framed(body: bytes, version: int) -> bytes:
    return _sized(body) + _checksum(_sized(body), version - 1)


def _checksum(data: bytes, first_value: int = 0) -> bytes:
    return binascii.crc32(data, first_value).to_bytes(4, "little")


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").translate(_TO_CROCKFORD)


def _sized(data: bytes) -> bytes:
    return _varint(len(data)) + data


def _varint(number: int) -> bytes:
    """Unsigned LEB128: seven bits to a byte, lowest first, with the top bit set until the last."""
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _read_varint(stream: io.BytesIO) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)
        if not byte:
            break
        number |= (byte[0] & 127) << shift
        if byte[0] < 128:
            return number
    raise ValueError("one of its numbers does not end")
