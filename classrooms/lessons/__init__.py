"""Guided lessons: the unit as data, the step that a class has reached, and what students write in it."""
