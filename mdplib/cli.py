"""The `mdplib` command."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from .classroom.start import copy_course, launch


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="mdplib", description="A course on Markov chains.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    start = commands.add_parser("start", help="copy the course to a folder, and open JupyterLab")
    start.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("~/mdplib-course"),
        metavar="DIR",
        help="where to work (default: ~/mdplib-course); files already there are never changed",
    )
    start.add_argument("--no-launch", action="store_true", help="only copy")
    start.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    start.add_argument("--no-browser", action="store_true", help="only print JupyterLab's address")
    start.add_argument("--port", type=int, help="the port for JupyterLab")
    start.set_defaults(run=_start)

    refresh = commands.add_parser("refresh", help="re-execute notebooks and regenerate the sheets")
    refresh.add_argument("lessons", nargs="*", metavar="LESSON", help="such as 02 (default: all)")
    refresh.set_defaults(run=_refresh)

    options = parser.parse_args(arguments)
    options.run(options)


def _start(options: argparse.Namespace) -> None:
    folder = options.folder.expanduser().resolve()
    try:
        copied, kept = copy_course(folder, solutions=not options.no_solutions)
    except OSError as error:
        sys.exit(f"Cannot copy the course to {folder}: {error.strerror}. Name another folder.")
    print(f"Your course is in {folder} (files copied: {copied}; already there and kept: {kept}).")
    if not options.no_launch:
        port = [] if options.port is None else [f"--port={options.port}"]
        launch(folder, port + ["--no-browser"] * options.no_browser)


def _refresh(options: argparse.Namespace) -> None:
    if not find_spec("nbgrader"):
        sys.exit("This needs the development tools. In a checkout, run: python run.py refresh")
    from .classroom.refresh import RefreshError, refresh

    try:
        changed = [path.relative_to(Path.cwd()) for path in refresh(Path.cwd(), options.lessons)]
    except RefreshError as error:
        sys.exit(str(error))
    print("\n".join(f"Updated {path}" for path in changed) or "Nothing changed.")
