import os
from pathlib import Path

import pandas

from demon_widget import course

from ..bad_input.readers import READERS, sample_game
from ..bad_input.test_as_people_save import ANY_TEXT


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
