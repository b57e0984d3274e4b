"""Imports go one way, and the heavy ones wait until they are needed."""

import ast
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "mdplib"
LAYERS = ["markup", "errors", "progress", "numerics", "draw", "models", "learning", "files"]
LAYERS += ["worlds", "explorers", "tasks", "classroom", "cli", "__main__"]


def test_a_layer_imports_only_from_those_before_it():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                assert LAYERS.index(node.module.split(".")[0]) < LAYERS.index(parts[0]), path


def test_a_small_job_loads_nothing_heavy_and_givens_load_no_key():
    script = """
import sys
from mdplib import open_sheet, worlds
chain = worlds.weather()
chain.stationary(), chain.simulate(10, "sunny"), open_sheet("02").given("next_mu")
heavy = "matplotlib", "ipywidgets", "numba", "pygraphviz", "IPython", "mdplib.tasks.key"
heavy += "gymnasium", "tqdm", "chardet", "openpyxl"
print([name for name in heavy if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
