"""Install what the course needs, inside this folder, and run it.

python run.py start [DIR]   copy the course to a working folder and open it in JupyterLab
python run.py assign ...    write each student's sheet; see docs/teaching.md
python run.py grade ...     grade what they hand in
python run.py export DIR    write the course as web pages
python run.py test          run every test; further arguments go to pytest
python run.py lint          run ruff and mypy
python run.py bench         race mdplib against its peers; see docs/performance.md
python run.py refresh       re-execute the notebooks and regenerate the exercise sheets
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
FOR_USERS = ("start", "assign", "grade", "export")


def find_uv() -> str:
    # A folder of our own, because many system Pythons refuse a plain `pip install`.
    target = ROOT / ".uv"
    places = os.pathsep.join([*os.get_exec_path(), str(target / "bin"), str(target / "Scripts")])
    if not shutil.which("uv", path=places):
        pip = [sys.executable, "-m", "pip", "install", "--upgrade", "--target", str(target), "uv"]
        subprocess.run(pip, check=True)
    return shutil.which("uv", path=places) or sys.exit(f"pip did not put uv in {target}.")


def main(action: str = "", *arguments: str) -> int:
    commands = {
        **{name: [["mdplib", name, *arguments]] for name in FOR_USERS},
        "test": [["pytest", "--numprocesses=2", *arguments]],
        "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]],
        "bench": [["--group", "peers", "python", "-m", "benchmarks", *arguments]],
        "refresh": [["mdplib", "refresh", *arguments]],
    }
    if action not in commands:
        sys.exit(__doc__)
    if action == "test":  # the workers already fill the cores
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    uv_run = [find_uv(), "run", "--project", str(ROOT), "--python", sys.executable]
    if action in ("grade", "test", "bench"):  # these start Python hundreds of times
        uv_run += ["--compile-bytecode"]
    if action not in FOR_USERS:
        uv_run += ["--group", "dev", "--directory", str(ROOT)]
    return max(wait_for([*uv_run, *command]) for command in commands[action])


def wait_for(command: list[str]) -> int:
    process = subprocess.Popen(command)
    while True:
        try:
            return abs(process.wait())
        except KeyboardInterrupt:
            continue  # the command got the same Ctrl+C, and JupyterLab asks before it stops


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
