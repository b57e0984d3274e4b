"""Turn a worked solution into the blank sheet that learners get."""

import copy
import re

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearMarkScheme, ClearOutput, ClearSolutions

_STUB = "...  # your code here"


def blank_sheet(solution: NotebookNode) -> NotebookNode:
    """The solution without its answers, explanations and outputs."""
    sheet = copy.deepcopy(solution)
    # nbgrader's own stub raises, and a blank sheet must run from top to bottom.
    clear_answers = ClearSolutions(
        code_stub={"python": _STUB}, text_stub="*Double-click here, and write your answer.*"
    )
    for step in clear_answers, ClearMarkScheme(), ClearOutput():
        sheet, _ = step.preprocess(sheet, {})
    sheet.cells = [cell for cell in sheet.cells if cell.source.strip()]
    for cell in sheet.cells:
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        cell.source = re.sub(
            f"^{re.escape(_STUB)}$", f"{name} = ...  # your answer here", cell.source, flags=re.M
        )
    return sheet
