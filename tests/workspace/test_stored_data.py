"""What a release wrote must open whole in every later one. Never regenerate tests/stored/."""

from pathlib import Path

from click.testing import CliRunner

from tripdesk.cli import main
from tripdesk.course.outline import lessons
from tripdesk.workspace import progress


def test_a_version_1_export_restores_its_files_and_all_its_progress(tmp_path):
    export = Path(__file__).with_name("stored") / "export-v1.zip"
    assert CliRunner().invoke(main, ["import", str(export), str(tmp_path)]).exit_code == 0
    assert (tmp_path / "notebooks" / "notes.txt").read_bytes() == b"My notes.\r\n"
    restored = progress.load(tmp_path / "notebooks", strict=True)
    assert (restored.diagnoses, restored.hints("memory.seed")) == (
        {"memory.seed": ["not_seeded"]},
        1,
    )
    # A renamed id would lose the pass that was earned under the old one.
    exercises = restored.passed_exercises & {id for lesson in lessons() for id in lesson.exercises}
    questions = restored.passed_questions & {id for lesson in lessons() for id in lesson.questions}
    assert (len(exercises), len(questions)) == (43, 72)
