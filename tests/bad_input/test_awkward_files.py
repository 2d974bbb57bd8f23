"""Saving onto files that are read-only, private, not files at all, or being saved by another."""

import os
import stat
import subprocess
import sys

import pytest

from demon_widget import DemonWidget, Game, files
from demon_widget.files import write_atomically

# Plays its move when it is sent a line. A slow disk makes sure that the two saves overlap.
KERNEL = """
import os, sys, time, demon_widget as demon
os.fsync = lambda _: time.sleep(0.2)
board = demon.DemonWidget(166, autosave=sys.argv[1])
input("ready\\n")
board.play(sys.argv[2])
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_a_read_only_file_is_refused(path):
    path.write_text("mine")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*game\.json"):
        Game(1).save(path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("mine", [path])


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666], ids=oct)
def test_a_file_keeps_its_mode_even_through_a_link(path, mode):
    path.touch()
    path.chmod(mode)
    link = path.with_name("link")
    link.symlink_to(path)
    Game(1).save(link)
    assert (stat.S_IMODE(path.stat().st_mode), Game.load(path).deal) == (mode, 1)
    assert link.is_symlink()


def test_a_new_file_has_the_usual_mode_and_may_hold_bytes(path):
    usual = path.with_name("usual")
    usual.touch()
    write_atomically(path, b"\xff\r\n")
    assert (path.stat().st_mode, path.read_bytes()) == (usual.stat().st_mode, b"\xff\r\n")


@pytest.mark.parametrize(("make", "cause"), [(os.mkfifo, "a pipe"), (os.mkdir, "directory")])
def test_what_is_not_a_file_is_not_replaced(path, make, cause):
    make(path)
    with pytest.raises(OSError, match=cause):
        Game(1).save(path)
    assert not path.is_file() and list(path.parent.iterdir()) == [path]


def test_a_folder_that_stays_locked_is_an_error_and_not_a_hang(path, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE_SECONDS", 0.01)
    with files.folder_lock(path.parent), pytest.raises(OSError, match="has locked the folder"):
        Game(1).save(path)
    Game(1).save(path)


def test_the_next_save_clears_up_after_those_that_were_killed(path):
    killed = (
        f"import os, demon_widget as demon; os.fsync = os._exit; demon.Game(1).save({str(path)!r})"
    )
    for _ in range(3):
        subprocess.run([sys.executable, "-c", killed], check=False)
    assert [each.suffix for each in path.parent.iterdir()] == [".tmp"]
    Game(2).save(path)
    assert list(path.parent.iterdir()) == [path]


def test_two_kernels_that_save_one_game_at_once_end_with_two_files(tmp_path):
    board = DemonWidget(166, autosave=tmp_path)
    board.play("draw")
    board.close()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = [sys.executable, "-c", KERNEL, tmp_path]
    with (
        subprocess.Popen([*command, "draw"], **pipes) as one,
        subprocess.Popen([*command, "4C-F"], **pipes) as other,
    ):
        assert one.stdout.readline().strip() == other.stdout.readline().strip() == b"ready"
        for kernel in (one, other):
            kernel.stdin.write(b"\n")
    saved = sorted(Game.load(path).moves for path in tmp_path.iterdir())
    assert saved == [("draw", "4C-F"), ("draw", "draw")]
