"""The solutions are sources for real nbgrader, with no configuration."""

import shutil
import subprocess
import sys
from pathlib import Path

from nbgrader.api import Gradebook

ROOT = Path(__file__).parents[2]


def test_a_blank_scores_nothing_and_a_solution_everything(tmp_path):
    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    shutil.copytree(ROOT / "solutions", tmp_path / "source" / "chains")
    nbgrader("generate_assignment", "chains")
    released = sorted((tmp_path / "release" / "chains").glob("*.ipynb"))
    assert not any(b"**Why.**" in path.read_bytes() for path in released)

    shutil.copytree(tmp_path / "release", tmp_path / "submitted" / "blank")
    shutil.copytree(tmp_path / "source", tmp_path / "submitted" / "solved")
    nbgrader("autograde", "chains")

    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as gradebook:
        for path in released:
            blank, solved = (
                gradebook.find_submission_notebook(path.stem, "chains", student)
                for student in ("blank", "solved")
            )
            assert blank.score == 0
            assert solved.score == solved.max_score == path.read_bytes().count(b"sheet.check(") > 0
