"""Groups, blind marking and translated worksheets: each mark goes to its own student and column."""

import shutil

import pytest

from demon_widget import course
from demon_widget.cli import main

from .classroom import Book, feedback_in, records_of, solved, workbook, write, zipped
from .one_deal import form, played

FULL, BLANK = bytes(solved("a")), bytes(Book())
WHEN = '"lunes, 2 de noviembre de 2026, 09:15",-'
SPANISH = (
    "Identificador,{}Estado,{}Calificación,Calificación máxima,La calificación puede ser cambiada,"
    "Última modificación (entrega),Última modificación (calificación)\n"
)
NAMED = "Nombre completo,Dirección de correo,"
WIDE = SPANISH.format(f"{NAMED}Número de ID,Departamento,", "Desde,Fecha de entrega,Fecha límite,")
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,"
    "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n"
    'Teilnehmer/in11,Ada Quill,a@example.org,Abgegeben - 2 Stunden zu spät,,"{0}",Nein,-,-\n'
    'Teilnehmer/in12,Bo Marsh,b@example.org,Abgegeben,,"{0}",Ja,-,-\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lesson 2 (5012)\n    Points Possible,,,,,8.00\n"
    '"Quill, Ada",701,s1,ada,A,\n"Marsh, Bo",702,s2,bo,A,\n'
)


def moodle(first="Ada Quill_11", second="Bo Marsh_12"):
    works = {first: FULL, second: BLANK}
    return {f"{who}_assignsubmission_file/02-cards.ipynb": work for who, work in works.items()}


def spanish(headings, ada, bo):
    return f"{headings}Participante11,{ada},Sí,{WHEN}\nParticipante12,{bo},Sí,{WHEN}\n"


def wide(grade):
    row = '{},{}@example.org,A1,Ciencias,Enviado para calificar,,,,{},"10,00"'.format
    return spanish(WIDE, row("Ada Quill", "a", grade), row("Bo Marsh", "b", ""))


@pytest.fixture(scope="module")
def transcripts(tmp_path_factory):
    """So that the two notebooks are run only once."""
    top = write(tmp_path_factory.mktemp("first"), {"in/a.ipynb": FULL, "in/b.ipynb": BLANK})
    course.mark(top / "in", 2, output=top / "out", progress=False)
    (top / "out/.progress/ledger.json").unlink()
    return top / "out/.progress"


@pytest.fixture
def mark(tmp_path, transcripts, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(transcripts, "out/.progress")

    def run(files, roster, **options):
        write(tmp_path, {"all.zip": zipped(files), "roster.csv": roster.encode()})
        return course.mark(
            "all.zip", 2, roster="roster.csv", output="out", progress=False, **options
        )

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def grades(out, heading):
    return [row[heading] for row in records_of(out / "gradebook.csv")]


def decide(out, *lines):
    headings = "student,hand-in,exercise,points,extension,comment"
    (out / "decisions.csv").write_text("\n".join([headings, *lines]), "utf-8")


def test_a_moodle_groups_mark_goes_to_its_members_and_not_to_whoever_has_its_id(mark, out):
    roster = (
        "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade)\n"
    )
    members = {"Ada": "Otters", "Bo": "Otters", "Cy": "Herons", "Di": "Herons"}
    for number, (name, group) in enumerate(members.items(), start=1):
        roster += f"Participant {number},{name},Submitted,{group},,8.00,Yes,-,-\n"
    marks = mark(moodle("Otters_3", "Herons_4"), roster)
    assert grades(out, "Grade") == ["8", "8", "0", "0"]
    assert "the same as" not in " ".join(marks.table["note"])
    assert "feedback for Otters" in feedback_in(out)["Otters_3_assignsubmission_file/feedback.html"]

    decide(out, "Ada,,2.1,0,,For Ada alone", "Cy,,,,,For both", "Di,,,,,For both")
    marks = mark(moodle("Otters_3", "Herons_4"), roster)
    assert grades(out, "Grade") == ["7", "8", "0", "0"]
    otters, herons = (page for _, page in sorted(feedback_in(out).items(), reverse=True))
    assert "of 8" not in otters and "teacher" not in otters
    assert "0 of 8" in herons and "For both" in herons
    assert ["send it yourself" in note for note in marks.table["note"]] == [True] + [False] * 3


def test_a_partner_is_added_to_the_student_whose_id_the_hand_in_bears(mark, out):
    decide(out, 'Bo Marsh,"Quill, Ada"')
    mark({"quillada_701_9001_02-cards.ipynb": FULL}, CANVAS)
    assert grades(out, "Lesson 2 (5012)")[1:] == ["8", "8"]
    assert "Marsh" not in "".join(feedback_in(out).values())


def test_a_year_in_a_files_name_is_nobodys_number(mark, out):
    mark({"cards 2026.ipynb": FULL, "Ann Lee 2026.ipynb": BLANK}, "Name,ID\nZed,2026\nAnn Lee,7\n")
    assert grades(out, "Lesson 2") == ["", "0"]


def test_all_that_was_typed_stays_when_the_roster_is_a_fuller_one(mark, out):
    files = {"Ann.ipynb": FULL, "Bo.ipynb": FULL}
    mark(files, "Name,Comment\nAnn,\nBo,\n")
    typed = "Name,Comment,Lesson 2,Seen\nAnn,See me,3,May\nBo,,8,\n"
    (out / "gradebook.csv").write_text(typed, "utf-8")
    for _ in range(2):
        marks = mark(files, "Name,ID,Comment\nAnn,5101,\nBo,5102,\n")
        ann, bo = (list(row.values()) for row in records_of(out / "gradebook.csv"))
        assert (ann, bo) == (["Ann", "5101", "See me", "3", "May"], ["Bo", "5102", "", "8", ""])
        assert not marks.remarks
    with pytest.raises(ValueError, match="was marked with a roster"):
        course.mark("all.zip", 2, output="out", progress=False)


def test_only_the_status_says_that_work_was_late(mark, out):
    roster = GERMAN.format(8).replace(",Status,", ",Status,Gruppe,")
    roster = roster.replace(',,"8"', ',CS101 - Lab 2 Monday,,"8"')
    marks = mark(moodle(), roster, late_penalty=50)
    assert list(marks.table["late"]) == ["2 Stunden zu spät", ""]
    marks = mark(moodle(), roster.replace("Status", "Durum"))
    assert list(marks.table["late"]) == ["", ""] and "no work counts as late" in str(marks.remarks)


def test_a_decision_goes_to_the_name_as_it_is_written(mark, out):
    decide(out, "Wei Wang,,,5", "Cy Orr,,2.1,1")
    marks = mark({"Wang Wei.ipynb": FULL, "Wei Wang.ipynb": BLANK}, "Wang Wei\nWei Wang\nCy Orr\n")
    assert grades(out, "Lesson 2") == ["8", "5", ""]
    assert "line 3, was not used" in marks.table["note"][2]


def test_feedback_is_on_the_latest_of_two_wrong_answers(mark, out):
    book = Book().answer(next_rank="def next_rank(rank):\n    return 'draft'")
    book.delete("next_rank").paste("next_rank-answer", "def next_rank(rank):\n    return 99")
    mark({"Ann.ipynb": book}, "Ann\n")
    (page,) = feedback_in(out).values()
    assert "gave 99" in page and "draft" not in page


def test_a_canvas_groups_other_members_are_named_by_the_teacher(mark, out):
    files = {"otters_701_9001_02-cards.ipynb": FULL}
    assert "holds one member's files" in " ".join(mark(files, CANVAS).remarks)
    assert grades(out, "Lesson 2 (5012)")[1:] == ["8", ""]
    decide(out, "Bo Marsh,otters")
    mark(files, CANVAS)
    assert grades(out, "Lesson 2 (5012)")[1:] == ["8", "8"]


def test_anonymous_work_gets_feedback_and_no_grade(mark, out):
    files = {
        "anon_k7Qx2_9001_02-cards.ipynb": FULL,
        "anon_k7Qx2_9002_notes.txt": b"notes",
        "LATE_anon_Zb4mP_9003_02-cards.ipynb": BLANK,
    }
    marks = mark(files, CANVAS.replace("A,\n", "A,N/A\n"))
    assert "keeps your" not in " ".join(marks.table["note"])
    marked = marks.table.dropna(subset="mark")[["student", "mark", "late"]]
    assert sorted(marked.values.tolist()) == [["Zb4mP", 0, "late"], ["k7Qx2", 8, ""]]
    assert "imports no grade until they are posted" in " ".join(marks.remarks)
    assert set(feedback_in(out)) == {name for name in files if name.endswith("ipynb")}


@pytest.mark.parametrize("maximum", ["100,00", "100,0", "100"])
def test_a_german_worksheet_shows_lateness_and_a_locked_grade(mark, out, maximum):
    ada = mark(moodle(), GERMAN.format(maximum)).table.iloc[0]
    assert grades(out, "Bewertung") == ["100", "0"]
    assert ada["late"] == "2 Stunden zu spät" and "locked" in ada["note"]


@pytest.mark.parametrize(
    ("files", "roster"),
    [
        (moodle(), wide("")),
        (
            moodle(),
            spanish(
                SPANISH.format(NAMED, ""),
                "Ada Quill,a@example.org,Enviado para calificar,,10",
                "Bo Marsh,b@example.org,Enviado para calificar,,10",
            ),
        ),
        (
            moodle("Participante_11", "Participante_12"),
            spanish(SPANISH.format("", ""), *['Enviado para calificar,,"10,00"'] * 2),
        ),
    ],
    ids=["wide", "no decimals", "blind"],
)
def test_a_spanish_worksheet_has_its_grade_filled_in(mark, out, files, roster):
    assert "Enviado" not in str(list(mark(files, roster).table["student"]))
    assert grades(out, "Calificación") == ["10", "0"]


def test_a_grade_in_the_roster_stays_and_ours_is_reported(mark, out):
    for _ in range(2):
        ada = mark(moodle(), wide('"6,00"')).table.iloc[0]
        assert grades(out, "Calificación") == ["6,00", "0"]
        assert "keeps your 6,00, where ours is 10" in ada["note"]


def test_a_typed_grade_outlasts_every_run_until_it_is_cleared(mark, out):
    def retype(old, new):
        text = (out / "gradebook.csv").read_text("utf-8-sig").replace(old, new)
        (out / "gradebook.csv").write_bytes(text.replace(",", ";").encode("cp1252"))

    roster = "Name,ID\nAda Quill,20417\nBo Marsh,20418"
    mark(moodle(), roster)
    retype("20418,0", "20418,5")
    for _ in range(2):
        mark(moodle(), roster)
        assert grades(out, "Lesson 2") == ["8", "5"]
    assert "given you the grade <b>5</b>" in "".join(feedback_in(out).values())
    retype("20418,5", "20418,")
    mark(moodle(), roster)
    assert grades(out, "Lesson 2") == ["8", "0"]


def test_our_own_mark_is_replaced_though_it_has_come_back_in_the_roster(mark, out):
    mark(moodle(), wide(""))
    exported = (out / "gradebook.csv").read_text("utf-8-sig")
    mark(dict.fromkeys(moodle(), FULL), exported)
    assert grades(out, "Calificación") == ["10", "10"]


def test_a_copys_number_is_no_pupils_and_the_teacher_can_assign_it(mark, out):
    files, roster = {"02-cards (3).ipynb": FULL}, "No,Name\n1,Ada\n2,Bo\n3,Cy"
    table = mark(files, roster).table
    assert grades(out, "Lesson 2") == ["", "", ""] and list(table["mark"].dropna()) == [8]
    decide(out, "Bo,02-cards (3)")
    mark(files, roster)
    assert grades(out, "Lesson 2") == ["", "8", ""]


def test_overrides_comments_penalties_and_extensions_last(mark, out):
    roster = GERMAN.format("8,00")
    mark(moodle(), roster, late_penalty=25)
    assert grades(out, "Bewertung") == ["6", "0"]
    decide(out, "b@example.org,,2.5,1.5,,<i>Good try</i>")
    mark(moodle(), roster)
    assert grades(out, "Bewertung") == ["6", "1,5"]
    ada, bo = feedback_in(out).values()
    assert "cost 25%" in ada and "&lt;i&gt;Good try" in bo and "Good try" not in ada
    decide(out, "Ada Quill,,,,yes", "Bo Marsh,,,4")
    mark(moodle(), roster)
    assert grades(out, "Bewertung") == ["8", "4"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Ed,,,1", "no student called"),
        ("Bo Marsh,,2.9,1", "no exercise"),
        ("Bo Marsh,,2.1,3", "from 0 to 1"),
        ("Bo Marsh,,,,Friday", "yes or no"),
        ("Bo Marsh,,,,,Good, but late", "Put quotes"),
    ],
)
def test_a_faulty_decision_is_refused_by_its_line(mark, out, line, reason):
    decide(out, line)
    with pytest.raises(ValueError, match=f"line 2: .*{reason}"):
        mark(moodle(), wide(""))
    assert not (out / "gradebook.csv").exists()


def test_one_folder_holds_one_lessons_marks(mark, capsys):
    mark(moodle(), wide(""))
    with pytest.raises(ValueError, match="holds the marks of Lesson 2"):
        course.mark("all.zip", 3, output="out")
    assert main(["mark", "all.zip", "--lesson=2", "--lesson=3", "-o=other"]) == 2
    assert "give --lesson once" in capsys.readouterr().err


def test_a_name_that_is_a_formula_stays_text_in_every_file(mark, out):
    mark({"=1+1.ipynb": FULL}, "Name\n=1+1")
    assert grades(out, "Name") == [records_of(out / "marks.csv")[0]["student"]] == ["'=1+1"]
    mark({"=1+1.ipynb": FULL}, "Name\n=1+1")
    assert grades(out, "Lesson 2") == ["8"]


@pytest.mark.parametrize("saved", ["form.csv", "form.xlsx"])
@pytest.mark.parametrize("heading", ["Your name", "Dein Name"])
def test_a_form_gives_its_names_however_it_was_saved(tmp_path, saved, heading):
    headings = ["Timestamp", heading, "Result code", "Was it fun?"]
    rows = [(name, played("", n).to_code()) for n, name in enumerate(["Zoë Müller", "Bob Ray"])]
    files = {
        "form.csv": form(rows, headings).encode("cp1252"),
        "form.xlsx": workbook([headings, *(["9:10", *row, "Yes"] for row in rows)]),
    }
    report = course.class_report(write(tmp_path, files) / saved)
    assert sorted(report.table["student"]) == ["Bob Ray", "Zoë Müller"]
