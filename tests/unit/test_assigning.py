"""`mdplib assign`, its rosters, and the record that must open in every later release."""

import json
from pathlib import Path

import nbformat
import openpyxl
import pytest

from mdplib.classroom import notebooks
from mdplib.classroom.record import Record, digest
from mdplib.classroom.roster import Student, read_roster
from mdplib.classroom.sheets import answered
from mdplib.classroom.storage import ClassroomError
from mdplib.cli import main
from mdplib.tasks.task import LESSONS

SHEET = "04_n_step_prediction.ipynb"
STORED = Path(__file__).parent / "stored"


def assign(folder, roster, *lessons):
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    out = folder / "out"
    main(
        ["assign", *(lessons or ["04"]), "--roster", str(folder / "roster.csv"), "--out", str(out)]
    )
    return out


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.ipynb")}


def test_each_student_gets_a_blank_sheet_with_numbers_of_their_own(tmp_path):
    out = assign(tmp_path, "id\n" + "\n".join(f"{n:03}" for n in range(12)), "4", "07")
    record = Record.load(out / "assignment.json")
    assert json.loads((out / "assignment.json").read_bytes())["format"] == 1
    assert len({givens for _, givens in record.sheets.values()}) == len(contents(out)) == 24
    sheet = nbformat.read(out / "007" / SHEET, as_version=4)
    assert not answered(sheet)
    assert not any(cell.get("outputs") or "](../" in cell.source for cell in sheet.cells)
    assert notebooks.read((out / "007" / SHEET).read_bytes()).seeds == [
        record.sheets["007", "04"][0]
    ]


def test_running_it_again_adds_late_joiners_and_overwrites_nothing(tmp_path):
    out = assign(tmp_path, "id\nana\nbo\ndee")
    (out / "ana" / SHEET).write_text("her work")
    first, before = Record.load(out / "assignment.json").sheets, contents(out)
    (out / "bo" / SHEET).unlink()
    assign(tmp_path, "id\ncy\nbo\nana")
    assert contents(out) == before | {out / "cy" / SHEET: (out / "cy" / SHEET).read_bytes()}
    assert first.items() < Record.load(out / "assignment.json").sheets.items()


def test_an_id_is_not_passed_to_someone_else(tmp_path):
    assign(tmp_path, "id,name\n1,Ana Lee")
    assign(tmp_path, 'id,name\n1,"Lee, Anna"')
    with pytest.raises(SystemExit, match="is now 'Aaron Lee'"):
        assign(tmp_path, "id,name\n1,Aaron Lee\n2,Ana Lee")


def test_a_lost_record_is_rebuilt_from_the_sheets(tmp_path):
    record = assign(tmp_path, "id\nana") / "assignment.json"
    before = record.read_bytes()
    record.unlink()
    assign(tmp_path, "id\nana")
    assert record.read_bytes() == before


def test_ids_stay_text_in_paths_and_sheets(tmp_path):
    out = assign(
        tmp_path, "id,name\n../up,a\n/abs,b\nCON,c\n<b>$x$,d\n김민준,e\nassignment.json,f\n"
    )
    names = {path.parent.name for path in contents(tmp_path) if path.parent.parent == out}
    assert names == {"%2E.%2Fup", "%2Fabs", "%43ON", "%3Cb%3E$x$", "김민준", "%61ssignment.json"}
    assert b"&#60;b&#62;&#36;x&#36;" in (out / "%3Cb%3E$x$" / SHEET).read_bytes()


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        (
            'Student,ID,SIS User ID,HW 1\n" Points Possible",,,6\n"Ng, Ana",4012,s01,\n',
            "utf-8",
            Student("4012", "Ng, Ana", ("s01",)),
        ),
        (
            "First name,Last name,ID number,Email address\nAna,Ng,,ana@example.org\n",
            "utf-8-sig",
            Student("ana@example.org", "Ana Ng"),
        ),
        (
            "2027학년도 1학기 수강생 명단\n\n학번;이름;학과\n0123;김민준;수학과\n",
            "cp949",
            Student("0123", "김민준"),
        ),
        ("Course,MATH101\nID,4411\n\nName,Student ID\nAna,1001\n", "utf-8", Student("1001", "Ana")),
        ("Student_ID\tName\n NA \tJosé\n", "utf-16", Student("NA", "José")),
    ],
)
def test_rosters_as_gradebooks_export_them(tmp_path, text, encoding, expected):
    (tmp_path / "roster").write_text(text, encoding=encoding)
    assert read_roster(tmp_path / "roster") == [expected]


def test_a_roster_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Class list"], ["Matrikel", "Name"], [20271234, "Ana"]:
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx", "matrikel") == [Student("20271234", "Ana")]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("name,group\nAna,1", "'name', 'group'.*--id-column"),
        ("id,name\nab,Ana\nAB,Bo", "'AB' is given twice"),
        ("id,name\n1,Ana\n,Bo", "'Bo' has no id"),
        ("id,name\n2.02E+09,Ana", "rounded"),
        ("id,name\n", "no students"),
    ],
)
def test_a_bad_roster_is_explained_and_nothing_is_written(tmp_path, roster, message):
    with pytest.raises(SystemExit, match=message):
        assign(tmp_path, roster)
    assert not (tmp_path / "out").exists()


def test_a_stored_assignment_of_format_1_still_opens():
    """It holds every sheet, so this also fails if any seed's givens change. Never rewrite it."""
    record = Record.load(STORED / "assignment-1.json")
    assert record.students["007"] == Student("007", "김민준", ("minjun",))
    assert {lesson for _, lesson in record.sheets} == set(LESSONS[:16])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "newer"),
        (digest("04", 0), "0", "edited"),
        ("{", "[", "is not an"),
    ],
)
def test_a_record_that_cannot_be_trusted_is_refused(tmp_path, old, new, message):
    text = (STORED / "assignment-1.json").read_text().replace(old, new)
    (tmp_path / "assignment.json").write_text(text)
    with pytest.raises(ClassroomError, match=message):
        Record.load(tmp_path / "assignment.json")
