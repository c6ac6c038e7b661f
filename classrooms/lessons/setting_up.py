"""A season for a lesson."""

from django.db import transaction

from classrooms.coursework import seasons
from classrooms.lessons import asking
from classrooms.lessons.document import Lesson
from classrooms.live.rulebooks import rulebooks
from classrooms.models import Classroom, Season


@transaction.atomic
def create(
    classroom: Classroom | None, lesson: Lesson, seed: str, timed: bool = True, **details: object
) -> Season:
    """Each class has a deck of its own, so that an absentee need not wait for the other classes."""
    lesson = lesson.as_taught()
    if classroom and rulebooks()[lesson.game].has_turns and details.get("pace") != Season.Pace.OWN:
        details |= {"table_size": lesson.table_size, "more_tries": lesson.rematches}
    season = seasons.create(
        classroom,
        lesson.game,
        lesson.settings,
        seed,
        seasons.secret_seed(),
        title=lesson.season_title,
        sequence=lesson.sequence,
        lesson=lesson.to_json(),
        place_seconds=lesson.place_seconds * timed,
        call_seconds=lesson.call_seconds * timed,
        **details,
    )
    asking.ask(season, lesson)
    return season


def done_in(season: Season) -> set[str]:
    """The ids of the steps that its class has reached, gone past or answered."""
    lesson = Lesson.of(season)
    ids, furthest = [step.id for step in lesson.steps], lesson.at(season.furthest_step)
    done = set(season.prompts.filter(answers__revision__gt=0).values_list("key", flat=True))
    if season.furthest_step:
        done |= set(ids if furthest == lesson.taught[-1] else ids[: ids.index(furthest.id) + 1])
    return set(ids) if season.self_paced and season.started_at else done
