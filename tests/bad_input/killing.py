"""Kills a board again and again while it autosaves: python -m tests.bad_input.killing FOLDER N

It is a program of its own, so that it can fork with no threads running and the imports done.
"""

import json
import os
import random
import signal
import sys
import time
from collections import Counter
from pathlib import Path

from demon_widget import DemonWidget, Game

DEAL = 1
LONGEST_LIFE = 20  # Seconds, should the killer itself be killed.
GAME_LENGTH = 40


def play_until_killed(folder, reports):
    """Reports, as a byte, the length of the game after each move."""
    signal.alarm(LONGEST_LIFE)
    board = DemonWidget(DEAL, autosave=folder)
    while True:
        if board.move_count == GAME_LENGTH:
            board.game.restart()
        else:
            board.play("draw" if board.position.hand else "redeal")
        os.write(reports, bytes([board.move_count]))


def kill_one(folder, chance):
    """Returns the length of the game when the board last finished a move."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            play_until_killed(folder, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading, "rb", buffering=0) as reports:
        first = reports.read(1)
        time.sleep(chance.uniform(0, 0.005))
        stop_while_writing(child, folder)
        os.kill(child, signal.SIGKILL)
        assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
        return (first + reports.readall())[-1]


def stop_while_writing(child, folder):
    """Freeze the child at random moments, until it is caught with a save half made."""
    while True:
        os.kill(child, signal.SIGSTOP)
        assert os.WIFSTOPPED(os.waitpid(child, os.WUNTRACED)[1]), "It never wrote a draft"
        if drafts(folder):
            return
        os.kill(child, signal.SIGCONT)
        time.sleep(0.0003)


def drafts(folder):
    return [path for path in folder.iterdir() if path.suffix != ".json"]


def main(folder, kills):
    chance, outcome = random.Random(1), Counter()
    DemonWidget(DEAL).close()
    for _ in range(kills):
        reported = kill_one(folder, chance)
        (file,) = folder.glob("*.json")
        # No finished move is lost, and the unfinished one is either whole or absent.
        assert len(Game.load(file).moves) in (reported, (reported + 1) % (GAME_LENGTH + 1))
        outcome["killed while writing"] += len(drafts(folder))
        board = DemonWidget(DEAL, autosave=folder)
        outcome["opened"] += board.game.to_json() == file.read_text(encoding="utf-8")
        board.close()
        outcome["drafts left"] += len(drafts(folder))
    print(json.dumps(outcome))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
