"""Runs inside the sandbox: executes a notebook's cells, and reports its answers as plain data.

Nothing here is trusted, since the student's code shares the process. It announces each statement
before running it, so that one which hangs or crashes can be left out of the next attempt.
"""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...tasks.answers import collect
from ...tasks.judging import Status, Verdict
from ...tasks.sheet import Sheet
from ...tasks.task import tasks_of

OUT_OF_MEMORY = 77


def main() -> None:
    job = json.load(sys.stdin)
    channel = os.fdopen(os.dup(1), "w", buffering=1)
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (job["memory"], job["memory"]))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # The key is out of reach, and a check must not stop the rest of its cell.
    for name in "check", "hint", "progress", "verdict":
        setattr(Sheet, name, lambda *_: Verdict(Status.BLANK, ""))

    def report(dumps: Any = json.dumps, **message: Any) -> None:
        channel.write(dumps(message) + "\n")

    shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.displayhook.compute_format_data = lambda _: ({}, {})  # type: ignore[method-assign]
    shell.report, shell.skipped = report, job["skip"]
    for shell.cell, source in enumerate(job["cells"], 1):
        shell.statement = 0
        report(step=f"{shell.cell}.0")
        if f"{shell.cell}.0" not in job["skip"]:
            result = shell.run_cell(source, store_history=True)
            error = result.error_before_exec or result.error_in_exec
            if isinstance(error, MemoryError):  # what it has hoarded would starve the later cells
                os._exit(OUT_OF_MEMORY)
            if error is not None:
                with suppress(Exception):
                    report(cell=shell.cell, error=f"{type(error).__name__}: {error}"[:300])
    for name, task in tasks_of(job["lesson"]).items():
        if not task.written and name not in job["skip"]:
            report(step=name)
            report(task=name, **asdict(collect(task, job["seed"], shell.user_ns)))
    report(done=True)
    os._exit(0)  # without waiting for any thread that the notebook has left running


class _Shell(InteractiveShell):
    """IPython, so that magics work as they do in Jupyter, but with nothing to show."""

    cell: int
    statement: int
    report: Any
    skipped: list[str]

    async def run_code(self, *arguments: Any, **options: Any) -> Any:
        self.statement += 1
        if (step := f"{self.cell}.{self.statement}") in self.skipped:
            return True  # as after an error, the rest of the cell is not run
        self.report(step=step)
        return await super().run_code(*arguments, **options)

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def showtraceback(self, *_: Any, **__: Any) -> None:
        pass
