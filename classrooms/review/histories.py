"""The review's way to `games.home_range.histories`, which the live screens read too."""

from games.home_range.histories import DEADLY_EVENTS, Condition, Course, History, Step, read

__all__ = ["DEADLY_EVENTS", "Condition", "Course", "History", "Step", "read"]
