"""The files that were handed in, from a folder or a zip. They are only ever read."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from .. import notebooks
from ..storage import ClassroomError

MOST_BYTES, MOST_FILES = 50_000_000, 100_000
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "assignment.json")


@dataclass(frozen=True)
class Upload:
    parts: tuple[str, ...]  # of its path among the submissions
    notebook: notebooks.Notebook | None = None
    fault: str = ""  # why a file with a notebook's name is not one
    by_seed: bool = False  # only its numbers say whose it is

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def read_uploads(source: Path, but: Path) -> list[Upload]:
    """Every file in `source`, except those in the folder `but`."""
    if source.is_dir():
        found = _in_folder(source, but.resolve())
    elif zipfile.is_zipfile(source):
        found = _in_zip(source)
    else:
        raise ClassroomError(f"{source} is neither a folder nor a zip of submissions.")
    uploads: list[Upload] = []
    for parts, open_it in found:
        if len(uploads) == MOST_FILES:
            raise ClassroomError(f"{source} has over {MOST_FILES:,} files. Is it the right one?")
        if parts and not any(map(_is_clutter, parts)):
            uploads.append(
                _read(parts, open_it) if ".ipynb" in parts[-1].lower() else Upload(parts)
            )
    return sorted(uploads, key=lambda upload: upload.parts)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


_Found = Iterator[tuple[tuple[str, ...], Callable[[], IO[Any]] | None]]


def _in_folder(source: Path, but: Path, above: tuple[str, ...] = ()) -> _Found:
    for path in source.iterdir():
        parts = (*above, path.name.encode(errors="replace").decode())
        if path.is_symlink():  # it could point at a classmate's work, or the teacher's files
            yield parts, None
        elif not path.is_dir():
            yield parts, partial(path.open, "rb") if path.is_file() else None
        elif path.resolve() != but and not _is_clutter(path.name):
            yield from _in_folder(path, but, parts)


def _in_zip(source: Path) -> _Found:
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile:
        raise ClassroomError(f"{source} is damaged. Download it again.") from None
    with archive:
        for member in archive.infolist():
            name = member.filename
            with suppress(UnicodeError):  # macOS writes UTF-8 names, and doesn't say so
                name = name.encode("cp437").decode()
            parts = tuple(part for part in name.replace("\\", "/").split("/") if part.strip("."))
            if not member.is_dir():
                yield parts, partial(archive.open, member)


def _read(parts: tuple[str, ...], open_it: Callable[[], IO[Any]] | None) -> Upload:
    if open_it is None:
        return Upload(parts, fault="is a link, or some other thing that is not a file")
    try:
        with open_it() as file:
            content = file.read(MOST_BYTES + 1)
    except Exception:  # a damaged zip can fail in any decompressor's own way
        return Upload(parts, fault="could not be opened")
    if len(content) > MOST_BYTES:
        return Upload(parts, fault=f"is over {MOST_BYTES // 10**6} MB; clear its outputs")
    try:
        return Upload(parts, notebooks.read(content))
    except notebooks.Unreadable:
        return Upload(parts, fault="is damaged, or is not a notebook")
