"""docs/limits.md gives the figures that the code keeps."""

import re
import sys
from dataclasses import astuple
from pathlib import Path

from django.urls import get_resolver

from classrooms.accounts import teachers, throttle
from classrooms.common.limits import Limit
from classrooms.common.names import NAME_LENGTH
from classrooms.coursework.forms import MOST_LINES
from classrooms.coursework.kinds import BRIEF_LENGTH
from classrooms.coursework.school_file import parts, sheets
from classrooms.coursework.steps import LINK_LENGTH
from classrooms.coursework.views.marking import OWN_COMMENTS
from classrooms.home_range.rescue.design import MOST_TESTS
from classrooms.home_range.review.comparison import MOST_SEASONS
from classrooms.home_range.review.lab import forecasts
from classrooms.home_range.review.lab.trials import MOST_WAITING
from classrooms.lessons.document import MOST_STEPS
from classrooms.lessons.library import pictures, shelf, shrinking
from classrooms.live import dealing, going_home, practice, seating, tables, teams
from classrooms.lti import courses, launches, sending
from classrooms.lti.forms import MOST_DEPLOYMENTS
from classrooms.lti.wire import calls
from classrooms.management.commands.serve import SOCKET_MESSAGE_BYTES
from classrooms.models import Teacher, coursework, play, rescue, seasons
from classrooms.race.lessons.trials import MOST_TRIALS
from classrooms.roster import sizes as room
from classrooms.roster.devices import PLAYERS_PER_BROWSER
from classrooms.roster.reading.limits import MAX_ROWS, MAX_STUDENTS
from classrooms.roster.requests import CLAIMS_PER_PLAYER
from classrooms.site.guards import sizes
from classrooms.site.guards.gate import Allowances
from games.home_range.rescue import BUDGETS
from games.race.settings import MAX_PLAYERS

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
UNITS = {"": 1, "KB": 2**10, "MB": 2**20}
GATE = Allowances()
KEPT = {
    "Name of": [NAME_LENGTH],
    "Landscape word": [seasons.SEED_LENGTH],
    "Username": [Teacher._meta.get_field("username").max_length],
    "Question, or": [coursework.QUESTION_LENGTH],
    "Answer |": [coursework.ANSWER_LENGTH, BRIEF_LENGTH],
    "Reason for": [rescue.REASON_LENGTH],
    "Projects in": [BUDGETS[-1], MOST_TESTS],
    "Comment on": [coursework.COMMENT_LENGTH],
    "Points for": [coursework.MOST_POINTS],
    "Comments that": [OWN_COMMENTS],
    "Move,": [play.MOVE_LENGTH, play.DRAFT_LENGTH],
    "People and": [seating.SEASON_SIZE],
    "Turtles in one": [going_home.MOST_IN_PLAY],
    "Tries": [dealing.TRIES],
    "Trials in": [MOST_TRIALS],
    "Players at": [tables.MOST, MAX_PLAYERS],
    "Devices": [CLAIMS_PER_PLAYER],
    "Students who": [teams.MOST],
    "Players that one": [PLAYERS_PER_BROWSER],
    "Questions after": [MOST_LINES],
    "Seasons in one": [MOST_SEASONS],
    "Experiments that": [MOST_WAITING],
    "Forecasts of": [forecasts.MOST_WAITING, forecasts.MOST_KEPT],
    "Students in": [room.MOST_STUDENTS],
    "Seasons in a": [room.MOST_SEASONS],
    "Teachers of": [room.MOST_TEACHERS],
    "Classes of": [room.MOST_CLASSES],
    "Presets of": [room.MOST_PRESETS],
    "Open invitations": [teachers.OPEN_INVITATIONS],
    "Games without a teacher that": [practice.MOST_PER_BROWSER],
    "Games without a teacher on": [practice.MOST_GAMES],
    "Link in": [LINK_LENGTH],
    "Lessons of": [shelf.MOST_LESSONS, MOST_STEPS],
    "Picture, or": [shrinking.MOST_BYTES],
    "Pixels": [shrinking.MOST_JPEG_PIXELS, shrinking.MOST_PIXELS],
    "Stored picture": [shrinking.KEPT_SIDE, shrinking.KEPT_BYTES],
    "Pictures of": [pictures.MOST_BYTES_IN_ALL],
    "Body with": [sizes.PHOTO_BYTES],
    "Size of the file": [sheets.MOST_BYTES],
    "Students and filled": [MAX_STUDENTS, MAX_ROWS],
    "Columns": [sheets.WIDEST],
    "Parts of": [parts.MOST_PARTS, parts.MOST_UNPACKED_BYTES],
    "XML elements": [parts.MOST_ELEMENTS, parts.MOST_PARSED_BYTES],
    "Answer of": [calls.ANSWER_BYTES],
    "Silence": [calls.SECONDS, calls.TASK_SECONDS],
    "Calls for": [calls.TASK_CALLS],
    "Attempts to send": [sending.MOST_TRIES],
    "Sections of a course": [courses.MOST_CLASSES],
    "Deployments": [MOST_DEPLOYMENTS],
    "Minutes for a launch": [lasts.seconds // 60 for lasts in (launches.STATE_LASTS, launches.TEACHER_HAS)],
    "Address": [sizes.ADDRESS_BYTES],
    "Body |": [sizes.BODY_BYTES],
    "Body on": [sizes.UPLOAD_BYTES],
    "Fields": [sizes.FIELDS, sizes.FILES],
    "Seconds": [GATE.body_seconds],
    "Message on": [SOCKET_MESSAGE_BYTES],
    "Messages": [GATE.socket_messages_a_minute],
    "Requests a minute": astuple(GATE.requests_a_minute),
    "Requests at": astuple(GATE.requests_at_once),
    "Uploads": astuple(GATE.uploads_at_once),
    "Open sockets": astuple(GATE.sockets),
    "Wrong, at": [throttle.PER_BROWSER, throttle.PER_ADDRESS, throttle.PER_ACCOUNT],
}
RATES = {
    "codes": "Wrong codes",
    "keys": "Wrong keys",
    "games": "New games",
    "previews": "Previews",
    "answers": "Answers saved",
    "review": "Students' debriefs",
    "lab": "Students' experiments",
    "sign-ups": "Open sign-ups",
    "edits": "Saves and screens in the lesson editor",
    "rosters": "Class lists",
    "uploads": "Pictures and",
    "exports": "Exports",
    "passwords": "Typed to",
}


def every_rate():
    assert get_resolver().url_patterns, "this imports every view"
    ours = [module for name, module in list(sys.modules.items()) if name.startswith("classrooms.")]
    return {value for module in ours for value in vars(module).values() if type(value) is Limit}


def figures_by_row():
    rows = [line[2:] for line in PAGE.read_text("utf-8").splitlines() if line.startswith("| ")]
    found = {row: re.findall(r"(?:\||and) (\d[\d,]*) ?([KM]B)?", row) for row in rows}
    return {
        row: [int(number.replace(",", "")) * UNITS[unit] for number, unit in figures]
        for row, figures in found.items()
        if figures
    }


def test_each_stated_figure_is_the_codes_and_each_rate_is_stated():
    kept = KEPT | {RATES[rate.name]: [rate.per_browser, rate.per_address] for rate in every_rate()}
    stated = {
        next((start for start in kept if row.startswith(start)), row): figures
        for row, figures in figures_by_row().items()
    }
    assert stated == {start: list(filter(None, figures)) for start, figures in kept.items()}
