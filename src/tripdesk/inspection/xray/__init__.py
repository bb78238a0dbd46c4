"""Recording a run, and showing what each model call was sent."""
