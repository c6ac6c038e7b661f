"""A teacher in the lesson editor, who sends what its page would."""

from html.parser import HTMLParser

from django.test import Client

from classrooms.lessons.document import Lesson
from classrooms.lessons.editor import running
from classrooms.models import Season
from classrooms.models.lessons import OwnLesson
from tests.classroom import new_teacher

HX = {"HX-Request": "true"}


class Forms(HTMLParser):
    """What each form would send, by its id."""

    def __init__(self, html):
        super().__init__()
        self.found, self.box, self.menu = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        own = dict(attrs)
        if tag == "form":
            self.form = self.found.setdefault(own.get("id"), {})
        elif tag in ("textarea", "select"):
            values = self.form.setdefault(own["name"], [])
            values.append("" if tag == "textarea" else None)
            self.box, self.menu = (values, None) if tag == "textarea" else (None, values)
        elif tag == "option" and ("selected" in own or self.menu[-1] is None):
            self.menu[-1] = own["value"]
        elif (
            tag == "input"
            and "name" in own
            and (own["type"] not in ("checkbox", "radio") or "checked" in own)
        ):
            self.form.setdefault(own["name"], []).append(own.get("value", "on") or "")

    def handle_data(self, data):
        if self.box:
            self.box[-1] += data

    def handle_endtag(self, tag):
        self.box = None


class Tab:
    def __init__(self, client, url, language="en"):
        self.client, self.url, self.language = client, url, language
        self.answer = {"new": "", "step": ""}
        self.show("")

    @classmethod
    def on_a_copy(cls, key="", language="en"):
        client = Client()
        client.force_login(new_teacher())
        return cls(client, client.post("/teach/library/new/", {"key": key}).url, language)

    @classmethod
    def of(cls, desk):
        return cls(desk.client, f"{desk.path}lesson/")

    def another(self, step):
        return Tab(self.client, self.url, self.language).show(step)

    @property
    def own(self):
        return OwnLesson.objects.get(pk=self.url.split("/")[3])

    @property
    def lesson(self):
        if "/seasons/" in self.url:
            return running.draft_of(Season.objects.get(code=self.url.split("/")[3]))
        return Lesson.model_validate(self.own.document)

    @property
    def id(self):
        return self.answer["step"]

    @property
    def step(self):
        return self.lesson.step(self.id)

    def part(self, name):
        return self.answer["parts"][name]

    def send(self, **sent):
        self.sent = {"step": self.id, "new": self.answer["new"], **sent}
        return self.again()

    def again(self):
        return self.client.post(self.url, self.sent, headers={**HX, "Page-Language": self.language})

    def do(self, what, **sent):
        answer = self.send(do=what, **sent)
        assert answer.status_code == 200, answer.text
        self.answer = answer.json()
        self.forms = Forms(self.part("panel")).found
        return self

    def show(self, step):
        return self.do("show", step=step)

    def add(self, kind, after="", **typed):
        self.do("add", kind=kind, after=after)
        return self.type(**typed) if typed else self

    def delete(self, *ids):
        for id in ids:
            self.do("delete", step=id)
        return self

    def type(self, form="words", **typed):
        boxes = self.forms[form]
        boxes |= typed
        answer = self.send(**boxes, do="play" if form == "play" else "step" if self.id else "heading")
        assert answer.status_code == 200, answer.text
        self.answer = answer.json()
        boxes["seen"] = self.answer["seen"]
        if self.answer["outdated"] and not self.answer["errors"]:
            self.forms = Forms(self.part("panel")).found
        return self

    def update(self, **sent):
        """Gives the class the changes."""
        return self.client.post(f"{self.url}update/", {"version": self.answer["version"], **sent})

    def set_up(self, *names, **sent):
        rooms = [self.own.teacher.classrooms.create(name=name) for name in names or ["Year 8"]]
        sent = {"classes": [room.pk for room in rooms], "level": self.lesson.level, **sent}
        self.client.post(self.url.replace("/edit/", "/set/"), sent)
        return [season for room in rooms for season in room.seasons.all()]
