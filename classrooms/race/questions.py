"""What Save the Turtle asks, unless the teacher writes their own."""

from django.utils.translation import gettext_noop

from classrooms.coursework.catalogue import Questions
from classrooms.models import Season

_FIRST_PLAYER = gettext_noop("Does the player who begins have a better chance to win?")
_EDGES = (gettext_noop("Much better"), gettext_noop("A little better"), gettext_noop("No better"))
_RACE = (
    gettext_noop("Which dangers did your turtle meet, and which of them come from people?"),
    gettext_noop("Could you have done anything to win? What does that say about a young sea turtle's life?"),
    gettext_noop("What could you do to keep plastic out of the sea?"),
)
BUILT_IN = (_FIRST_PLAYER, *_EDGES, *_RACE)


def built_in(season: Season) -> Questions:
    if season.lesson:
        # Its steps do the asking.
        return Questions("", (), ())
    return Questions(_FIRST_PLAYER, _EDGES, _RACE)
