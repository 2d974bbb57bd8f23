"""A journal of a run's finished jobs, from which the same run can go on after it is killed.

Each line is a checksum and some JSON: first the run's settings, then a job's number and its result.
"""

import glob
import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..files import write_atomically

Settings = dict[str, str]

_ID_DIGITS = 12
_offered: list["Journal"] = []


class Journal:
    """The journal beside `output`. Other settings give another file, so runs never mix.

    `earlier` holds the results that were there already, by job number, and `damaged` counts the
    lines that could not be read.
    """

    _file: BinaryIO

    def __init__(self, output: Path, settings: Settings) -> None:
        self._settings = settings
        self._stem = output.name[:50]  # The whole name must fit in 255 bytes.
        run_id = hashlib.sha256(json.dumps([output.name, settings]).encode()).hexdigest()
        self.path = output.with_name(f"{self._stem}.{run_id[:_ID_DIGITS]}.unfinished")
        entries = list(_entries(self.path))[1:] if self.path.exists() else []
        self.earlier: dict[int, Any] = dict(filter(None, entries))
        self.damaged = entries.count(None)
        self.is_empty = not self.earlier

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The first run within this uses the journal. One that a strategy starts does not."""
        # Written afresh, so that nothing is added to the end of a line that was cut short.
        write_atomically(self.path, b"".join(map(_line, (self._settings, *self.earlier.items()))))
        _offered.append(self)
        try:
            with self.path.open("ab") as self._file:
                yield
        finally:
            _offered.clear()
            if self.is_empty:
                self.discard()

    def record(self, number: int, result: object) -> None:
        self.is_empty = False
        self._file.write(_line((number, result)))
        self._file.flush()

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)

    def others(self) -> Iterator[tuple[Path, list[str]]]:
        """The journals of other runs with this output, and the settings in which each differs."""
        pattern = f"{glob.escape(self._stem)}.{'[0-9a-f]' * _ID_DIGITS}.unfinished"
        for path in sorted({*self.path.parent.glob(pattern)} - {self.path}):
            try:
                theirs = next(_entries(path), None)
            except OSError:  # Another user's, perhaps.
                theirs = None
            settings = theirs.items() if isinstance(theirs, dict) else ()
            yield path, [f"{k}: {v}" for k, v in settings if self._settings.get(k) != v]


def take_journal() -> Journal | None:
    return _offered.pop() if _offered else None


def _line(entry: object) -> bytes:
    data = json.dumps(entry).encode()
    return b"%08x %s\n" % (zlib.crc32(data), data)


def _entries(path: Path) -> Iterator[Any]:
    """What each line holds, or None if it is damaged."""
    with path.open("rb") as file:
        for line in file:
            checksum, _, data = line.rstrip().partition(b" ")
            yield json.loads(data) if checksum == b"%08x" % zlib.crc32(data) else None
