"""How long a teacher waits: `python benchmarks/classroom.py [PART]`.

Each figure is one whole `demon` command, from starting Python to the last file on disk.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
import zipfile
from functools import cache
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import demon_widget as demon
from demon_widget import course
from demon_widget.classroom.lessons.editions import notebook_text
from demon_widget.course.builtin import COURSE
from demon_widget.course.personal import plain_game
from demon_widget.course.recorded_games import MIMETYPE

CLASS_SIZE = 120
DEALS = 200
LESSON_PUZZLES = ("straight-2", "build-1", "hold-1", "grace-2")
ENTRY = """\
ORDER = {order!r}


def kind(view, move):
    if move.target == "foundation":
        return "up"
    if move.source == "column" and any(move.card in column[:1] for column in view.columns):
        return "join"
    return move.source


def my_strategy(view):
    moves = [move for move in view.legal_moves() if kind(view, move) in ORDER]
    return min(moves, key=lambda move: ORDER.index(kind(view, move)), default=None)
"""


@cache
def lesson_one(student):
    """Where each of the first lesson's five games starts, and a line that wins it."""
    deal = course.deal_for(student)
    endings = [(each.position, each.line) for each in map(course.puzzle, LESSON_PUZZLES)]
    return [*endings, (deal, plain_game(demon.start(deal))[0])]


def write_games(folder, students):
    """Every student wins every game, which makes the longest replays. Returns the moves in all."""
    moves = 0
    for student in range(students):
        games = folder / f"student-{student}" / "01-play" / "games"
        games.mkdir(parents=True)
        for number, (deal, line) in enumerate(lesson_one(student % CLASS_SIZE)):
            game = demon.Game(deal)
            for move in line:
                game.play(move)
            (games / f"{number}.json").write_text(game.to_json(), encoding="utf-8")
            moves += len(line)
    return moves


def write_entries(folder):
    """An entry for each order of preference among five kinds of move. Drawing comes last."""
    folder.mkdir()
    for number, order in enumerate(permutations(("heel", "up", "join", "waste", "foundation"))):
        (folder / f"student-{number}.py").write_text(ENTRY.format(order=(*order, "hand")))


def hand_in(lesson, student):
    """A solved notebook, which makes every check run to its end. No two are alike."""
    notebook = json.loads(notebook_text(lesson, "student" if lesson.number == 1 else "solution"))
    own = {"cell_type": "code", "source": f"student = {student}", "outputs": []}
    if lesson.number == 1:
        own["source"] += '\nlast_spade, fit_on_ace = "3S", "KH KD"'
        for deal, line in lesson_one(student):
            game = demon.Game(deal).fork(line)
            game.player = str(student)
            own["outputs"].append({"data": {MIMETYPE: game.to_json()}})
    notebook["cells"].append(own)
    return json.dumps(notebook)


def run_command(name, folder, *options):
    table, page = folder.with_suffix(".csv"), folder.with_suffix(".html")
    return timed(table, name, folder, "--csv", table, "--html", page, *options)


def timed(table, *arguments):
    """The table's rows, the seconds on the clock, and the seconds of processor time."""
    began, before = time.perf_counter(), os.times()
    done = subprocess.run([sys.executable, "-m", "demon_widget", *arguments], capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode(errors="replace"))
    seconds, after = time.perf_counter() - began, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    with table.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file)), seconds, cpu


def verdict(what, seconds, cpu, target):
    met = "met" if seconds <= target else "MISSED"
    print(f"{what}: {seconds:.1f} s ({cpu:.1f} s of CPU); target {target:.0f} s {met}", flush=True)


def mark_class(scratch, lesson, target):
    what = f"{CLASS_SIZE} hand-ins of lesson {lesson.number}"
    archive, output = scratch / f"{what}.zip", scratch / what
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for student in range(CLASS_SIZE):
            name = f"Student {student}_{student}_assignsubmission_file/{lesson.name}.ipynb"
            files.writestr(name, hand_in(lesson, student))
    options = "--lesson", str(lesson.number), "-o", output, "--quiet"
    rows, seconds, cpu = timed(output / "marks.csv", "mark", archive, *options)
    assert [row["mark"] for row in rows] == [str(lesson.points)] * CLASS_SIZE
    verdict(f"Marking {what}", seconds, cpu, target)


def mark(scratch):
    mark_class(scratch, COURSE.lesson(2), 120)


def lessons(scratch):
    for lesson in COURSE.lessons:
        if lesson.number != 2:
            mark_class(scratch, lesson, 600)


def report(scratch):
    target = 10
    for students in (CLASS_SIZE, 10 * CLASS_SIZE):
        folder = scratch / f"class-{students}"
        moves = write_games(folder, students)
        rows, seconds, cpu = run_command("report", folder)
        assert [row["score"] for row in rows] == ["52"] * 5 * students
        what = f"Report on {students:,} students ({len(rows):,} games, {moves:,} moves)"
        verdict(what, seconds, cpu, target)
        target = 10 * seconds


def tournament(scratch):
    folder = scratch / "entries"
    write_entries(folder)
    rows, seconds, cpu = run_command("tournament", folder, "--deals", f"1-{DEALS}", "--quiet")
    assert [(row["games"], row["note"]) for row in rows] == [(str(DEALS), "")] * CLASS_SIZE
    what = f"Tournament of {len(rows)} entries on {DEALS} deals, {os.cpu_count()} cores"
    verdict(what, seconds, cpu, 300)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (mark, lessons, report, tournament)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="only this part")
    chosen = parser.parse_args().part
    with TemporaryDirectory() as scratch:
        for name in [chosen] if chosen else parts:
            parts[name](Path(scratch))
