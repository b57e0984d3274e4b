"""Store explorers as their still pictures.

A stored widget outlives its kernel, and then reads "Error displaying widget" over the still.
"""

from typing import Any

from ..explorers import WIDGET_VIEW

_JOBS = ("Solving:", "Evaluating:", "Sampling:", "Learning:")


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop each widget view that has a still to fall back on, and mdplib's spent progress bars."""
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            if "text/html" in data:
                data.pop(WIDGET_VIEW, None)
            elif WIDGET_VIEW in data and "".join(data.get("text/plain", "")).startswith(_JOBS):
                cell["outputs"].remove(output)


def before_saving(model: dict[str, Any], **_: object) -> None:
    """JupyterLab's hook for each file that it is about to save."""
    if model.get("type") == "notebook":
        keep_stills(model.get("content") or {})
