"""What each game shows a student, the teacher and the projector."""
