"""Teachers, seasons and students for tests. Students go through the real views."""

import itertools
import re
import secrets
from datetime import timedelta

from django.test import Client
from django.utils import timezone
from django.utils.http import urlencode

from classrooms.accounts.access import BROWSER_COOKIE, browser_in
from classrooms.coursework import seasons
from classrooms.home_range import HOME_RANGE
from classrooms.live import clock, log
from classrooms.live.rulebooks import rulebook_of
from classrooms.models import Match, Player, Result, Teacher
from games.home_range.settings import Event, Settings

CSRF_COOKIE = "csrftoken"
EVERYTHING = {
    "road": True,
    "parasites": True,
    "disease": True,
    "badgers": 2,
    "foxes": 2,
    "events": [event.value for event in Event],
}
_numbers = itertools.count(1)


def new_teacher(username=None):
    teacher = Teacher(username=username or f"teacher-{next(_numbers)}")
    teacher.set_password("a long password")
    teacher.save()
    return teacher


def new_season(rules=None, *, classroom=None, seed="meadow", play_seed="hidden-deck", **details):
    classroom = classroom or new_teacher().classrooms.create(name="Year 8")
    settings = Settings.from_json(rules or {}).to_json()
    return seasons.create(classroom, HOME_RANGE, settings, seed, play_seed, **details)


def state_of(season, **which):
    match = Match.objects.filter(season=season, **which).last()
    return rulebook_of(season).rules.load(match.snapshot.state)


def assert_replays(season):
    matches = list(Match.objects.filter(season=season))
    assert matches
    for match in matches:
        stored = Result.objects.filter(match=match).values_list("record", flat=True).first()
        assert log.replay(match) == (match.snapshot.state, stored)


class Desk:
    """A season's teacher, signed in."""

    def __init__(self, season):
        self.season, self.client = season, Client()
        self.client.force_login(season.classroom.teachers.first())
        self.path = f"/teach/seasons/{season.code}/"

    def press(self, button, **fields):
        return _as_htmx_posts(self.client, f"{self.path}{button}/", fields)

    def next_call(self):
        match = Match.objects.get(season=self.season, solo=False)
        assert self.press("next", match=match.pk, round=match.round).status_code == 204

    def finish(self):
        while not Match.objects.get(season=self.season, solo=False).is_over:
            self.next_call()

    def view(self, page=""):
        return self.client.get(f"{self.path}{page}view/").json()


class Pupil:
    """A student's browser, without its scripts."""

    def __init__(self, season, name=None, client=None):
        self.season, self.client = season, client or Client()
        self.path = f"/play/{season.code}/"
        # What the form would give it, without the cost of drawing that for every student.
        for cookie in {BROWSER_COOKIE, CSRF_COOKIE} - self.client.cookies.keys():
            self.client.cookies[cookie] = secrets.token_hex(16)
        if name:
            assert self.join(name, is_one_name="on").url == self.path

    def join(self, name, **answers):
        return self.client.post("/join/", {"code": self.season.code, "name": name, **answers})

    def add_partner(self, name, **answers):
        return self.join(name, partner_of=self.player.pk, **answers)

    def pass_to(self, name):
        partner = Player.objects.get(season=self.season, browser=self.browser, name=name)
        assert self.client.post(f"{self.path}pass/", {"to": partner.pk}).status_code == 204

    @property
    def browser(self):
        return browser_in({BROWSER_COOKIE: self.client.cookies[BROWSER_COOKIE].value})

    @property
    def player(self):
        return Player.objects.get(season=self.season, browser=self.browser, waits=False)

    def view(self):
        return self.client.get(f"{self.path}view/").json()

    @property
    def marks(self):
        return self.view()["marks"]

    @property
    def text(self):
        return " ".join(self.view()["parts"].values())

    @property
    def key(self):
        return re.search(r"data-student-key[^>]*>([\w-]+)<", self.text)[1]

    def choices(self, seen=None):
        return _choices_in(seen or self.view())

    def press(self, button, **fields):
        fields = {"seat": self.marks["seat"], **fields} if "seat" not in fields else fields
        return _as_htmx_posts(self.client, f"{self.path}{button}/", fields)

    def send(self, move, seen=None, **fields):
        marks = (seen or self.view())["marks"]
        quoted = {"round": marks.get("round", 0), "sequence": next(_numbers), "move": move}
        return self.press("move", **{"seat": marks.get("seat", ""), **quoted, **fields})

    def move(self, index=0, seen=None):
        seen = seen or self.view()
        move = _choices_in(seen)[index]
        response = self.send(move, seen)
        assert response.status_code == 200, response.text
        return move

    def play_on(self):
        while _choices_in(seen := self.view()):
            self.move(seen=seen)


def _as_htmx_posts(client, path, fields):
    form = "application/x-www-form-urlencoded"
    return client.post(path, urlencode(fields, doseq=True), form, headers={"HX-Request": "true"})


def _choices_in(view):
    """Those that the page offers, without the crossings."""
    return re.findall(
        r'data-move="((?:settle|stay|step|culvert|wait):\w+)"', " ".join(view["parts"].values())
    )


def class_in_play(names="Ada Ben Cem", rules=None, start=0, **details):
    """At the first call, with everyone settled on the tile of that number."""
    season = new_season({"lives": 5, **(rules or {})}, **details)
    desk, pupils = Desk(season), [Pupil(season, name) for name in names.split()]
    desk.press("start")
    for pupil in pupils:
        pupil.move(start)
    if not season.auto_close:
        desk.next_call()
    return desk, *pupils


def time_passes(season):
    """Up to the deadlines of its matches."""
    season.matches.exclude(deadline=None).update(deadline=timezone.now())
    clock.tick()


def go_offline(*pupils):
    Player.objects.filter(pk__in=[pupil.player.pk for pupil in pupils]).update(
        seen_at=timezone.now() - timedelta(minutes=1)
    )
