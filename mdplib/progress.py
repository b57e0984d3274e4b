"""A progress bar that appears only once a job has kept its user waiting."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

PATIENCE = 2.0  # seconds

Report: TypeAlias = Callable[[int], None]  # is told how much more has been done


@contextmanager
def progress(job: str, unit: str, total: int | None = None) -> Iterator[Report]:
    began, done, bar = time.monotonic(), 0, None

    def report(more: int) -> None:
        nonlocal done, bar
        done += more
        if bar is not None:
            bar.update(more)
        elif time.monotonic() - began > PATIENCE and _someone_is_watching():
            from tqdm.auto import tqdm

            shown = tqdm(desc=job, unit=f" {unit}", total=total, initial=done, leave=False)
            bar = bars.enter_context(shown)

    with ExitStack() as bars:
        yield report


def _someone_is_watching() -> bool:
    """Not when a program runs a notebook, as nbval does: it would store or compare the bar."""
    kernel = "ipykernel" in sys.modules and getattr(
        sys.modules["IPython"].get_ipython(), "kernel", None
    )
    return not kernel or bool(kernel.get_parent()["content"].get("allow_stdin"))
