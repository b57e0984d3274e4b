"""The `mdplib` command."""

import argparse
import io
import sys
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .classroom.start import copy_course, launch
from .classroom.storage import ClassroomError
from .errors import ModelError
from .tasks.task import LESSONS


def main(arguments: list[str] | None = None) -> None:
    about = "A course on Markov chains, decisions and learning."
    parser = argparse.ArgumentParser(prog="mdplib", description=about)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[Any], None]) -> Callable[..., Any]:
        own = commands.add_parser(run.__name__[1:], help=run.__doc__, description=run.__doc__)
        own.set_defaults(run=run)
        return own.add_argument

    add = command(_start)
    where = "where to work (default: ~/mdplib-course); files that you have changed are kept"
    add("folder", nargs="?", type=_path, default="~/mdplib-course", metavar="DIR", help=where)
    add("--no-launch", action="store_true", help="only copy")
    add("--no-solutions", action="store_true", help="leave the solutions out")
    add("--no-browser", action="store_true", help="only print JupyterLab's address")
    add("--port", type=int, help="the port for JupyterLab")

    add = command(_assign)
    add("lessons", nargs="+", type=_lesson, metavar="LESSON", help="such as 04")
    add("--roster", required=True, type=_path, metavar="FILE", help="a class list, as CSV or xlsx")
    add("--out", required=True, type=_path, metavar="DIR", help="nothing there is overwritten")
    add("--id-column", metavar="HEADING", help="the roster's column of ids, if not the usual one")
    add("--encoding", metavar="NAME", help="the roster's, such as cp932, if names come out garbled")

    add = command(_grade)
    add("submissions", type=_path, metavar="SUBMISSIONS", help="a folder or a zip")
    add("--out", required=True, type=_path, metavar="OUT", help="the folder for the results")
    add("--assignment", type=_path, metavar="FILE", help="the assignment.json that assign wrote")
    add("--seconds", type=_count, default=20, metavar="N", help="for one statement (default: 20)")
    add("--jobs", type=_count, metavar="N", help="notebooks at once (default: the cores, up to 8)")
    add("--no-sandbox", action="store_true", help="run students' code with your own rights")

    add = command(_export)
    add("folder", type=_path, metavar="DIR", help="where to write the pages")
    add("--no-solutions", action="store_true", help="leave the solutions out")

    add = command(_refresh)
    add("lessons", nargs="*", metavar="LESSON", help="such as 02 (default: all)")

    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name in any script, on any console
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
    except (ClassroomError, ModelError) as error:
        sys.exit(str(error))
    except OSError as error:
        advice = " If it is open in a spreadsheet, close it." * isinstance(error, PermissionError)
        what = error.filename2 or error.filename or "a file"
        sys.exit(f"Cannot use {what}: {error.strerror}.{advice}")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _lesson(text: str) -> str:
    if (number := Path(text).name.partition("_")[0].zfill(2)) not in LESSONS:
        raise argparse.ArgumentTypeError(
            f"the sheets are {LESSONS[0]} to {LESSONS[-1]}, not {text!r}"
        )
    return number


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number, 1 or more, not {text!r}")
    return int(text)


def _start(options: argparse.Namespace) -> None:
    """Copy the course to a folder, and open JupyterLab."""
    folder = options.folder.resolve()
    try:
        copies = copy_course(folder, solutions=not options.no_solutions)
    except OSError as error:
        sys.exit(f"Cannot copy the course to {folder}: {error.strerror}. Name another folder.")
    counts = f"files copied: {copies.written}; already there and kept: {copies.kept}"
    print(f"Your course is in {folder} ({counts}).")
    if copies.outdated:
        print("These have newer versions. To get one, rename your copy and run this again:")
        print("\n".join(f"  {name}" for name in copies.outdated))
    if not options.no_launch:
        port = [] if options.port is None else [f"--port={options.port}"]
        launch(folder, port + ["--no-browser"] * options.no_browser)


def _assign(options: argparse.Namespace) -> None:
    """Write a sheet for each student, each with its own numbers."""
    from .classroom.assign import assign
    from .classroom.roster import read_roster

    students = read_roster(options.roster, options.id_column, options.encoding)
    written, kept = assign(options.lessons, students, options.out)
    print(f"Students: {len(students)}. Sheets written: {written}; already there and kept: {kept}.")
    print(f"The first is {students[0].id} {students[0].name}".strip() + ".")
    print(f"Give each student their folder from {options.out}.")
    print(f"Keep {options.out / 'assignment.json'} to yourself: grading needs it.")


def _grade(options: argparse.Namespace) -> None:
    """Run the students' notebooks, and write grades, feedback and a report."""
    from .classroom.grading.grade import grade

    limits = {"sandbox": not options.no_sandbox, "seconds": options.seconds, "jobs": options.jobs}
    try:
        marks, kept = grade(options.submissions, options.out, options.assignment, **limits)
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to carry on from here.")
    counts = Counter(mark.status for mark in marks)
    print(", ".join(f"{status}: {count}" for status, count in counts.most_common()))
    if counts["other givens"] and not options.assignment:
        print("Some sheets have numbers of their own. If you assigned them, add --assignment.")
    for path in kept:
        print(f"The table that you had edited is kept as {path}.")
    print(
        f"Open {options.out / 'report.html'}. Beside it are grades.csv, written.csv and feedback."
    )


def _export(options: argparse.Namespace) -> None:
    """Write the course as web pages, for readers without Python."""
    from .classroom.export import export

    pages = export(options.folder, solutions=not options.no_solutions)
    print(f"Pages written: {pages}. Open {options.folder / 'index.html'}.")


def _refresh(options: argparse.Namespace) -> None:
    """Re-execute the notebooks, and regenerate the sheets."""
    if not find_spec("nbgrader"):
        sys.exit("This needs the development tools. In a checkout, run: python run.py refresh")
    from .classroom.refresh import refresh

    changed = [path.relative_to(Path.cwd()) for path in refresh(Path.cwd(), options.lessons)]
    print("\n".join(f"Updated {path}" for path in changed) or "Nothing changed.")
