"""What Home Range asks, unless the teacher writes their own."""

from dataclasses import replace

from django.utils.translation import gettext_noop

from classrooms.coursework.catalogue import Questions
from classrooms.home_range.sequences import kinds
from classrooms.models import Season
from games.contract import Json

_HOW_MANY = gettext_noop("How many of the class's turtles will survive?")
_SHARES = (gettext_noop("Few"), gettext_noop("About half"), gettext_noop("Most"))
_GOOD_HOME = gettext_noop("What made a place a good home for a turtle?")
_LUCK = gettext_noop("Was your turtle's season more luck or more judgement? How can you tell?")
_HELP = gettext_noop("What could people change to help real turtles survive?")
_ROADS = gettext_noop("How did the road change where turtles could live? What would help them?")
_PREDATORS = gettext_noop("Which turtles did the predators catch, and why those?")
_DESIGN = gettext_noop("How would you lay your tiles next time, and why?")
_FAIR_TEST = Questions(
    gettext_noop("What will the change do to the turtles?"),
    (gettext_noop("It will help them"), gettext_noop("Nothing much"), gettext_noop("It will harm them")),
    (
        gettext_noop("What did the change do to the turtles? Use the class's figures."),
        gettext_noop("Why were we dealt into groups by chance, and why did the groups swap?"),
        gettext_noop(
            "Your own two turtles may tell another story than the class's. Which do you trust, and why?"
        ),
    ),
)
_GENERATIONS = Questions(
    gettext_noop("What will the next young be like, in your world?"),
    (gettext_noop("Shyer"), gettext_noop("About the same"), gettext_noop("Bolder")),
    (
        gettext_noop("No turtle changed its boldness. How can a population change all the same?"),
        gettext_noop("When did it pay to be bold, and when to be shy?"),
        gettext_noop("What would happen if the young did not take after their parents?"),
    ),
)
BUILT_IN = (
    *(_HOW_MANY, *_SHARES, _GOOD_HOME, _LUCK, _HELP, _ROADS, _PREDATORS, _DESIGN),
    *(
        text
        for one in (_FAIR_TEST, _GENERATIONS)
        for text in (one.prediction, *one.choices, *one.reflections)
    ),
)


def built_in(season: Season) -> Questions:
    if season.lesson:
        # Its steps ask the rest.
        return (
            replace(_GENERATIONS, reflections=()) if kinds.is_generations(season) else Questions("", (), ())
        )
    if kinds.is_experiment(season):
        return _GENERATIONS if kinds.is_generations(season) else _FAIR_TEST
    return Questions(_HOW_MANY, _SHARES, (_GOOD_HOME, _LUCK, _about_the_lesson(season.settings)))


def _about_the_lesson(settings: Json) -> str:
    if settings.get("mode") == "build":
        return _DESIGN
    if settings.get("road"):
        return _ROADS
    return _PREDATORS if settings.get("badgers") or settings.get("foxes") else _HELP
