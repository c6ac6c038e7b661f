"""A finished season's code leads on to the class's next season, but not to another class's calls."""

from classrooms.models import Season


def next_season(season: Season) -> Season | None:
    """The newest open one that was set up from it for the same class, directly or in several steps."""
    if season.ended_at is None or season.classroom_id is None:
        return None
    line, found = {season.pk}, None
    later = Season.objects.filter(classroom=season.classroom_id, pk__gt=season.pk, parent__isnull=False)
    for one in later.order_by("pk"):
        if one.parent_id in line:
            line.add(one.pk)
            found = found if one.ended_at else one
    return found


def deck_in_use(season: Season) -> bool:
    """Whether the same calls are still to be played elsewhere, so that catching up would give them away."""
    same_teacher = Season.objects.filter(
        classroom__teachers__classrooms=season.classroom_id, classroom__archived=False
    )
    return same_teacher.filter(play_seed=season.play_seed, ended_at=None).exclude(pk=season.pk).exists()
