"""Each lesson in Chromium: how long it runs, and how soon its picture follows a key press."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import expect, sync_playwright

from tests.browser import lab

from .measure import heading, row

_PRESSES = 7
_INTERACT = """
import ipywidgets, matplotlib.pyplot as plt
@ipywidgets.interact(p=(0.0, 1.0, 0.01))
def bars(p=0.5):
    plt.figure(figsize=(4, 3)); plt.bar(["a", "b"], [p, 1 - p]); plt.show()
"""
# Timed inside the page, from the key going down until a new picture is in it.
_STOPWATCH = """area => {
  let pressed;
  window.addEventListener("keydown", () => (pressed = performance.now()), true);
  new MutationObserver(changes => {
    const added = changes.flatMap(change => [...change.addedNodes]);
    if (added.some(node => node.matches?.("svg, img") || node.querySelector?.("svg, img")))
      window.lap ??= performance.now() - pressed;
  }).observe(area, { childList: true, subtree: true });
}"""


def run(only: str) -> None:
    expect.set_options(timeout=60_000)
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        lab.serving(Path(home)) as address,
    ):
        browser = playwright.chromium.launch(executable_path=lab.find_chromium()).new_context()
        page = lab.open_notebook(
            browser.new_page(), address, f"lab/tree/exercises/{lab.LESSONS[1].name}"
        )
        lab.run_in_first_cell(page, _INTERACT)
        expect(page.locator(".widget-interact img")).to_be_visible()
        (peer,) = _delays(page, ".widget-interact", ".widget-interact")
        print(f"\n`interact` with a matplotlib bar chart: {peer:.0f} ms")
        heading("lesson", "Run All", "typical control", "slowest control", "ratio of the slowest")
        for path in (path for path in lab.LESSONS if only in path.name):
            page.close()
            lab.stop_kernels(browser, address)
            page = lab.open_notebook(browser.new_page(), address, f"lab/tree/notebooks/{path.name}")
            seconds = _run_lesson(page)
            delays = _delays(page, ".mdplib-explorer", ".mdplib-screen")
            typical, slowest = statistics.median(delays), max(delays)
            row(
                path.name[:2],
                f"{seconds:.1f} s",
                f"{typical:.0f} ms",
                f"{slowest:.0f} ms",
                f"{peer / slowest:.1f}×",
            )


def _run_lesson(page: Any) -> float:
    began = time.perf_counter()
    lab.run_all(page)
    page.wait_for_function(
        """document.querySelector(".mdplib-screen svg") &&
        [...document.querySelectorAll(".jp-InputPrompt")].every(p => p.textContent != "[*]:")""",
        polling=100,
        timeout=120_000,
    )
    return time.perf_counter() - began


def _delays(page: Any, widget: str, picture: str) -> list[float]:
    """The median milliseconds for each control."""
    page.locator(picture).evaluate(_STOPWATCH)
    medians = []
    for control in page.locator(widget).locator(lab.CONTROLS).all():
        laps = []
        for _ in range(_PRESSES):
            page.evaluate("window.lap = null")
            control.press(lab.key_for(control))
            page.wait_for_timeout(150)  # asking sooner would slow what is being timed
            page.wait_for_function("window.lap || !document.body.innerText.includes('| Busy')")
            laps += filter(None, [page.evaluate("window.lap")])  # a second Reset changes nothing
        medians.append(statistics.median(laps))
    return medians
