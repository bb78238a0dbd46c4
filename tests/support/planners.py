"""A Build step's answer in answers.yaml: the finished planner, with some changes."""

from tripdesk import my_planner
from tripdesk.project.planner import write_files


def edited_planner(lesson, changes):
    """By file: its new text, None to delete it, or a mapping from old text to new."""
    project = my_planner(lesson.id, worked=True)
    for name, change in changes.items():
        path = project.folder / name
        if change is None:
            path.unlink()
            continue
        text = change if isinstance(change, str) else path.read_text(encoding="utf-8")
        for old, new in {} if isinstance(change, str) else change.items():
            assert old in text, f"{name} does not have {old!r}"
            text = text.replace(old, new)
        write_files(project.folder, {name: text})
    return project
