"""Words for a diagnosis, for a teacher who sees only its code in a learner's progress."""

from tripdesk.course.outline import lessons

SHARED = {
    "wrong_type": "The answer is not the kind of value that the exercise asks for.",
    "wrong_argument": "An argument or input for deepagents has the wrong type.",
    "exception": "The answer raised an error.",
    "never_ran": "The answer never called the model.",
    "hosted_model": "The answer used a model of its own, not the one that it was given.",
    "loop": "The agent kept calling the model and never ended.",
    "no_subagent": "The agent has no subagent with the required name.",
    "paused": "The run paused for approval, where a path had to be allowed or denied.",
    "cannot_probe": "The agent has no `edit_file` tool, so its permissions could not be tested.",
    "does_not_load": "`agent.py` could not be imported, or has no `build` function.",
    "runs_on_import": "`agent.py` runs the agent when it is imported.",
    "no_desk_tools": "The planner lacks `search_travel` or `add_costs`.",
    "script_idle": "`python agent.py` does not run the agent.",
    "script_other_task": "`python agent.py` ignores the request that it is given.",
    "script_unseeded": "`python agent.py` does not pass the files from `seed()`.",
    "script_silent": "`python agent.py` does not print the reply.",
}
UNKNOWN = "A mistake that this version of Trip Desk has no description for."


def in_words(exercise_id: str, diagnosis: str) -> str:
    """One sentence of ours. Neither argument is ever repeated in it, so no learner's text is."""
    topic, _, name = exercise_id.partition(".")
    own = next((lesson.mistakes for lesson in lessons() if lesson.topic == topic), {})
    words = own.get(f"{name}.{diagnosis}") or own.get(diagnosis) or SHARED.get(diagnosis)
    return words or own.get("*", UNKNOWN)
