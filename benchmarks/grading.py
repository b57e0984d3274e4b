"""Grade the same hundred notebooks with `mdplib grade`, in its sandbox, and with nbgrader."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import pandas as pd
import psutil
from nbgrader.api import Gradebook

from .measure import heading, row

_ROOT, _SHEET, _STUDENTS = Path(__file__).parents[1], "04_n_step_prediction.ipynb", 100


def run(only: str) -> None:
    if only not in "grading":
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder, students = Path(scratch), [f"s{n:03}" for n in range(_STUDENTS)]
        (folder / "source/week").mkdir(parents=True)
        shutil.copy(_ROOT / "solutions" / _SHEET, folder / "source/week")
        _timed(folder, "nbgrader generate_assignment week")
        for number, student in enumerate(students):  # one in four hands in a blank sheet
            origin = "source/week" if number % 4 else "release/week"
            notebook = nbformat.read(folder / origin / _SHEET, as_version=4)
            # mdplib would run identical notebooks only once.
            notebook.cells.append(nbformat.v4.new_code_cell(f"author = {student!r}"))
            (folder / "submitted" / student / "week").mkdir(parents=True)
            nbformat.write(notebook, folder / "submitted" / student / "week" / _SHEET)
        ours = _timed(folder, "mdplib grade submitted --out graded")
        theirs = _timed(folder, "nbgrader autograde week")
        scores = pd.read_csv(folder / "graded/grades.csv", index_col="student")["score"]
        with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
            if any(book.find_submission("week", who).score != scores[who] for who in students):
                raise SystemExit("The two graders gave different scores.")
    heading("work", "mdplib", "nbgrader autograde", "ratio", "target")
    cells = (f"{seconds:.0f} s, {megabytes:.0f} MB" for seconds, megabytes in (ours, theirs))
    row(f"grade {_STUDENTS} notebooks", *cells, f"{theirs[0] / ours[0]:.1f}×", "3×")


def _timed(folder: Path, command: str) -> tuple[float, float]:
    """Seconds, and the most megabytes that the command and its children held at once."""
    began, most, log = time.perf_counter(), 0, folder / "log.txt"
    with log.open("w") as said:
        process = psutil.Popen(
            [sys.executable, "-m", *command.split()],
            cwd=folder,
            env={**os.environ, "JUPYTER_DATA_DIR": str(folder / "jupyter")},
            stdout=said,
            stderr=subprocess.STDOUT,
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(member.memory_info().rss for member in family))
            time.sleep(0.2)
    if process.returncode:
        raise SystemExit(f"{command} failed:\n{log.read_text()[-2000:]}")
    return time.perf_counter() - began, most / 1e6
