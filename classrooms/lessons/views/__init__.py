"""Guided lessons: setting one up, a teacher's part of a step, and a student's."""
