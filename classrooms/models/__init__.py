from classrooms.models import accounts, presets, review  # noqa: F401
from classrooms.models.links import Link
from classrooms.models.people import Classroom, Student, Teacher
from classrooms.models.play import Entry, Match, Move, Result, Seat, Snapshot
from classrooms.models.seasons import Claim, EventToggle, Player, Season

__all__ = [
    "Claim",
    "Classroom",
    "Entry",
    "EventToggle",
    "Link",
    "Match",
    "Move",
    "Player",
    "Result",
    "Season",
    "Seat",
    "Snapshot",
    "Student",
    "Teacher",
]
