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
    """The first unfinished lesson on the learner's path, from the one last worked on.

    A lesson that was skipped comes round at the end.
    """
    course = lessons()
    topic = progress.latest.partition(".")[0]
    at = next((n for n, lesson in enumerate(course) if lesson.topic == topic), 0)
    ahead = [
        each for each in course[at:] + course[:at] if not lesson_progress(each, progress).finished
    ]
    # Whoever passed over the last unstarred lesson, or has met none yet, is on the core path.
    unstarred = [lesson for lesson in course[: at + 1] if not lesson.core]
    if not unstarred or unstarred[-1].topic not in progress.topics():
        ahead = [lesson for lesson in ahead if lesson.core] or ahead
    return next(iter(ahead), None)
