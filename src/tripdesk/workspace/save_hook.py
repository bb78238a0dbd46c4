"""A Jupyter Server extension that keeps a widget's live state out of a saved notebook.

A widget dies with its kernel. Saved as it is, it would reopen as "Error displaying widget".
It also lets a large export reach the Import button.
"""

from typing import Any

from tripdesk.course.saved_outputs import strip_widgets


def _blank_passwords(notebook: dict[str, Any]) -> None:
    """The key box clears itself, but not while its kernel is busy or dead."""
    for saved in notebook.get("metadata", {}).get("widgets", {}).values():
        for widget in saved.get("state", {}).values():
            if widget.get("model_name") == "PasswordModel":
                widget.get("state", {}).pop("value", None)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        strip_widgets(model["content"])
        _blank_passwords(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    # Past this size a message is dropped in silence, so the kernel could not even refuse it.
    server.web_app.settings.setdefault("websocket_max_message_size", 2**30)
    server.contents_manager.register_pre_save_hook(_before_save)
