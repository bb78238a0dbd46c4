"""How far a learner has come in each lesson."""

from dataclasses import dataclass

from tripdesk.course.outline import Lesson, lessons
from tripdesk.workspace.progress import Progress


@dataclass(frozen=True)
class LessonProgress:
    """Whether each of a lesson's exercises and questions is passed, by id."""

    lesson: Lesson
    exercises: dict[str, bool]
    questions: dict[str, bool]

    @property
    def finished(self) -> bool:
        """The exercises decide. Optional ones and questions hold nobody back."""
        needed = [id for id, exercise in self.lesson.exercises.items() if not exercise.optional]
        return any(self.exercises.values()) and all(self.exercises[id] for id in needed)


def lesson_progress(lesson: Lesson, progress: Progress) -> LessonProgress:
    return LessonProgress(
        lesson,
        {id: id in progress.passed_exercises for id in lesson.exercises},
        {id: id in progress.passed_questions for id in lesson.questions},
    )


def next_lesson(progress: Progress) -> Lesson | None:
    """The first unfinished lesson from the one last worked on, so a skipped one waits its turn."""
    course = lessons()
    topic = progress.latest.partition(".")[0]
    at = next((n for n, lesson in enumerate(course) if lesson.topic == topic), 0)
    ahead = course[at:] + course[:at]
    return next(
        (lesson for lesson in ahead if not lesson_progress(lesson, progress).finished), None
    )
