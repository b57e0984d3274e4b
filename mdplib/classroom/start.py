"""Copy the course into a working folder, and open it."""

import os
import sys
from pathlib import Path

from .storage import write_whole

FIRST_LESSON = "notebooks/00_start_here.ipynb"


def course_root() -> Path:
    """Where the notebooks are: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "course" if (package / "course").is_dir() else package.parent


def copy_course(folder: Path, solutions: bool = True) -> tuple[int, int]:
    """Copy the files that `folder` lacks. Gives the numbers copied and left as they were."""
    root = course_root()
    patterns = ["notebooks/*.ipynb", "exercises/*.ipynb", "docs/*.md"]
    patterns += ["solutions/*.ipynb"] * solutions
    originals = [path for pattern in patterns for path in sorted(root.glob(pattern))]
    copied = 0
    for original in originals:
        copy = folder / original.relative_to(root)
        if not os.path.lexists(copy):
            write_whole(copy, original.read_bytes())
            copied += 1
    return copied, len(originals) - copied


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
