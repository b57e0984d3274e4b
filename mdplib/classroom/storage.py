"""Files that a teacher keeps: safe names for them, and writing that cannot leave half of one."""

import re
import unicodedata
from pathlib import Path

_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|%]|^[. ]|[. ]$')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|assignment\.json)(\..*)?", re.IGNORECASE)


class ClassroomError(Exception):
    """A command cannot go on. The message says what to do."""


def file_name(student: str) -> str:
    """The id as one harmless part of a path on any system. `urllib.parse.unquote` undoes it."""
    name = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", student)
    return f"%{ord(name[0]):02X}{name[1:]}" if _RESERVED.fullmatch(name) else name


def folded(name: str) -> str:
    """The same for any two names that a file system might confuse."""
    return unicodedata.normalize("NFKC", name).casefold()


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
