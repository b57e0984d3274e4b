"""Re-execute the notebooks and regenerate the sheets, changing no file without need."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from .sheets import answered, blank_sheet
from .stills import keep_stills
from .storage import ClassroomError

# The same on every machine: no Python version, and no widget state.
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_QUIET = ["--log-level=ERROR", "--HistoryManager.hist_file=:memory:"]


def refresh(root: Path, lessons: Sequence[str] = ()) -> Iterator[Path]:
    """Refresh the notebooks whose names start with any of `lessons`, or all. Yields the changed."""
    project = root / "pyproject.toml"
    if not project.exists() or b'name = "mdplib"' not in project.read_bytes():
        raise ClassroomError("Run this in a checkout of the course: it overwrites the exercises.")
    jobs = {}
    for folder in "notebooks", "solutions":
        for path in sorted((root / folder).glob("*.ipynb")):
            if path.name.startswith(tuple(lessons) or ""):
                jobs[path] = nbformat.read(path, as_version=4)
                if folder == "solutions":
                    sheet = root / "exercises" / path.name
                    _protect_answers(sheet)
                    jobs[sheet] = blank_sheet(jobs[path])
    for lesson in lessons:
        if not any(path.name.startswith(lesson) for path in jobs):
            raise ClassroomError(f"No notebook's name starts with {lesson!r}. Try one such as 02.")
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for path, text in zip(jobs, pool.map(_executed, jobs, jobs.values()), strict=True):
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                path.write_text(text, encoding="utf-8", newline="\n")
                yield path


def _protect_answers(sheet: Path) -> None:
    if sheet.exists() and (tasks := answered(nbformat.read(sheet, as_version=4))):
        raise ClassroomError(
            f"{sheet} holds answers ({', '.join(tasks)}), which would be lost. "
            "Move or delete that file, and run this again."
        )


def _executed(path: Path, notebook: nbformat.NotebookNode) -> str:
    path.parent.mkdir(exist_ok=True)
    # With no folders to search, "python3" is this very Python, whatever else is installed.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        kernel,
        timeout=120,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=_QUIET,
    )
    try:
        client.execute(cwd=str(path.parent), cleanup_kc=True)
    except CellExecutionError as error:
        raise ClassroomError(f"{path} did not run.\n{error}") from None
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        cell.metadata = nbformat.from_dict(
            {key: value for key, value in cell.metadata.items() if key in ("nbgrader", "tags")}
        )
    keep_stills(notebook)
    return nbformat.writes(notebook) + "\n"
