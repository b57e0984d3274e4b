"""`mdplib start` and `mdplib refresh`."""

import shutil
from pathlib import Path

import nbformat
import pytest

from mdplib.classroom import start
from mdplib.cli import main

ROOT = Path(__file__).parents[2]
NAME = "02_transition_matrices.ipynb"


def test_start_copies_the_course(tmp_path):
    folder = tmp_path / "내 강의" / "course"
    main(["start", str(folder), "--no-launch"])
    for part in "notebooks", "exercises", "solutions":
        assert (folder / part / NAME).read_bytes() == (ROOT / part / NAME).read_bytes()
    assert (folder / "docs" / "glossary.md").exists()


def test_start_keeps_work_and_restores_what_is_missing(tmp_path, capsys):
    main(["start", str(tmp_path), "--no-launch"])
    (tmp_path / "exercises" / NAME).write_text("my work")
    (tmp_path / "notebooks" / NAME).unlink()
    main(["start", str(tmp_path), "--no-launch"])
    assert (tmp_path / "exercises" / NAME).read_text() == "my work"
    assert (tmp_path / "notebooks" / NAME).exists()
    assert "copied: 1;" in capsys.readouterr().out.splitlines()[-1]


def test_an_upgrade_renews_only_what_the_learner_has_not_touched(tmp_path, monkeypatch, capsys):
    release, mine = tmp_path / "release" / "notebooks", tmp_path / "mine" / "notebooks"
    release.mkdir(parents=True)
    monkeypatch.setattr(start, "course_root", lambda: release.parent)
    for name in "abc":
        (release / f"{name}.ipynb").write_text("old")
    main(["start", str(mine.parent), "--no-launch"])
    for name in "bcd":
        (mine / f"{name}.ipynb").write_text("my work")
    for name in "abde":
        (release / f"{name}.ipynb").write_text("new")
    for _ in range(2):
        main(["start", str(mine.parent), "--no-launch"])
        found = [(mine / f"{name}.ipynb").read_text() for name in "abcde"]
        assert found == ["new", "my work", "my work", "my work", "new"]
        assert capsys.readouterr().out.endswith("run this again:\n  notebooks/b.ipynb\n")


@pytest.mark.parametrize("record", [b"", b"\xff\x00 junk\n\n"])
def test_without_a_record_of_what_was_copied_every_file_is_kept(tmp_path, record):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks" / NAME).write_text("an old lesson, or my work")
    (tmp_path / ".mdplib-copies").write_bytes(record)
    main(["start", str(tmp_path), "--no-launch"])
    assert (tmp_path / "notebooks" / NAME).read_text() == "an old lesson, or my work"


def test_start_can_leave_the_solutions_out(tmp_path):
    main(["start", str(tmp_path), "--no-launch", "--no-solutions"])
    assert {path.name for path in tmp_path.iterdir()} >= {"docs", "exercises", "notebooks"}
    assert not (tmp_path / "solutions").exists()


def test_start_explains_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(SystemExit, match="Name another folder"):
        main(["start", str(tmp_path / "file"), "--no-launch"])


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for part in "notebooks", "exercises", "solutions":
        (tmp_path / part).mkdir()
        shutil.copy(ROOT / part / NAME, tmp_path / part)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_refresh_regenerates_a_sheet_and_then_changes_nothing(checkout, capsys):
    solution = checkout / "solutions" / NAME
    solution.write_bytes(solution.read_bytes().replace(b"(4 min)", b"(5 min)"))
    main(["refresh", "02"])
    assert b"(4 min)" not in (checkout / "exercises" / NAME).read_bytes()
    assert "exercises" in capsys.readouterr().out
    main(["refresh"])
    assert capsys.readouterr().out == "Nothing changed.\n"


def test_refresh_leaves_a_failing_notebook_as_it_was(checkout):
    broken = checkout / "notebooks" / "90_broken.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")]), broken)
    before = broken.read_bytes()
    with pytest.raises(SystemExit, match=r"(?s)90_broken.*ZeroDivisionError"):
        main(["refresh", "90"])
    assert broken.read_bytes() == before


def test_refresh_refuses_a_learners_folder_even_inside_their_own_project(tmp_path, monkeypatch):
    main(["start", str(tmp_path), "--no-launch"])
    (tmp_path / "pyproject.toml").write_text('[project]\nname = "mine"\n')
    (tmp_path / "exercises" / NAME).write_text("my work")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="checkout"):
        main(["refresh", "02"])
    assert (tmp_path / "exercises" / NAME).read_text() == "my work"


def test_refresh_refuses_to_overwrite_answers_typed_into_a_sheet(checkout):
    sheet = checkout / "exercises" / NAME
    worked = sheet.read_bytes().replace(b"next_mu = ...", b"next_mu = 42")
    sheet.write_bytes(worked)
    with pytest.raises(SystemExit, match="next_mu"):
        main(["refresh"])
    assert sheet.read_bytes() == worked
