"""Copy the course into a working folder, and open it."""

import os
import sys
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from .storage import write_whole

FIRST_LESSON = "notebooks/00_start_here.ipynb"
_RECORD = ".mdplib-copies"  # a line for each file copied: its SHA-256, a space, and its name


@dataclass
class Copies:
    written: int = 0
    kept: int = 0
    outdated: list[str] = field(default_factory=list)  # kept, although the course has a newer one


def course_root() -> Path:
    """Where the notebooks are: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "course" if (package / "course").is_dir() else package.parent


def course_files(solutions: bool) -> list[str]:
    root = course_root()
    patterns = ["notebooks/*.ipynb", "exercises/*.ipynb", "docs/*.md"]
    patterns += ["solutions/*.ipynb"] * solutions
    return [path.relative_to(root).as_posix() for p in patterns for path in sorted(root.glob(p))]


def copy_course(folder: Path, solutions: bool = True) -> Copies:
    """Copy the files that `folder` lacks, and renew those that are still exactly as copied."""
    record, copies = folder / _RECORD, Copies()
    lines = record.read_text("ascii", "replace").splitlines() if record.exists() else []
    as_copied = {name: digest for digest, _, name in (line.partition(" ") for line in lines)}
    for name in course_files(solutions):
        original, copy = (course_root() / name).read_bytes(), folder / name
        newest = sha256(original).hexdigest()
        present = sha256(copy.read_bytes()).hexdigest() if copy.is_file() else ""
        untouched = present == as_copied.get(name) and not copy.is_symlink()
        if not os.path.lexists(copy) or (untouched and present != newest):
            write_whole(copy, original)
            copies.written, present = copies.written + 1, newest
        else:
            copies.kept += 1
        if present == newest:
            as_copied[name] = newest
        elif as_copied.get(name, newest) != newest:
            copies.outdated.append(name)
    write_whole(record, "".join(f"{sha} {name}\n" for name, sha in as_copied.items()).encode())
    return copies


def launch(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on the first lesson until it is stopped."""
    from jupyterlab.labapp import LabApp

    arguments = [
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        "--ContentsManager.pre_save_hook=mdplib.classroom.stills.before_saving",
    ]
    if sys.platform != "win32" and os.geteuid() == 0:
        arguments.append("--allow-root")  # as in most containers
    os.chdir(folder)
    LabApp.launch_instance(argv=[*arguments, f"--ServerApp.root_dir={Path.cwd()}", *options])
