"""Whose file is whose, from the names that Canvas, Moodle or a teacher gave them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from urllib.parse import unquote

from ...tasks.task import LESSONS
from .. import notebooks
from ..record import Record
from ..roster import Student
from ..storage import folded
from .uploads import Upload

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^\W\d_][^_]*)_(?:LATE_|late_)?(?P<number>\d+)_[1-9]\d{2,}_")


@dataclass(frozen=True)
class Label:
    """What one part of a path says of its owner."""

    text: str
    name: str = ""
    number: str = ""  # the learning platform's own


def by_owner(uploads: Sequence[Upload], record: Record | None) -> dict[Student, list[Upload]]:
    """Every student in the record, and anyone else who handed something in."""
    students = list(record.students.values()) if record else []
    directory, depth = _Directory(students), _wrapping(uploads)
    owned: dict[Student, list[Upload]] = {student: [] for student in students}
    unclaimed = []
    for upload in uploads:
        labels = [_label(upload.parts[n:]) for n in range(len(upload.parts))]
        if student := directory.find(labels):
            owned[student].append(upload)
        elif upload.notebook or upload.fault:
            unclaimed.append(upload)
        elif not record and len(labels) > depth and (len(labels) > depth + 1 or labels[-1].number):
            unclaimed.append(upload)  # it is someone's, though it is not a notebook

    # Failing a name, a sheet is taken to be from the student who was given it, unless they have
    # handed in one of their own.
    issued = record.sheets.items() if record else ()
    holders = {(lesson, seed): id for (id, lesson), (seed, _) in issued}
    handed_in = {(s.id, u.notebook.lesson) for s, own in owned.items() for u in own if u.notebook}
    for upload, owner in zip(unclaimed, _strangers(unclaimed, depth), strict=True):
        sheet = upload.notebook
        id = holders.get((sheet.lesson, sheet.seeds[-1])) if sheet and sheet.seeds else None
        if record and sheet and id and (id, sheet.lesson) not in handed_in:
            owned[record.students[id]].append(replace(upload, by_seed=True))
        else:
            owned.setdefault(owner, []).append(upload)
    return owned


def _strangers(uploads: Sequence[Upload], depth: int) -> list[Student]:
    """Students made up from the paths. Two whose paths give the same id get longer ones."""
    places = [(u.parts[:depth], _label(u.parts[min(depth, len(u.parts) - 1) :])) for u in uploads]
    alike = defaultdict(set)
    for folders, label in places:
        alike[label.text].add((folders, label))
    students = []
    for (folders, label), upload in zip(places, uploads, strict=True):
        id = label.text or upload.parts[-1]
        if len({other for _, other in alike[label.text]}) > 1:
            id = f"{label.name}_{label.number}".strip("_") or id
        elif len(alike[label.text]) > 1:
            id = "/".join([*folders, id])
        students.append(Student(id, label.name))
    return students


def _label(parts: Sequence[str]) -> Label:
    first = unicodedata.normalize("NFC", parts[0])
    if found := _MOODLE.match(first):
        return Label(found["name"], found["name"], found["number"])
    if len(parts) > 1:
        return Label(unquote(first))
    sheets = "|".join(notebooks.blank_path(lesson).stem for lesson in LESSONS)
    stem = re.sub(r"(?i)\.ipynb.*|\.\w{1,4}$", "", first)
    before, *after = re.split(rf"(?:{sheets})(?:-Copy\d+|-\d\b| ?\(\d+\))?", stem)
    if found := _CANVAS.match(before):
        return Label(found["number"], found["name"], found["number"])
    return Label(unquote(before.strip(" _-") or "".join(after).strip(" _-")))


def _wrapping(uploads: Sequence[Upload]) -> int:
    """How many levels of folder lie above the students: one for the class, or one a section."""
    sheets, depth = [(u.parts, u.notebook.lesson) for u in uploads if u.notebook], 0
    while sheets and all(len(parts) > depth + 1 for parts, _ in sheets):
        if any(_label(parts[depth:]).number for parts, _ in sheets):
            break
        inner = {
            (parts[: depth + 1], _label(parts[depth + 1 :]), lesson) for parts, lesson in sheets
        }
        # A student's own folder holds each sheet once, and a class's holds it under many names.
        names = Counter((folders, lesson) for folders, label, lesson in inner if label.text)
        sole = len({folders for folders, *_ in inner}) == 1
        deep = all(len(parts) > depth + 2 for parts, _ in sheets)
        crowd = max(names.values(), default=0) > 1
        downloaded = all(label.number for _, label, _ in inner)
        if not (downloaded or (sole and (crowd or deep)) or (crowd and deep)):
            break
        depth += 1
    return depth


class _Directory:
    def __init__(self, students: Sequence[Student]) -> None:
        self._ids = {folded(student.id): student for student in students}
        self._aliases, self._names = defaultdict(set), defaultdict(set)
        for student in students:
            for alias in student.aliases:
                self._aliases[folded(alias)].add(student)
            for spelling in spellings(student.name):
                self._names[spelling].add(student)

    def find(self, labels: Sequence[Label]) -> Student | None:
        """The student that a path names outright or, failing that, in part."""
        clues = chain(*map(self._outright, labels), map(self._in_part, labels))
        return next((next(iter(found)) for found in clues if len(found) == 1), None)

    def _outright(self, label: Label) -> list[set[Student]]:
        if not label.number:
            return [self._numbered(label.text), self._named(label.text)]
        # A platform's own number may be someone else's id by chance, so the name comes first.
        named, numbered = self._named(label.name), self._numbered(label.number)
        return [named & numbered, named, self._numbered(label.name), numbered]

    def _in_part(self, label: Label) -> set[Student]:
        """A short number is more likely to be a week than an id."""
        words = re.split(r"[\s_,()-]+", label.text)
        ids = [self._numbered(word) for word in words if len(word) > 4 or not word.isdecimal()]
        return set().union(
            *ids, *(self._named(" ".join(pair)) for pair in (*pairwise(words), *zip(words)))
        )

    def _numbered(self, id: str) -> set[Student]:
        exact = self._ids.get(folded(id))
        return {exact} if exact else self._aliases.get(folded(id), set())

    def _named(self, name: str) -> set[Student]:
        return {student for way in spellings(name) for student in self._names.get(way, ())}


def spellings(name: str) -> set[str]:
    """With the family name first or last, and without what downloads drop: spaces and accents."""
    plain = "".join(
        x for x in unicodedata.normalize("NFKD", name.casefold()) if x.isalnum() or x in " ,_"
    )
    words = re.findall(r"[^ ,_]+", plain)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
