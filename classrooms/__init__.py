"""The Django app: teachers, classes, seasons and live play."""
