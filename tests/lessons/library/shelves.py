"""A teacher at their library, through the real views, and things to put in it."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

from classrooms.lessons import setting_up
from classrooms.lessons.document import Lesson
from tests.accounts.browsers import browser_of
from tests.classroom import new_teacher

HX = {"HX-Request": "true"}
ASKED = {"id": "why", "kind": "discuss", "prompt": "Why here?"}
TICKET = {"id": "exit", "kind": "check", "prompt": "Is it safe?", "choices": ["Yes", "No"], "right": 2}


def saved(picture, kind="JPEG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def photo(colour="green"):
    return saved(Image.new("RGB", (60, 40), colour))


def file_of(*steps, **more):
    return json.dumps({"format": 1, "title": "Our pond", "steps": steps or [ASKED], **more}).encode()


def with_a_picture(*steps):
    shown = {**ASKED, "picture": "pond.jpg", "picture_shows": "A green pond"}
    return file_of(shown, *steps, pictures={"pond.jpg": b64encode(photo()).decode()})


class Shelf:
    def __init__(self, teacher=None):
        self.teacher = teacher or new_teacher()
        self.client = browser_of(self.teacher)

    def send(self, content):
        return self.client.post("/teach/library/upload/lesson/", {"file": BytesIO(content)})

    def imported(self, content):
        answer = self.send(content)
        assert answer.status_code == 302, answer.text
        return self.teacher.lessons.get(pk=answer.url.split("/")[-2])

    def upload(self, content):
        return self.client.post("/teach/library/upload/picture/", {"file": BytesIO(content)}, headers=HX)

    def get(self, own, page=""):
        return self.client.get(f"/teach/library/{own.pk}/{page}")

    def press(self, own, button, **fields):
        return self.client.post(f"/teach/library/{own.pk}/{button}/", {"revision": own.revision, **fields})

    def taught(self, own):
        room = self.teacher.classrooms.create(name="Year 8")
        return setting_up.create(room, Lesson.model_validate(own.document), "meadow")


def address_of(own):
    return Lesson.model_validate(own.document).steps[0].picture_address
