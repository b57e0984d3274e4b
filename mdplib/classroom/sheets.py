"""Turn a worked solution into the blank sheet that learners get."""

import copy
import re

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearMarkScheme, ClearOutput, ClearSolutions

_STUB = "return ...  # your code here"
_TEXT_STUB = "*Double-click here, and write your answer.*"


def blank_sheet(solution: NotebookNode) -> NotebookNode:
    """The solution without its answers, explanations and outputs."""
    sheet = copy.deepcopy(solution)
    # nbgrader's own stub raises, and a blank sheet must run from top to bottom.
    clear_answers = ClearSolutions(code_stub={"python": _STUB}, text_stub=_TEXT_STUB)
    for step in clear_answers, ClearMarkScheme(), ClearOutput():
        sheet, _ = step.preprocess(sheet, {})
    sheet.cells = [cell for cell in sheet.cells if cell.source.strip()]
    for cell in sheet.cells:  # outside a function, the stub names the variable to set
        if cell.source == _STUB:
            cell.source = _variable_stub(cell)
    return sheet


def answered(sheet: NotebookNode) -> list[str]:
    """The tasks whose answer cells someone has written in."""
    return [
        cell.metadata.nbgrader.grade_id
        for cell in sheet.cells
        if cell.metadata.get("nbgrader", {}).get("solution")
        and re.sub(r"\Adef .*\n +", "", cell.source)
        not in (_STUB, _TEXT_STUB, _variable_stub(cell))
    ]


def _variable_stub(cell: NotebookNode) -> str:
    return f"{cell.metadata.nbgrader.grade_id} = ...  # your answer here"
