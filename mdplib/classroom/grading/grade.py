"""The whole of `mdplib grade`, from the submissions to the files that it writes."""

from pathlib import Path

from ..record import Record
from ..storage import ClassroomError
from . import pages, tables
from .marking import Mark, mark_class
from .owners import by_owner
from .sandbox import Sandbox
from .supervisor import Supervisor
from .uploads import read_uploads


def grade(
    submissions: Path,
    out: Path,
    assignment: Path | None = None,
    *,
    sandbox: bool = True,
    seconds: float = 20,
    jobs: int | None = None,
) -> tuple[list[Mark], list[Path]]:
    """Gives the marks, and where any tables that the teacher had edited were moved to."""
    if out.resolve() == submissions.resolve():
        raise ClassroomError(
            "Give --out a folder of its own, so that the submissions stay as they are."
        )
    if assignment and assignment.is_dir():
        assignment /= "assignment.json"
    record = Record.load(assignment) if assignment else None
    tables.read_written(out)  # so that a fault in it is found before the wait
    owned = by_owner(read_uploads(submissions, but=out), record)
    if not any(owned.values()):
        raise ClassroomError(f"There are no submissions in {submissions}.")
    private = [submissions if submissions.is_dir() else submissions.parent, out]
    box = Sandbox(sandbox, private + ([assignment.parent] if assignment else []))
    marks = mark_class(owned, record, Supervisor(box, seconds), out / ".runs", jobs)

    tables.require_no_loss(out, marks)
    written = tables.with_new_answers(tables.read_written(out), marks)
    kept = tables.write_tables(out, marks, written)
    pages.write_feedback(out / "feedback", marks, written)
    pages.write_report(out / "report.html", marks)
    return marks, kept
