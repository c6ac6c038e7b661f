"""A lesson as one file, with its pictures inside. Reading one needs no database."""

import json
from base64 import b64decode, b64encode
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from classrooms.common.refusals import Malformed
from classrooms.coursework.steps import OWN_PICTURE
from classrooms.coursework.words import shown
from classrooms.lessons.document import Lesson
from classrooms.lessons.library import pictures, reading, shelf, shrinking
from classrooms.models import Teacher
from classrooms.models.lessons import OwnLesson
from games.contract import Json

MOST_BYTES = shrinking.MOST_BYTES


class Unpacked(NamedTuple):
    lesson: Lesson
    """Its steps lack their own pictures, as those have no name on this site yet."""
    pictures: list[tuple[list[int], bytes]]
    """Each with the places of the steps that show it."""


def name_for(document: Json) -> str:
    return slugify(shown(document["title"]), allow_unicode=True)[:60].strip("-_") or "lesson"


def write(document: Json) -> bytes:
    """The pictures get new names, as ours are their addresses."""
    names, packed = {}, {}
    for number, picture in enumerate(pictures.named_in(document), 1):
        name = names[OWN_PICTURE.format(picture.name)] = f"picture-{number}.jpg"
        packed[name] = b64encode(picture.content).decode()
    steps = [
        {**step, "picture": names[step["picture"]]} if step.get("picture") in names else step
        for step in document["steps"]
    ]
    return as_text({**document, "steps": steps, **({"pictures": packed} if packed else {})}).encode()


def as_text(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def read(content: bytes) -> Unpacked:
    """Raises Malformed, with one sentence."""
    if len(content) > MOST_BYTES:
        raise Malformed(shrinking.too_large())
    given = reading.parsed(content)
    packed, places = given.pop("pictures", {}), dict[str, list[int]]()
    for place, step in enumerate(given["steps"]):
        name = step.get("picture")
        if isinstance(name, str) and isinstance(packed, dict) and name in packed:
            places.setdefault(step.pop("picture"), []).append(place)
        elif isinstance(name, str) and name and not _is_our_art(name):
            problem = _("the picture “%(name)s” is not in the file") % {"name": name[:60]}
            raise reading.broken(problem, place)
    lesson = reading.lesson(given)
    return Unpacked(lesson, [(own, _picture(packed[name], own[0])) for name, own in places.items()])


@transaction.atomic
def keep(teacher: Teacher, unpacked: Unpacked) -> OwnLesson:
    document = unpacked.lesson.to_json()
    for places, content in unpacked.pictures:
        name = pictures.add(teacher, content)
        for place in places:
            document["steps"][place]["picture"] = name
    return shelf.same_as(teacher, document) or shelf.create(teacher, document)


def _is_our_art(name: str) -> bool:
    return name.startswith("art/") and ".." not in name and bool(finders.find(name))


def _picture(encoded: Any, place: int) -> bytes:
    try:
        return shrinking.shrunk(b64decode(encoded))
    except (Malformed, TypeError, ValueError) as error:
        problem = _("its picture is damaged, too large, or of a kind that we don't take")
        raise reading.broken(problem, place) from error
