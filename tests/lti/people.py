"""Browsers that come from the school's system, through the real views."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

from django.test import Client
from django.utils import timezone

from classrooms.lti import sending
from classrooms.models import Classroom, Student
from classrooms.models.coursework import Prompt
from classrooms.models.lti import Platform, Sending
from tests.accounts.browsers import PASSWORD
from tests.classroom import Desk, Pupil, new_season
from tests.coursework import work
from tests.lti.platform import INSTRUCTOR

NAMES = {"id-ada": "Ada Okoye", "id-ben": "Ben Visser", "id-cem": "Cem Yilmaz"}
WINDOW = {"Sec-Fetch-Dest": "document"}


def words(page):
    return " ".join(unescape(re.sub("<[^>]+>", "", page.text)).split())


class Visit:
    """One launch. What a browser posts from the platform's page goes without cookies."""

    def __init__(self, school, course, user, link=None, browser=None, window=None):
        self.browser = browser or Client()
        login, _mark, asked = school.begin(course, user, link).partition("?")
        onward = Client(enforce_csrf_checks=True).post(login, dict(parse_qsl(asked)), headers=WINDOW)
        self.asked = dict(parse_qsl(urlsplit(self.browser.get(window or onward.url).url).query))
        self.form = school.sign(self.asked)

    def deliver(self):
        return Client(enforce_csrf_checks=True).post("/lti/launch/", self.form)

    def arrive(self):
        self.page = self.deliver()
        if self.page.status_code == 303:
            self.path = self.page.url
            self._follow(self.browser.get(self.path))
        return self

    def press(self, **fields):
        return self._follow(self.browser.post(self.path, fields))

    def _follow(self, page):
        while page.get("Location") == self.path:
            page = self.browser.get(self.path)
        self.page = page
        return self

    def make_account(self, username):
        return self.press(username=username, password1=PASSWORD, password2=PASSWORD)

    @property
    def says(self):
        return words(self.page)

    @property
    def goes_to(self):
        return self.page.get("Location") or self.says


class Teaching:
    def __init__(self, school, id="biology", names=NAMES):
        self.school, self.course, self.browser, self.link = school, school.course(id), Client(), None
        self.course.enrol("id-teacher", "Ms Rivers", INSTRUCTOR)
        for user, name in names.items():
            self.course.enrol(user, name)

    def launch(self, user, browser=None, link=None):
        return Visit(self.school, self.course, user, link or self.link, browser).arrive()

    def come_to_pick(self):
        visit = Visit(self.school, self.course, "id-teacher", None, self.browser).arrive()
        return visit.make_account("rivers") if "I am new here" in visit.says else visit

    def pick(self, visit, what, **choices):
        page = visit.press(what=what, **{"pace": "live", "level": "younger", **choices}).page
        self.link = self.school.take_pick(self.course, re.search('name="JWT" value="([^"]+)"', page.text)[1])

    def with_link(self):
        visit = self.come_to_pick().press(new="", name="8B")
        self.season = new_season(classroom=self.room)
        self.keys = work.keys(self.season)
        Prompt.objects.filter(season=self.season).exclude(key=self.keys[0]).update(counts=False)
        self.pick(visit, f"season-{self.season.code}")
        self.desk = Desk(self.season)
        return self

    @property
    def room(self):
        return Classroom.objects.filter(section__course__context_id=self.course.id).earliest("section")

    @property
    def names(self):
        return sorted(self.room.students.values_list("name", flat=True))

    def student(self, user):
        return Student.objects.get(memberships__user_id=user, memberships__course__context_id=self.course.id)

    def pupil(self, user, browser=None):
        visit = self.launch(user, browser)
        assert visit.goes_to == f"/play/{self.season.code}/"
        return Pupil(self.season, client=visit.browser)

    def read_list(self):
        return self.change(read="")

    def change(self, **fields):
        return words(self.browser.post(f"/teach/classes/{self.room.pk}/course/", fields, follow=True))

    def mark(self, pupil, question=0, **given):
        assert work.mark(self.desk, self.keys[question], pupil, **given).status_code == 200

    def hand_back(self, on="on"):
        assert self.desk.client.post(f"{self.desk.path}marks/return/", {"on": on}).status_code == 200
        send()

    @property
    def points(self):
        return self.course.points(self.link)

    @property
    def status(self):
        return words(self.desk.client.get(f"{self.desk.path}marks/"))


def send(waited=False):
    """One turn of the server's, a second later. With `waited`, any back-off is over too."""
    Platform.objects.update(busy_until=timezone.now())
    if waited:
        Sending.objects.exclude(due_at=None).update(due_at=timezone.now())
    sending.carry_on()
