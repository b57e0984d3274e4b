"""Read a class list, as a gradebook exports it."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..files.cells import read_rows
from ..models.names import listing
from .storage import ClassroomError, file_name, folded

# In order of preference. Canvas names its downloads by "ID", and so that comes first.
_IDS = ("id", "studentid", "idnumber", "studentnumber", "studentno", "학번", "sisuserid", "userid")
_IDS_TOO = ("username", "sisloginid", "loginid", "login", "email", "emailaddress", "identifier")
_NAMES = ("name", "fullname", "studentname", "student", "이름", "성명")
_NAME_PARTS = ("firstname", "givenname", "lastname", "surname", "familyname")
_NOT_STUDENTS = {"points possible", "student, test", "test student"}  # rows that Canvas adds
_LONGEST_ID = 120  # bytes, so that any file system takes it


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # other ids, by which a download may name them


def read_roster(
    path: Path, id_column: str | None = None, encoding: str | None = None
) -> list[Student]:
    wanted = (*_IDS, *_IDS_TOO, "student") if id_column is None else (_heading(id_column),)
    rows, known = read_rows(path, encoding), {*wanted, *_IDS, *_IDS_TOO, *_NAMES, *_NAME_PARTS}
    # A title may have a cell such as "ID" too, so the row with the most known headings is taken.
    heads = {n: {*map(_heading, row)} for n, row in enumerate(rows[:30])}
    counts = {n: len(own & known) for n, own in heads.items() if own & {*wanted}}
    top = max(counts, key=counts.__getitem__, default=None)
    if top is None:
        widest = max(rows[:10], key=lambda row: sum(map(bool, row)), default=[])
        raise ClassroomError(
            f"{path} has no column of ids: its headings seem to be {listing(widest)}. "
            "Head one of them `id`, or name it with --id-column."
        )
    records = [dict(zip(map(_heading, rows[top]), row, strict=False)) for row in rows[top + 1 :]]
    records = [r for r in records if not _NOT_STUDENTS & {*map(str.casefold, r.values())}]
    present = [heading for heading in wanted if heading in map(_heading, rows[top])]
    column = next((h for h in present if any(r.get(h) for r in records)), present[0])
    students: dict[str, Student] = {}
    for record in records:
        student = _student(record, column)
        if student.id or student.name:
            _check(student, students.get(folded(student.id)), path)
            students[folded(student.id)] = student
    if not students:
        raise ClassroomError(f"{path} lists no students under its headings.")
    return list(students.values())


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", folded(cell))


def _student(record: dict[str, str], column: str) -> Student:
    whole = [record[h] for h in _NAMES if h != column and record.get(h)][:1]
    name = " ".join(whole or [record[h] for h in _NAME_PARTS if record.get(h)])
    others = (
        record.get(h, "").removeprefix("Participant ") for h in (*_IDS, *_IDS_TOO) if h != column
    )
    return Student(record.get(column, ""), name, tuple(filter(None, others)))


def _check(student: Student, namesake: Student | None, path: Path) -> None:
    if not student.id:
        fault = f"{student.name!r} has no id. Fill it in, or choose another --id-column."
    elif namesake is not None and namesake != student:
        fault = (
            f"the id {student.id!r} is given twice, capitals aside. Give each student their own."
        )
    elif re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
        fault = f"a spreadsheet has rounded an id to {student.id}. Export the list again."
    elif len(file_name(student.id).encode()) > _LONGEST_ID:
        fault = f"{student.id[:30]!r}… is too long for an id. Choose another --id-column."
    else:
        return
    raise ClassroomError(f"In {path}, {fault}")
