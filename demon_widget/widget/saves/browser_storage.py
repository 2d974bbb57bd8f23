"""Autosave for the play page: a scratch folder, mirrored file by file in the browser's storage.

Each visit has a new kernel, and visitors may share a server, so only the browser can keep a
player's games. A stored file is its time in nanoseconds, a colon, and its bytes, deflated and in
base 64. Players' games are kept in this form, so it must always be read.
"""

import base64
import os
import re
import tempfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from ...files import MAX_FILE_BYTES
from ...wording import quoted
from .autosave import Autosave

_FILE_NAME = re.compile(r"\.?[\w-]{1,100}\.(json|resumed)", re.ASCII)


class BrowserSaves(Autosave):
    def __init__(self, store: Callable[[str, str], object]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="demon-")
        super().__init__(self._scratch.name)
        self._store = store
        self.where = "The games are saved in this browser."
        self.warning, self.slow = None, False

    def restore(self, stored: Mapping[str, str]) -> None:
        """Put the browser's files in the folder. Any that are damaged are noted as unreadable."""
        for name, packed in stored.items():
            try:
                if not _FILE_NAME.fullmatch(name):
                    raise ValueError(name)
                modified, _, text = packed.partition(":")
                deflated = base64.b64decode(text, validate=True)
                data = zlib.decompressobj().decompress(deflated, MAX_FILE_BYTES + 1)
                (self.folder / name).write_bytes(data)
                os.utime(self.folder / name, ns=(int(modified),) * 2)
            except (ValueError, OverflowError, zlib.error):
                self.unreadable[quoted(name)] = "the browser's copy is damaged"

    def _written(self, path: Path) -> None:
        super()._written(path)
        text = base64.b64encode(zlib.compress(path.read_bytes())).decode()
        self._store(path.name, f"{path.stat().st_mtime_ns}:{text}")
