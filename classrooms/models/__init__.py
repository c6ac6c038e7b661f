from classrooms.models import accounts, coursework, lessons, lti, presets, rescue, review  # noqa: F401
from classrooms.models.links import Link
from classrooms.models.people import Classroom, Merge, Student, Teacher
from classrooms.models.play import Entry, Match, Move, Result, Seat, Snapshot
from classrooms.models.seasons import Assignment, Claim, Device, Player, Season, World

__all__ = [
    "Assignment",
    "Claim",
    "Classroom",
    "Device",
    "Entry",
    "Link",
    "Match",
    "Merge",
    "Move",
    "Player",
    "Result",
    "Season",
    "Seat",
    "Snapshot",
    "Student",
    "Teacher",
    "World",
]
