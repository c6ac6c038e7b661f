"""The landscape of a class's own road lesson, which its rescue may mend."""

from collections.abc import Iterable

from django.db.models import F

from classrooms.models import Classroom, World
from games.home_range import generator


def seeds_of(classes: Iterable[Classroom]) -> dict[Classroom, str]:
    """For those that have one: the latest that was played, or else the latest that is planned."""
    by_id = {room.pk: room for room in classes}
    worlds = World.objects.filter(
        season__classroom__in=by_id,
        season__lesson__key="road",
        settings__mode="settle",
        # Another generator would make another landscape of that seed.
        plan__generator_version=generator.VERSION,
    ).order_by(F("season__started_at").asc(nulls_first=True), "pk")
    return {by_id[room]: seed for room, seed in worlds.values_list("season__classroom", "season__seed")}
