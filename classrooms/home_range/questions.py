"""What Home Range asks, unless the teacher writes their own."""

from django.utils.translation import gettext_noop

from classrooms.models import Season
from classrooms.review.questions import Questions
from games.contract import Json

_HOW_MANY = gettext_noop("How many of the class's turtles will survive?")
_SHARES = (gettext_noop("Few"), gettext_noop("About half"), gettext_noop("Most"))
_GOOD_HOME = gettext_noop("What made a place a good home for a turtle?")
_LUCK = gettext_noop("Was your turtle's season more luck or more judgement? How can you tell?")
_HELP = gettext_noop("What could people change to help real turtles survive?")
_ROADS = gettext_noop("How did the road change where turtles could live? What would help them?")
_PREDATORS = gettext_noop("Which turtles did the predators catch, and why those?")
_DESIGN = gettext_noop("How would you lay your tiles next time, and why?")
BUILT_IN = (_HOW_MANY, *_SHARES, _GOOD_HOME, _LUCK, _HELP, _ROADS, _PREDATORS, _DESIGN)


def built_in(season: Season) -> Questions:
    return Questions(_HOW_MANY, _SHARES, (_GOOD_HOME, _LUCK, _about_the_lesson(season.settings)))


def _about_the_lesson(settings: Json) -> str:
    if settings.get("mode") == "build":
        return _DESIGN
    if settings.get("road"):
        return _ROADS
    return _PREDATORS if settings.get("badgers") or settings.get("foxes") else _HELP
