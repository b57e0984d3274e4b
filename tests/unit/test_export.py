"""`mdplib export`, on two lessons and the pages that link to each other."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from mdplib.classroom import export, start
from mdplib.cli import main

ROOT = Path(__file__).parents[2]
LESSON = "notebooks/02_transition_matrices"


@pytest.fixture(autouse=True)
def part_of_the_course(monkeypatch):
    def some(solutions):
        wanted = "/02_", "/03_", "teaching", "contributing"
        return [name for name in start.course_files(solutions) if any(w in name for w in wanted)]

    monkeypatch.setattr(export, "course_files", some)


def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def links(path):
    return {link["href"] for link in read(path).select("a[href]")}


def test_pages_hold_every_picture_and_link_to_each_other(tmp_path):
    main(["export", str(tmp_path), "--no-solutions"])
    lesson = tmp_path / f"{LESSON}.html"
    stored = (ROOT / f"{LESSON}.ipynb").read_bytes().count(b"<img alt=")
    assert len(read(lesson).select("img[src^='data:image/svg']")) == stored > 0
    assert {"../index.html", "03_markov_property.html"} <= links(lesson)
    assert all((tmp_path / t.partition("#")[0]).exists() for t in links(tmp_path / "index.html"))
    assert f"{LESSON}.html" in links(tmp_path / "index.html")
    assert "contributing.html#adding-a-task" in links(tmp_path / "docs/teaching.html")
    assert read(tmp_path / "docs/contributing.html").find(id="adding-a-task")
    assert not (tmp_path / "solutions").exists()
    assert not any("solutions/" in t for page in tmp_path.rglob("*.html") for t in links(page))


def test_only_its_own_pages_are_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "course_files", lambda _: ["docs/glossary.md"])
    main(["export", str(tmp_path)])
    main(["export", str(tmp_path)])
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(SystemExit, match="Name another folder"):
        main(["export", str(tmp_path)])
    assert (tmp_path / "index.html").read_text() == "my home page"
