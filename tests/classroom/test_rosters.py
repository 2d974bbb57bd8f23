"""Rosters as teachers save them, and the gradebooks made from them."""

import pytest

from demon_widget.classroom.intake.joining import open_hand_ins
from demon_widget.classroom.intake.roster import read_roster
from demon_widget.classroom.output.gradebook import Gradebook
from demon_widget.classroom.output.ledger import Ledger

from .classroom import Pupil, canvas_gradebook, moodle_files, moodle_worksheet, workbook, write

PUPILS = [Pupil("Ann", "Lee", 11, {}), Pupil("Zoë", "Wu", 12, {})]
MOODLE = moodle_worksheet(PUPILS, "100.00").decode("utf-8-sig")
CANVAS = canvas_gradebook(PUPILS, "10.00").decode()
GERMAN = (
    'ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,'
    '"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"\n'
    'Teilnehmer/in11,"Ann Lee",a@example.org,Abgegeben,,"100,00",Ja,-,-\n'
    'Teilnehmer/in12,"Zoë Wu",z@example.org,Abgegeben,"50,00","100,00",Ja,-,-\n'
)


@pytest.fixture
def roster(tmp_path):
    def read(text, name="class.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_roster(tmp_path / name)

    return read


def filled(roster, column=None):
    """The gradebook's lines, when the first student has 7 of 8 and the second has no mark."""
    book = Gradebook(roster, "Lesson 2", 8, column)
    rows, students = book.table()
    rows[min(students)][rows[0].index(book.heading)] = book.grade(7)
    return book.text(rows).replace("\r", "").splitlines(True)


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Ann Lee\n\n Zoë  Wu \n", "Ann Lee=|Zoë Wu="),
        ('"Lee, Ann"\r\nWu, Zoë\r\n', "Lee, Ann=|Wu, Zoë="),
        ("\ufeffName\nLee, Ann\nZoë Wu", "Lee, Ann=|Zoë Wu="),
        ("011\n012", "011=011|012=012"),
        ("Ann Lee,11\nZoë Wu,12", "Ann Lee=11|Zoë Wu=12"),
        ("11;Lee, Ann\n12;Wu, Zoë", "Lee, Ann=11|Wu, Zoë=12"),
        ("Lee, Ann\nNo, Min\nWu, Zoë", "Lee, Ann=|No, Min=|Wu, Zoë="),
        ("1. Ann Lee\n2) Pupil 2", "Ann Lee=|Pupil 2="),
        ("20417 Ann Lee\nWu, Zoë <z@example.org>", "Ann Lee=20417|Wu, Zoë=z@example.org"),
        ("Student\nAnn Lee (s20417)\nzoe.wu2004", "Ann Lee=s20417|zoe.wu2004="),
        ("No.,Name,Reg. number\n1,Ann Lee,20417", "Ann Lee=20417"),
        ("Ann\tLee\ta@example.org", "Ann Lee=a@example.org"),
        (
            '"First name","Last name","ID number","Email address",Groups\nAnn,Lee,11,a@b.c,A',
            "Ann Lee=11",
        ),
        ("Class 7B;;\n;;\nSurname;Name;Student No.\nLee;Ann;11\n;;\n", "Ann Lee=11"),
        (MOODLE, "Ann Lee=11|Zoë Wu=12"),
        ("Lesson 2\n\n" + MOODLE.replace(",", ";"), "Ann Lee=11|Zoë Wu=12"),
        (MOODLE.replace("100.00", "100"), "Ann Lee=11|Zoë Wu=12"),
        ("Email,Name,ID,Section\na@b.c,Ann Lee,11.0,A", "Ann Lee=11"),
        ("Name;Vorname;Klasse\nMüller;Ann;9a\nMüller;Bob;9a", "Ann Müller=|Bob Müller="),
        ("Name,ID\nAnn Lee,20417.0", "Ann Lee=20417"),
        (GERMAN.replace('"100,00"', "100"), "Ann Lee=11|Zoë Wu=12"),
        (GERMAN, "Ann Lee=11|Zoë Wu=12"),
        (CANVAS, "Lee, Ann=11|Wu, Zoë=12"),
    ],
)
def test_a_roster_lists_its_students(roster, text, students):
    assert "|".join(f"{each.name}={each.number}" for each in roster(text).students) == students


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("", "class.csv", "lists no students"),
        ("Name,ID\n", "class.csv", "lists no students"),
        ("ゝ".encode("shift-jis"), "class.csv", "save it as UTF-8"),
        (b"PK\3\4", "class.xlsx", "class.xlsx cannot be read"),
        (b"", "class.xls", "save it as .xlsx"),
        (workbook([["Ann"]], [["Bob"]]), "class.xlsx", "several sheets"),
        ("Name,ID\nLee, Ann,11", "class.csv", "Line 2 of class.csv has more cells"),
        ("Nombre,Apellido,Matrícula\nAnn,Lee,11", "class.csv", "Which column"),
    ],
)
def test_a_roster_that_cannot_be_read_says_why(roster, text, name, reason):
    with pytest.raises(ValueError, match=reason):
        roster(text, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_roster_is_read_as_excel_and_notepad_save_it(roster, encoding):
    names = ["Zoë Wu", "Šárka O\u2019Néill", "Jürgen Weiß"]
    for some in (names, *([name] for name in names)):
        saved = "\r\n".join(some).encode(encoding)
        assert [each.name for each in roster(saved).students] == some


def test_marks_are_scaled_to_the_systems_maximum_in_its_own_notation(roster):
    assert filled(roster(MOODLE))[1].split(",")[4] == "87.5"
    assert filled(roster(CANVAS), "Lesson 2 (50101)")[3].endswith(",A,8.75\n")
    assert filled(roster(CANVAS.replace("10.00", '"1,000.00"')), "50101")[3].endswith(",875\n")
    assert ",87.5,100," in filled(roster(GERMAN.replace('"100,00"', "100")))[1]
    _, ann, zoe = filled(roster(GERMAN))
    assert ',"87,5","100,00",' in ann and ',"50,00","100,00",' in zoe


def test_a_worksheet_that_a_spreadsheet_saved_goes_back_as_moodle_reads_it(roster):
    saved = "Lesson 2\r\n" + MOODLE.replace(",", ";").replace("\n", "\r\n")
    assert filled(roster(saved.replace(".00", ",00")))[1].startswith("Participant 11,Ann Lee,")
    assert filled(roster(saved)) == filled(roster(MOODLE))


def test_a_class_list_gains_a_column_or_has_its_own_filled(roster):
    assert filled(roster("Lee, Ann\nZoë Wu")) == [
        "\ufeffName,Lesson 2\n",
        '"Lee, Ann",7\n',
        "Zoë Wu,\n",
    ]
    assert filled(roster("Name;Cards;Age\nAnn;;9\nZoë;3;9"), "cards")[1:] == [
        "Ann;7;9\n",
        "Zoë;3;9\n",
    ]


@pytest.mark.parametrize(("column", "fault"), [(None, "several"), ("Lesson 3", "no assignment")])
def test_the_assignment_is_never_guessed(roster, column, fault):
    with pytest.raises(ValueError, match=rf'{fault}.*"Essay \(50100\)" and "Lesson 2 \(50101\)"'):
        filled(roster(CANVAS), column)


def test_a_lone_assignment_is_named_to_the_teacher(roster):
    gradebook = Gradebook(roster(CANVAS.replace(" (50101)", "")), "Lesson 2", 8, None)
    assert 'gradebook.csv fills in "Essay (50100)".' in gradebook.remarks


def test_another_assignments_worksheet_is_pointed_out(roster, tmp_path):
    worksheet = roster(MOODLE)
    write(tmp_path / "class", moodle_files([Pupil("Ann", "Lee", 21, {"work.ipynb": b""})]))
    with open_hand_ins(tmp_path / "class", worksheet) as found:
        ledger = Ledger([tmp_path / "gradebook.csv"], "Lesson 2", 8, worksheet, None)
        ledger.write(dict.fromkeys(found.received + found.absent))
    assert ledger.remarks[-1].endswith("Is class.csv the roster of this very assignment?")


def test_a_workbook_is_read_as_its_csv_would_be(roster):
    rows = [["Name", "ID"], ["Zoë Müller", 20417.0], ["Ann Lee", "007"]]
    students = roster(workbook(rows), "list.xlsx").students
    assert [(each.name, each.number) for each in students] == [
        ("Zoë Müller", "20417"),
        ("Ann Lee", "007"),
    ]


def test_a_class_list_with_a_tests_marks_is_not_taken_for_canvass(roster):
    lines = filled(roster("Name,ID,Test 1 (20)\nAnn Lee,20417,14\nCat Day,,12"))
    assert lines == [
        "\ufeffName,ID,Test 1 (20),Lesson 2\n",
        "Ann Lee,20417,14,7\n",
        "Cat Day,,12,\n",
    ]


def test_no_mark_is_written_over_a_name(roster):
    with pytest.raises(ValueError, match="would say who a student is"):
        filled(roster("Name,ID\nAnn Lee,11"), "ID")
