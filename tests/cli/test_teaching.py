import os
from pathlib import Path

import pandas

from demon_widget import course

from ..bad_input.readers import READERS, sample_game
from ..bad_input.test_as_people_save import ANY_TEXT
from ..classroom.classroom import Pupil, canvas_gradebook, rows_of, solved, write


def test_course_and_solutions_write_once(demon):
    assert "nbgrader generate_assignment" in demon("course", "class").out
    assert Path("class/source/01-play/01-play.ipynb").is_file()
    assert "left as it is" in demon("course", "class").out
    assert "Wrote" in demon("solutions", "answers").out
    assert Path("answers/01-play-solution.ipynb").is_file()


def test_deal_for_reads_a_class_list_as_a_spreadsheet_saves_it(demon):
    Path("class.txt").write_bytes("\ufeffZoë Ñúñez \r\n\r\n=1+1\r\n".encode())
    rows = demon("deal-for", "李雷", "--names", "class.txt").rows
    assert [row["student"] for row in rows] == ["李雷", "Zoë Ñúñez", "'=1+1"]
    assert [int(row["deal"]) for row in rows] == list(
        map(course.deal_for, ["李雷", "Zoë Ñúñez", "=1+1"])
    )


def test_deal_for_reads_quoted_names_and_rosters(demon):
    Path("class.txt").write_text('"Lee, Ann"\nWu, Bo\n')
    rows = demon("deal-for", "--names", "class.txt").rows
    assert [int(row["deal"]) for row in rows] == list(map(course.deal_for, ["Lee, Ann", "Wu, Bo"]))
    pupils = [Pupil("Ann", "Lee", 1, {}), Pupil("Bo", "Wu", 2, {}), Pupil("Bo", "Wu", 3, {})]
    Path("canvas.csv").write_bytes(canvas_gradebook(pupils))
    rows = demon("deal-for", "--names", "canvas.csv").rows
    assert [row["types"] for row in rows] == ["Lee, Ann", "0027", "0037"]
    assert [int(row["deal"]) for row in rows] == [course.deal_for(row["types"]) for row in rows]


def test_mark_can_write_beside_the_hand_ins_but_never_over_the_roster(demon):
    write(Path(), {"ann.ipynb": solved("a"), "class.txt": b"Ann\nBob"})
    for _ in range(2):
        result = demon("mark", ".", "--lesson", "02-cards", "--roster", "class.txt", "-o", "out")
        assert "1 of 2 students marked, with a mean of 8.0 of 8; 1 handed in nothing" in result.out
    assert rows_of(Path("out/gradebook.csv")) == [["Name", "Lesson 2"], ["Ann", "8"], ["Bob", ""]]
    result = demon("mark", ".", "--lesson=2", "--roster=out/gradebook.csv", "-o", "out")
    assert result.status == 1 and "would overwrite the roster" in result.err


def test_report_reads_a_folder_as_a_class_hands_it_in(demon):
    Path("games/.ipynb_checkpoints").mkdir(parents=True)
    for name, change in ANY_TEXT.items():
        text = READERS["saved game"].clean.replace("Zoë Ñúñez 李", f"Zoë, {name}")
        Path(f"games/Zoë {name}.JSON").write_bytes(change(text).encode())
    strays = {"Thumbs.db": b"\xd0\xcf\x11\xe0", "notes.txt": b"Sorry!", "empty.json": b""}
    hidden = {".DS_Store": b"\0\0\0\1", ".ipynb_checkpoints/old.json": b"{"}
    for name, data in (strays | hidden).items():
        Path("games", name).write_bytes(data)
    os.symlink("gone.json", "games/link.json")

    result = demon("report", "games", "--csv", "class.csv", "--html", "class.html")
    assert result.status == 0
    table = pandas.read_csv("class.csv")
    assert sorted(table["student"]) == sorted(f"Zoë, {name}" for name in ANY_TEXT)
    assert set(table["moves"]) == {len(sample_game().moves)} and set(table["undos"]) == {1}
    skipped = [line for line in result.out.splitlines() if line.startswith("Skipped")]
    assert {line.split()[1] for line in skipped} == {f"{n}:" for n in (*strays, "link.json")}
    assert "Zoë, CRLF" in Path("class.html").read_text(encoding="utf-8")


def test_tournament_ranks_entries_as_people_save_them(demon):
    Path("entries").mkdir()
    keen = "from demon_widget.players import greedy\r\n\r\nmy_strategy = greedy  # Zoë's\r\n"
    Path("entries/Zoë.PY").write_bytes(keen.encode("utf-8-sig"))
    Path("entries/idle.py").write_text("def my_strategy(view):\n    return None\n")
    Path("entries/notes.docx").write_bytes(b"PK\x03\x04\xff")
    result = demon("tournament", "entries", "--deals=5", "-q", "--csv", "ranks.csv")
    assert result.status == 0 and "Skipped notes.docx" in result.out
    ranks = Path("ranks.csv").read_text(encoding="utf-8")
    assert ranks.index("Zoë") < ranks.index("idle")
