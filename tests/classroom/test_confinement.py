"""A student's code reaches only its own folder. Each file and server here is the test's own."""

import socket
import sys

import pytest

from demon_widget import course

from .classroom import solved, write

pytestmark = pytest.mark.slow


def marked(top, *statements):
    files = {
        "class/ann.ipynb": solved("a").insert("\n".join(statements)),
        "class/bob.ipynb": solved("b"),
        "roster.csv": b"Name\nann\nbob",
    }
    write(top, files)
    options = {"roster": top / "roster.csv", "output": top / "out", "progress": False}
    return course.mark(top / "class", 2, **options).table.iloc[0]


def test_python_cannot_reach_other_files_programs_or_the_network(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        refused = [
            f"open({str(tmp_path / 'roster.csv')!r}).read()",
            f"open({str(tmp_path / 'class/bob.ipynb')!r}).read()",
            f"os.listdir({str(tmp_path)!r})",
            f"open({str(tmp_path / 'left')!r}, 'w')",
            f"os.remove({str(tmp_path / 'roster.csv')!r})",
            "subprocess.run([sys.executable, '-V'])",
            f"socket.socket().connect({server.getsockname()})",
        ]
        own = "print(1, file=open('own.txt', 'w')); tempfile.mkdtemp(); os.remove('own.txt')"
        ann = marked(tmp_path, "import os, socket, subprocess, sys, tempfile", own, *refused)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert ann["mark"] == 8
    assert ann["note"].count("stopped with an error") == len(refused)
    assert ann["note"].count("While it is marked") == len(refused)
    assert (tmp_path / "roster.csv").exists() and not (tmp_path / "left").exists()


def has_landlock():
    if sys.platform != "linux":
        return False
    from py_landlock import LandlockError, get_abi_version

    try:
        return get_abi_version() > 0
    except LandlockError:
        return False


def test_compiled_code_is_held_wherever_the_system_offers_landlock(tmp_path):
    left = tmp_path / "left"
    marked(tmp_path, "import ctypes", f"ctypes.CDLL(None).mkdir({bytes(left)!r}, 0o700)")
    assert left.exists() != has_landlock()
