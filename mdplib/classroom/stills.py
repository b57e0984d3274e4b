"""Store explorers as their still pictures.

A stored widget outlives its kernel, and then reads "Error displaying widget" over the still.
"""

from typing import Any

from ..explorers import WIDGET_VIEW


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop each widget view that has a still to fall back on."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def before_saving(model: dict[str, Any], **_: object) -> None:
    """JupyterLab's hook for each file that it is about to save."""
    if model.get("type") == "notebook":
        keep_stills(model.get("content") or {})
