"""Whose each file is, in every layout."""

import os
import shutil
import zipfile

import pytest

from demon_widget import course
from demon_widget.classroom.intake import archives
from demon_widget.classroom.intake.joining import open_hand_ins
from demon_widget.classroom.intake.roster import read_roster

from .classroom import Pupil, canvas_files, moodle_files, moodle_worksheet, write, zipped

FILES = {"work.ipynb": b"{}", "game.json": b"{}"}
PUPILS = [Pupil("Ann", "Lee", 11, FILES), Pupil("Ann", "Lee", 12, FILES, late=True)]


def sorted_out(source, roster=None):
    with open_hand_ins(source, roster and read_roster(roster)) as found:
        return {each.name: sorted(name.name for name in each.files) for each in found.received}


def under(folder, files):
    return {f"{folder}/{name}": contents for name, contents in files.items()}


def each(*folders):
    return {name: data for folder in folders for name, data in under(folder, FILES).items()}


LAYOUTS = {
    "Moodle": (moodle_files(PUPILS), ["Ann Lee (11)", "Ann Lee (12)"]),
    "Moodle, flat": (moodle_files(PUPILS, "_"), ["Ann Lee (11)", "Ann Lee (12)"]),
    "Moodle before 4.1": (moodle_files(PUPILS, "_/"), ["Ann Lee (11)", "Ann Lee (12)"]),
    "Canvas": (canvas_files(PUPILS), ["leeann (11)", "leeann (12)"]),
    "Canvas, anonymous": (
        {
            name.replace("leeann_LATE", "LATE_anon").replace("leeann", "anon"): data
            for name, data in canvas_files(PUPILS).items()
        },
        ["11", "12"],
    ),
    "folders": (each("ann", "bob"), ["ann", "bob"]),
    "zips": ({"ann.zip": zipped(FILES), "bob.ZIP": zipped(under("x", FILES))}, ["ann", "bob"]),
    "nbgrader": (each("submitted/ann/01-play", "submitted/bob/01-play", "source"), ["ann", "bob"]),
}


@pytest.mark.parametrize("form", ["folder", "folder above", "zip", "zip of a folder"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_hand_ins(tmp_path, layout, form):
    files, names = LAYOUTS[layout]
    files = under("class", files) if form in ("folder above", "zip of a folder") else files
    files = files | {".DS_Store": b"", "__MACOSX/._class": b""}
    if form.startswith("zip"):
        source = write(tmp_path, {"all.zip": zipped(files)}) / "all.zip"
    else:
        source = write(tmp_path, files)
    assert sorted_out(source) == {name: sorted(FILES) for name in names}


def test_names_that_only_look_like_canvass_are_not_taken_for_them(tmp_path):
    loose = {"lesson_2_1_ann.ipynb": b"", "lesson_2_1_bob.ipynb": b""}
    photos = {"cy/img_20261201_1_a.jpg": b"", "cy/img_20261202_2_b.jpg": b""}
    found = sorted_out(write(tmp_path, loose | photos))
    assert list(found) == ["cy", "lesson_2_1_ann", "lesson_2_1_bob"]


def test_students_who_number_their_files_alike_are_not_one_student(tmp_path):
    write(tmp_path, {"ann_2_1_cards.ipynb": b"", "bob_2_1_cards.ipynb": b""})
    assert list(sorted_out(tmp_path)) == ["ann_2_1_cards", "bob_2_1_cards"]


def test_an_empty_folder_is_a_student_who_handed_in_nothing(tmp_path):
    write(tmp_path / "class", {"ann/work.ipynb": b"", "bob/.DS_Store": b""})
    (tmp_path / "class/ann/games").mkdir()
    shutil.make_archive(str(tmp_path / "all"), "zip", tmp_path, "class")
    for source in ("class", "all.zip"):
        with open_hand_ins(tmp_path / source) as found:
            assert [(each.name, len(each.files)) for each in found.received] == [("ann", 1)]
            assert [each.name for each in found.absent] == ["bob"]


def test_one_students_folder_is_not_a_class(tmp_path):
    write(tmp_path, {"ann/02-cards.ipynb": b"", "ann/02-cards (1).ipynb": b""})
    assert list(sorted_out(tmp_path)) == ["ann"]


def test_files_are_joined_to_a_class_list_by_name_or_number(tmp_path):
    roster = "Name,ID\nAnn Lee,020417\nZoë Ñúñez,20418\nBo Wu,20419\nBo Wu,20420\n".encode()
    names = ["lee_ann 02-cards (1)", "20417", "zoe.nunez", "Bo Wu", "Bo Wu 20420", "Mary Ann Lee"]
    write(tmp_path, {"class.csv": roster} | {f"{name}.ipynb": b"" for name in names})
    with open_hand_ins(tmp_path, read_roster(tmp_path / "class.csv")) as found:
        joined = {each.student.number: len(each.files) for each in found.received if not each.doubt}
        assert joined == {"020417": 2, "20418": 1, "20420": 1}
        doubts = {each.student.name: each.doubt[:12] for each in found.received if each.doubt}
        assert doubts == {"Bo Wu": "It could be ", "Mary Ann Lee": "This student"}
        assert [each.student.number for each in found.absent] == ["20419"]


def test_namesakes_in_a_zip_are_never_given_one_row_of_a_list(tmp_path):
    write(tmp_path, {"all.zip": zipped(moodle_files(PUPILS)), "class.txt": b"Ann Lee"})
    with open_hand_ins(tmp_path / "all.zip", read_roster(tmp_path / "class.txt")) as found:
        assert [bool(each.doubt) for each in found.received] == [True, True]


def test_a_zips_paths_stay_inside_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(write(tmp_path / "a" / "b", {"x": b""})))
    names = ["../../out.py", "ann/../../../out.py", f"{tmp_path}/out.py", "bob\\work.ipynb"]
    write(tmp_path, {"all.zip": zipped(dict.fromkeys(names, b""))})
    with open_hand_ins(tmp_path / "all.zip") as found:
        assert not list(tmp_path.rglob("out.py"))
        assert list(found.strays) == names[:2] and "bob" in [each.name for each in found.received]


def test_a_zip_past_the_limits_is_refused_unopened_and_an_inner_one_costs_one(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(archives, "INNER_ZIP", archives.Limit(files=5, megabytes=1))
    bomb = zipped({"big": bytes(2 * 10**6)})
    write(tmp_path, {"all.zip": zipped({"ann.zip": bomb, "bob.zip": zipped(FILES)})})
    with open_hand_ins(tmp_path / "all.zip") as found:
        ann, bob = ([file.fault for file in each.files.values()] for each in found.received)
        assert ann == ["This zip is over the limit of 5 files or 1 MB"] and bob == ["", ""]
    monkeypatch.setattr(archives, "CLASS_ZIP", archives.Limit(files=1, megabytes=1))
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(ValueError, match=r"all\.zip: This zip is over the limit"):
        sorted_out(tmp_path / "all.zip")


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "ann.json")
    assert list(course.class_report(tmp_path).skipped) == ["ann.json"]


def test_the_tournament_reads_a_systems_zip_and_roster(tmp_path):
    entry = b"from helper import choose\ndef my_strategy(view): return choose(view)"
    helper = b"from demon_widget.players import greedy as choose"
    pupils = [
        Pupil("Ann", "Lee", 1, {"entry.py": entry, "helper.py": helper}),
        Pupil("Bo", "Wu", 2, {"essay.docx": b"PK"}),
        Pupil("Cy", "Orr", 3, {}),
    ]
    files = {"all.zip": zipped(moodle_files(pupils, "_")), "class.csv": moodle_worksheet(pupils)}
    write(tmp_path, files)
    options = {"roster": tmp_path / "class.csv", "deals": [1, 2], "progress": False}
    standings = course.tournament(tmp_path / "all.zip", **options)
    assert standings.table[["entrant", "note"]].values.tolist() == [["Ann Lee", ""]]
    assert list(standings.skipped) == ["Bo Wu_2_assignsubmission_file_essay.docx"]
    assert standings.remarks == ["Nothing was handed in by Cy Orr."]


def test_names_in_a_zip_from_macos_keep_their_accents(tmp_path):
    # An ASCII name is written with no flag for UTF-8, which is how macOS writes every name.
    data = zipped(each("Zo??", "bob")).replace(b"Zo??", "Zoë".encode())
    assert list(sorted_out(write(tmp_path, {"all.zip": data}) / "all.zip")) == ["Zoë", "bob"]
