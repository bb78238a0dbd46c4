"""Making a notebook's outputs fit to be saved."""

from typing import Any


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Drop the live form of each Trip Desk widget and leave its HTML. Other widgets stay."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "tripdesk" in output.get("metadata", {}):
                output["data"].pop("application/vnd.jupyter.widget-view+json", None)
