"""What the tests of several kinds of explorer share."""

from xml.etree import ElementTree

import ipywidgets
import numpy as np
import pytest


def work_a_control(explorer, rng):
    picks = [e.get("data-pick") for e in ElementTree.fromstring(explorer.picture.to_svg()).iter()]
    picks = [pick for pick in picks if pick]
    control = explorer.controls[rng.integers(len(explorer.controls))]
    if picks and rng.random() < 0.3:
        explorer.click(picks[rng.integers(len(picks))])
    elif isinstance(control, ipywidgets.Button):
        # `click` would swallow an exception.
        for handler in control._click_handlers.callbacks:
            handler(control)
    elif isinstance(control, ipywidgets.Dropdown | ipywidgets.SelectionSlider):
        control.index = int(rng.integers(len(control.options)))
    else:
        notches = round((control.max - control.min) / control.step)
        control.value = control.min + control.step * rng.choice([0, notches, rng.integers(notches)])


@pytest.fixture
def fiddle():
    """Works an explorer's controls at random, and clicks on its picture, checking each frame."""

    def at_random(explorer, times, seed=0):
        rng = np.random.default_rng(seed)
        for _ in range(times):
            work_a_control(explorer, rng)
            assert not any(x in explorer.screen.frame["svg"] for x in ("nan", "<b>", "np.int"))

    return at_random
