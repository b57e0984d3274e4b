"""The progress bar shows only on long jobs, and never gets in the way of stopping them."""

import pytest
from tqdm import auto

from mdplib import progress, worlds

FOREST = worlds.forest()


def test_a_job_within_our_patience_is_silent(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", float("inf"))
    FOREST.solve()
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("job", "name"),
    [
        (FOREST.solve, "Solving"),
        (lambda: FOREST.solve(horizon=5), "Solving"),
        (lambda: FOREST.evaluate("cut", horizon=5), "Evaluating"),
        (lambda: FOREST.sample_returns("cut", 5, seed=0), "Sampling"),
    ],
)
def test_a_long_job_shows_a_bar_on_stderr(job, name, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    job()
    out, err = capsys.readouterr()
    assert not out
    assert name in err


def test_an_interrupt_stops_the_solver_and_closes_the_bar(monkeypatch):
    bars = []

    def interrupt(bar, _):
        bars.append(bar)
        raise KeyboardInterrupt

    monkeypatch.setattr(progress, "PATIENCE", -1)
    monkeypatch.setattr(auto.tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        FOREST.solve()
    assert [bar.disable for bar in bars] == [True]
