"""The teacher's record of who was given which numbers: assignment.json."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..tasks.task import LESSONS, tasks_of
from .roster import Student
from .storage import ClassroomError, write_whole

FORMAT = 1


@dataclass
class Record:
    students: dict[str, Student] = field(default_factory=dict)
    # By student and lesson: the seed, and a digest of the givens that it stood for.
    sheets: dict[tuple[str, str], tuple[int, str]] = field(default_factory=dict)

    @staticmethod
    def load(path: Path) -> "Record":
        record = Record()
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                raise ClassroomError(f"{path} was written by a newer mdplib. Upgrade this one.")
            for entry in stored["students"]:
                student = Student(entry["id"], entry["name"], tuple(entry["aliases"]))
                record.students[student.id] = student
                for lesson, sheet in entry["sheets"].items():
                    record.sheets[student.id, lesson] = int(sheet["seed"]), sheet["givens"]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ClassroomError(
                f"{path} is not an assignment.json as `mdplib assign` writes it."
            ) from None
        for (_, lesson), (seed, givens) in record.sheets.items():
            if lesson not in LESSONS or digest(lesson, seed) != givens:
                raise ClassroomError(
                    f"The givens of sheet {lesson} have been edited since {path} was written, so "
                    "right answers would be marked wrong. Use the mdplib that assigned it."
                )
        return record

    def save(self, path: Path) -> None:
        entries = {
            id: {"id": id, "name": student.name, "aliases": student.aliases, "sheets": {}}
            for id, student in self.students.items()
        }
        for (id, lesson), (seed, givens) in self.sheets.items():
            entries[id]["sheets"][lesson] = {"seed": seed, "givens": givens}  # type: ignore[index]
        stored = {"format": FORMAT, "students": list(entries.values())}
        write_whole(path, json.dumps(stored, indent=1).encode())


def digest(lesson: str, seed: int) -> str:
    """Changes if any number that the sheet shows does. A task with no givens doesn't count."""
    shown = [givens for task in tasks_of(lesson).values() if (givens := vars(task.givens(seed)))]
    return hashlib.sha256(json.dumps(_listed(shown)).encode()).hexdigest()[:16]


def _listed(value: Any) -> Any:
    """Nested lists of text, the same under any version of NumPy or pandas."""
    if isinstance(value, pd.DataFrame):
        value = value.to_dict("split")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict | list | tuple):
        return list(map(_listed, value.items() if isinstance(value, dict) else value))
    return f"{value:.9g}" if isinstance(value, float) else str(value)
