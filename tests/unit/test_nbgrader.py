"""The recipe in docs/teaching.md works in real nbgrader, from release to autograde."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from nbgrader.api import Gradebook

ROOT = Path(__file__).parents[2]
SHEET = "11_optimal_policies.ipynb"


def test_a_blank_scores_nothing_and_a_solution_everything(tmp_path):
    recipe = (ROOT / "docs/teaching.md").read_text("utf-8").partition("## With nbgrader")[2]
    config, commands = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)
    generate, release, collect, autograde = (line.split()[1:] for line in commands.splitlines())
    exchange, teacher, student = (tmp_path / name for name in ("exchange", "teacher", "student"))
    for folder in exchange, teacher, student:
        folder.mkdir()
        (folder / "nbgrader_config.py").write_text(
            config.replace("/srv/nbgrader/exchange", exchange.as_posix())
        )

    def nbgrader(folder, *arguments):
        environment = {**os.environ, "JUPYTER_DATA_DIR": str(tmp_path / "data")}
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    (teacher / "source/week2").mkdir(parents=True)
    shutil.copy(ROOT / "solutions" / SHEET, teacher / "source/week2")
    nbgrader(teacher, *generate)
    nbgrader(teacher, *release)
    nbgrader(student, "fetch_assignment", "week2")
    assert b"**Why.**" not in (student / "week2" / SHEET).read_bytes()
    nbgrader(student, "submit", "week2")
    nbgrader(teacher, *collect)
    (blank,) = (teacher / "submitted").iterdir()
    shutil.copytree(teacher / "source", teacher / "submitted" / "solved")
    nbgrader(teacher, *autograde)

    with Gradebook(f"sqlite:///{teacher / 'gradebook.db'}") as gradebook:
        graded = [gradebook.find_submission("week2", who) for who in (blank.name, "solved")]
        assert [(found.score, found.max_score) for found in graded] == [(0, 6), (6, 6)]
