"""Running a lesson's cells in this process, to get the variables that its exercises use."""

import contextlib
import functools
import io
import os
from unittest import mock

from tripdesk.authoring.build import REPRODUCIBLE
from tripdesk.course.cells import exercise_in, is_given


@functools.cache
def namespaces(lesson, folder):
    """The learner's variables on reaching each exercise, with none before it solved."""
    scope, reached = {"__name__": "__main__", "display": lambda *_: None}, {}
    folder.mkdir(exist_ok=True)
    with (
        mock.patch.dict(os.environ, REPRODUCIBLE),
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for source in lesson.code_cells():
            if id := exercise_in(source):
                reached[id] = dict(scope)
            elif not is_given(source) and len(reached) < len(lesson.exercises):
                exec(source, scope)
    return reached
