"""The files in a folder or a zip, with any zips among them opened as if they were folders.

A zip's files are unpacked under numbers, so no name in it ever chooses where a file is written.
"""

import errno
import os
import shutil
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple


class Limit(NamedTuple):
    files: int
    megabytes: int


CLASS_ZIP = Limit(files=100_000, megabytes=4_000)
INNER_ZIP = Limit(files=5_000, megabytes=200)
MAX_INNER_ZIPS = 5
MAX_NESTING = 2
UTF8_FLAG = 0x800
OUTSIDE = "Its path leads outside the zip"
# An empty folder may be all that shows a student to have handed in nothing.
EMPTY = "(an empty folder)"


class File(NamedTuple):
    """`name` is relative to what the teacher gave. A file with a `fault` cannot be opened."""

    name: PurePosixPath
    path: Path
    fault: str = ""


def list_files(source: Path, scratch: Path, leave_out: Collection[Path] = ()) -> list[File]:
    """Hidden files and folders, such as .ipynb_checkpoints, are passed over."""
    if source.is_dir():
        files = [file for file in _walk(source) if file.path not in leave_out]
    elif not source.exists():
        raise FileNotFoundError(f"There is no folder or zip {str(source)!r}.")
    elif source.suffix.lower() == ".zip" or (
        source.suffix.lower() != ".xlsx" and source.is_file() and zipfile.is_zipfile(source)
    ):
        try:
            files = _unpack(source, PurePosixPath(), scratch, CLASS_ZIP)
        except ValueError as error:
            raise ValueError(f"{source.name}: {error}") from None
    else:
        files = [_on_disk(PurePosixPath(source.name), source)]
    return sorted(inner for file in files for inner in _opened(file, scratch, MAX_NESTING))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX", "__pycache__")) and name != ".."


def _walk(top: Path) -> Iterator[File]:
    unlisted: list[OSError] = []
    for parent, folders, names in os.walk(top, onerror=unlisted.append):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        here = PurePosixPath(Path(parent).relative_to(top).as_posix())
        shown = [name for name in names + links if not _is_hidden(name)]
        yield from (_on_disk(here / name, Path(parent, name)) for name in shown)
        if here.parts and not shown and not folders:
            yield File(here / EMPTY, Path(parent), EMPTY)
    for error in unlisted:
        path = Path(error.filename)
        if path == top:
            raise error
        yield File(PurePosixPath(path.relative_to(top).as_posix()), path, str(error.strerror))


def _on_disk(name: PurePosixPath, path: Path) -> File:
    # Opening a pipe would wait for ever.
    can_open = os.path.isfile(path) and os.access(path, os.R_OK)
    return File(name, path, "" if can_open else "This is not a file that can be opened")


def _opened(file: File, scratch: Path, depth: int) -> list[File]:
    if file.fault or file.name.suffix.lower() != ".zip":
        return [file]
    try:
        if not depth:
            raise ValueError("This zip lies inside too many others")
        inside = _unpack(file.path, file.name, scratch, INNER_ZIP)
        if sum(each.name.suffix.lower() == ".zip" for each in inside) > MAX_INNER_ZIPS:
            raise ValueError(f"This zip holds over {MAX_INNER_ZIPS} other zips")
    except ValueError as error:
        return [file._replace(fault=str(error))]
    opened = [inner for each in inside for inner in _opened(each, scratch, depth - 1)]
    return opened or [file._replace(fault="This zip is empty")]


def _unpack(path: Path, under: PurePosixPath, scratch: Path, limit: Limit) -> list[File]:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise ValueError("This zip is damaged, or was not downloaded whole") from None
    with archive:
        members = archive.infolist()
        if len(members) > limit.files or sum(m.file_size for m in members) > limit.megabytes * 1e6:
            raise ValueError(
                f"This zip is over the limit of {limit.files:,} files or {limit.megabytes:,} MB"
            )
        folder, files, folders = Path(mkdtemp(dir=scratch)), [], []
        for number, member in enumerate(members):
            # Some Windows programs write backslashes.
            name = _name_of(member).replace("\\", "/")
            parts = PurePosixPath(name.lstrip("/")).parts
            if not parts or any(map(_is_hidden, parts)):
                continue
            inside, target = under.joinpath(*parts), folder / str(number)
            if ".." in parts:
                files.append(File(inside, target, OUTSIDE))
            elif not name.endswith("/"):
                files.append(File(inside, target, _extract(archive, member, target)))
            else:
                folders.append(inside)
    filled = {parent for name in (*folders, *(f.name for f in files)) for parent in name.parents}
    files += [File(name / EMPTY, folder, EMPTY) for name in folders if name not in filled]
    return files


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and Python then takes them for DOS's."""
    if not member.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> str:
    """What is wrong with the member, if anything. A full disk is no student's fault, and raises."""
    if member.file_size > INNER_ZIP.megabytes * 1e6:
        return f"It is over the limit of {INNER_ZIP.megabytes} MB"
    with target.open("wb") as copy:
        try:
            with archive.open(member) as original:
                shutil.copyfileobj(original, copy)
        except Exception as error:  # Each kind of compression has errors of its own.
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise
            return "It is damaged in its zip, or needs a password"
    return ""
