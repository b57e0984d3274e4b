"""Whose file is whose, from the names that Canvas, Moodle or a teacher gave them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from ...tasks.task import LESSONS
from .. import notebooks
from ..record import Record
from ..roster import Student
from ..storage import folded
from .uploads import Upload

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^\W\d_][^_]*)_(?:LATE_|late_)?(?P<number>\d+)_\d{3,}_")


@dataclass(frozen=True)
class Label:
    """What a path says of its owner."""

    text: str
    name: str = ""
    number: str = ""  # the learning platform's own


def by_owner(uploads: Sequence[Upload], record: Record | None) -> dict[Student, list[Upload]]:
    """Every student in the record, and anyone else who handed something in."""
    students = list(record.students.values()) if record else []
    directory = _Directory(students)
    depth = _wrapping(uploads, directory)
    labels = [_label(upload.parts[depth:]) for upload in uploads]
    owned: dict[Student, list[Upload]] = {student: [] for student in students}
    unclaimed = []
    for upload, label in zip(uploads, labels, strict=True):
        if student := directory.find(label):
            owned[student].append(upload)
        elif upload.notebook or upload.fault or len(upload.parts) > depth + 1 or label.number:
            unclaimed.append((upload, label))

    # Failing a name, a sheet is taken to be from the student who was given it, unless they have
    # handed in one of their own.
    holders = {
        (lesson, seed): id for (id, lesson), (seed, _) in (record.sheets if record else {}).items()
    }
    handed_in = {(s.id, u.notebook.lesson) for s, own in owned.items() for u in own if u.notebook}
    numbers = defaultdict(set)
    for _, label in unclaimed:
        numbers[label.text].add(label.number)
    for upload, label in unclaimed:
        sheet = upload.notebook
        id = holders.get((sheet.lesson, sheet.seeds[-1])) if sheet and sheet.seeds else None
        if record and sheet and id and (id, sheet.lesson) not in handed_in:
            owner = record.students[id]
        else:
            namesakes = len(numbers[label.text]) > 1
            text = f"{label.text}_{label.number}" if namesakes else label.text
            owner = Student(text or upload.parts[-1], label.name)
        owned.setdefault(owner, []).append(upload)
    return owned


def _label(parts: Sequence[str]) -> Label:
    first = unicodedata.normalize("NFC", parts[0])
    if found := _MOODLE.match(first):
        return Label(found["name"], found["name"], found["number"])
    if len(parts) > 1:
        return Label(unquote(first))
    if found := _CANVAS.match(first):
        return Label(found["number"], found["name"], found["number"])
    sheets = "|".join(notebooks.blank_path(lesson).stem for lesson in LESSONS)
    stem = re.sub(r"(?i)\.ipynb.*|\.\w{1,4}$", "", first)
    return Label(
        unquote(re.sub(rf"[ _-]*(?:{sheets})(?:-Copy\d+|-\d\b| ?\(\d+\))?[ _-]*", "", stem))
    )


def _wrapping(uploads: Sequence[Upload], directory: "_Directory") -> int:
    """How many folders enclose the whole class, as when a teacher zips a folder."""
    depth = 0
    while all(len(upload.parts) > depth + 1 for upload in uploads):
        tops = {upload.parts[depth] for upload in uploads}
        label = _label(uploads[0].parts[depth:]) if len(tops) == 1 else None
        if label is None or label.number or directory.find(label):
            break
        inner = [(_label(upload.parts[depth + 1 :]), upload) for upload in uploads]
        # One student's own folder holds each sheet once, and a class's holds it under many names.
        named = {(label.text, u.notebook.lesson) for label, u in inner if u.notebook and label.text}
        crowd = len(named) > len({lesson for _, lesson in named})
        nested = len({upload.parts[depth + 1] for upload in uploads}) == 1
        nested &= all(len(upload.parts) > depth + 2 for upload in uploads)
        if not (
            crowd or nested or any(label.number or directory.find(label) for label, _ in inner)
        ):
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
            for spelling in _spellings(student.name):
                self._names[spelling].add(student)

    def find(self, label: Label) -> Student | None:
        """The one student that the label can mean, if there is just one."""
        if label.number:
            # A platform's own number may be someone else's id by chance, so the name comes first.
            named, numbered = self._named(label.name), self._numbered(label.number)
            clues = [named & numbered, named, numbered, self._numbered(label.name)]
        else:
            words = re.split(r"[\s_,()-]+", label.text)
            in_part = {student for word in words for student in self._numbered(word)}
            clues = [self._numbered(label.text), self._named(label.text), in_part]
        return next((next(iter(found)) for found in clues if len(found) == 1), None)

    def _numbered(self, id: str) -> set[Student]:
        exact = self._ids.get(folded(id))
        return {exact} if exact else self._aliases.get(folded(id), set())

    def _named(self, name: str) -> set[Student]:
        return {student for way in _spellings(name) for student in self._names.get(way, ())}


def _spellings(name: str) -> set[str]:
    """With the family name first or last, and without what downloads drop: spaces and accents."""
    plain = "".join(
        x for x in unicodedata.normalize("NFKD", name.casefold()) if x.isalnum() or x in " ,_"
    )
    words = re.findall(r"[^ ,_]+", plain)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
