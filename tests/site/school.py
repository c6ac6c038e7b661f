"""One class with something of every kind in it, and everyone who might come asking."""

import re
from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from classrooms.accounts import substitutes, teachers
from classrooms.common import limits
from classrooms.coursework.seasons import create
from classrooms.lessons import pacing, setting_up
from classrooms.lessons.document import built_in
from classrooms.lessons.library import shelf
from classrooms.live import pace
from classrooms.models import Claim, Link
from classrooms.models.accounts import PasswordAttempt
from classrooms.models.lti import Platform
from classrooms.race import RACE
from classrooms.race.practice import race_with_friends
from classrooms.roster import corrections
from games.home_range.settings import Settings
from tests.accounts.browsers import browser_of, new_administrator
from tests.classroom import Desk, Pupil, new_season, new_teacher
from tests.coursework.work import put_answer
from tests.data.stored import our_models, rows_of
from tests.site.routes import RUNNERS, ruled_routes

STUDENT, CLASSMATE, WRITTEN = "Quillon", "Xerxia", "Zugzwang"
"""Two names and the student's answer, which no page holds by chance."""
MAY_READ = {STUDENT: {"student", *RUNNERS}, CLASSMATE: RUNNERS, WRITTEN: {"student", "teacher"}}
SHORT_RACE = "short-race-4"
"""With these dice, a race of two is won in three throws."""
RACE_TWINS = {
    "season": "race",
    "lobby": "race_lobby",
    "finished": "race_finished",
    "player": "race_player",
    "device": "race_device",
}
SEASONS = ("finished", "season", "lobby", "homework", "race_finished", "race", "race_lobby", "friends")


class School:
    def __init__(self):
        teacher, head, other = new_teacher("ours"), new_administrator(), new_season()
        room, student, classmate = teacher.classrooms.create(name="Year 9"), Client(), Client()
        seasons = {name: new_season({"lives": 5}, classroom=room) for name in ("finished", "season", "lobby")}
        seasons["homework"] = new_season(classroom=room, pace="own")
        short = built_in()["predators"].model_copy(update={"settings": Settings(calls=4, foxes=1).to_json()})
        seasons["lesson"] = setting_up.create(room, short, "meadow", timed=False)
        pacing.go(seasons["lesson"].pk, "predators-wonder", "predators-play")
        for name in ("race_finished", "race", "race_lobby"):
            seasons[name] = create(room, RACE, {}, "", SHORT_RACE, table_size=4)
        for name, season in seasons.items():
            pupils = [Pupil(season, STUDENT, student), Pupil(season, CLASSMATE, classmate)]
            if name in ("finished", "season", "lesson"):
                Desk(season).press("start")
                for pupil in pupils:
                    pupil.move()
                for pupil in pupils * (name != "season"):
                    pupil.move()
        Desk(seasons["finished"]).finish()
        Desk(seasons["lesson"]).finish()
        pacing.go(seasons["lesson"].pk, "predators-play", "predators-write")
        pace.start(seasons["race"].pk)
        pace.start(seasons["race_finished"].pk)
        for client in (student, classmate) * 2:
            Pupil(seasons["race_finished"], client=client).send("throw")
        pace.end(seasons["race_finished"].pk)
        own = {name: Pupil(season, client=student).player for name, season in seasons.items()}
        for name in ("finished", "race_finished"):
            put_answer(own[name], WRITTEN)
        given = {"points": 2.5, "comment": WRITTEN}
        put_answer(own["lesson"], WRITTEN, "explanation").prompt.marks.create(
            player=own["lesson"], **given, read=1, marker=teacher, returned={**given, "most": 4}
        )
        player = own["season"]
        covered = [substitutes.issue(season, teacher, 1) for season in seasons.values()]
        day = timedelta(1)
        teachers.lock(locked := new_teacher())
        # It rests, so that a test's server sends it nothing.
        resting = {"busy_until": timezone.now() + timedelta(hours=1)}
        platform = Platform.objects.create(
            address="https://school.test", issuer="https://school.test", **resting
        )
        course = platform.courses.create(context_id="9", title="Biology 9")
        course.sections.create(classroom=room)
        course.members.create(user_id="7", student=player.student)
        course.activities.create().openings.create(season=seasons["lesson"])
        self.things = {
            "platform": platform.pk,
            "registration_link": Link.issue(
                Link.Purpose.REGISTRATION, day, made_by=head, note=platform.address
            ),
            **{name: season.code for name, season in seasons.items()},
            "friends": race_with_friends(player.browser).code,
            "finished_seat": own["finished"].seats.get().number,
            "lesson_player": own["lesson"].pk,
            "race_player": own["race"].pk,
            "classroom": room.pk,
            "class_key": room.link_key,
            "teacher": teacher.pk,
            "locked_teacher": locked.pk,
            "student": player.student_id,
            "player": player.pk,
            "device": player.devices.get().pk,
            "race_device": own["race"].devices.get().pk,
            "merge": corrections.merge(room.students.create(name="Quil"), player.student).merges.get().pk,
            "claim": Claim.objects.create(player=player, browser="ab" * 32).pk,
            "preset": teacher.presets.create(name="Mine", values={}).pk,
            "own_lesson": shelf.create(teacher, short.to_json()).pk,
            "picture": seasons["lesson"].pictures.create(name="ab" * 16, size=1, content=b"x").name,
            "term_export": teacher.term_exports.create().parts.create(content=STUDENT.encode()).export_id,
            "first_link": Link.issue(Link.Purpose.FIRST_ACCOUNT, day),
            "demo_link": Link.issue(Link.Purpose.DEMO, day, teacher=new_teacher(), season=new_season()),
            "reset_link": teachers.reset_link(new_teacher()),
            "invitation_link": teachers.invite(head, ""),
            "invitation": head.links_made.get(purpose=Link.Purpose.INVITATION).pk,
            "substitute_link": covered[0],
        }
        self.racing = {**self.things, **{thing: self.things[twin] for thing, twin in RACE_TWINS.items()}}
        """With races in place of the seasons of Home Range."""
        self.theirs = {"code": other.code, "classroom": other.classroom_id}
        """The other teacher's own, to put in front of an id of ours."""
        self.visitors = {
            "stranger": Client(),
            "student": student,
            "another class's student": Pupil(other, "Ben").client,
            "another teacher": Desk(other).client,
            "administrator": browser_of(head),
            "substitute": _substitute(covered),
            "another season's substitute": _substitute(
                [substitutes.issue(new_season(classroom=room), teacher, 1)]
            ),
            "teacher": browser_of(teacher),
        }
        for client in self.visitors.values():
            client.get("/")
        self._stored = stored()

    def race_twins(self):
        """A play screen's and a dashboard's routes serve both games. These are their paths in a race."""
        shared = [route for route in ruled_routes() if route.rule in ("player", "runner")]
        paths = [(route, route.path(self.racing)) for route in shared]
        return [(route, path) for route, path in paths if path != route.path(self.things)]

    def methods(self, visitor, path):
        """GET and POST, but for one that is refused before the view asks who it is."""
        return [
            method
            for method in ("GET", "POST")
            if any(self.ask(who, method, path).status_code != 405 for who in ("stranger", visitor))
        ]

    def ask(self, visitor, method, path, csrf=False, **request):
        """One request, which is then undone. The answer also has `body`, and the tables `changed`."""
        client = self.visitors[visitor]
        cookies, client.handler.enforce_csrf_checks = deepcopy(client.cookies), csrf
        client.raise_request_exception = False
        limits.counts.clear()
        with transaction.atomic():
            with _noting_writes() as written:
                answer = getattr(client, method.lower())(path, **request)
                answer.body = _text_of(answer)
            answer.stored = stored(set() if connection.needs_rollback else written)
            answer.changed = {table for table, rows in answer.stored.items() if rows != self._stored[table]}
            transaction.set_rollback(True)
        client.cookies = cookies
        return answer


def leaks(visitor, text):
    return [word for word, readers in MAY_READ.items() if word in text and visitor not in readers]


def stored(tables=None):
    """But for wrong passwords and who was seen when, which any request may note."""
    read = [model for model in our_models() if tables is None or model._meta.db_table in tables]
    found = rows_of([model for model in read if model is not PasswordAttempt])
    for player in found.get("classrooms_player", []):
        del player["seen_at"]
    return found


def _substitute(secrets):
    client = Client()
    for secret in secrets:
        assert client.get(f"/substitute/{secret}/").status_code == 302
    return client


def _text_of(answer):
    content = answer.getvalue()
    if content.startswith(b"PK\x03\x04"):
        with ZipFile(BytesIO(content)) as packed:
            content = b" ".join(name.encode() + packed.read(name) for name in packed.namelist())
    return content.decode(errors="replace")


@contextmanager
def _noting_writes():
    tables = set()

    def note(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            tables.update(re.findall(r"classrooms_\w+", sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield tables
