"""Guided lessons: their document, the kinds of step that any game has, and the step that a class is at."""
