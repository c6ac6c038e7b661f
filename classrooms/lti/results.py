"""What a platform's gradebook should hold: what was last returned, where that is a whole mark."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field

from django.db.models import Sum

from classrooms.coursework import writers
from classrooms.coursework.marks import whole
from classrooms.models import Season
from classrooms.models.coursework import Mark
from classrooms.models.links import digest
from classrooms.roster import tries


@dataclass(frozen=True)
class Result:
    season_id: int = field(repr=False)
    points: int | float
    most: int
    comment: str

    @property
    def digest(self) -> str:
        return digest(repr(self))


def most_of(season: Season) -> int:
    return int(season.prompts.filter(counts=True).aggregate(most=Sum("most", default=0))["most"])


def of_season(season: Season, standing: Container[tuple[int, str]] = ()) -> dict[int, Result]:
    """By student. `standing` has what a gradebook holds, as students and digests.

    A part of a mark, or one for a name in dispute, may stay there but not enter. So no cell is emptied by a
    classmate who types the name, or by a question that has come to count since.
    """
    counting = set(season.prompts.filter(counts=True).values_list("pk", flat=True))
    returned = Mark.objects.filter(prompt__season=season, returned__isnull=False)
    by_player = defaultdict(list)
    for mark in returned.order_by("prompt__place", "prompt"):
        by_player[mark.player_id].append(mark)
    settled = writers.counted([season])[season.pk]
    others = tries.of_each(season.players.filter(removed=False).exclude(student__in=settled))
    meanwhile = {student: own[0].pk for student, own in others.items()}
    found = {}
    for student, player in (settled | meanwhile).items():
        own = by_player[player]
        # As it is now, and then as it was before each of its marks was given.
        for latest in sorted((mark.pk for mark in own), reverse=True):
            given = {mark.prompt_id: mark.returned or {} for mark in own if mark.pk <= latest}
            scored = [
                one for prompt, one in given.items() if prompt in counting and one["points"] is not None
            ]
            comment = "\n\n".join(one["comment"] for one in given.values() if one["comment"])
            points, most = (sum(one[part] for one in scored) for part in ("points", "most"))
            result = Result(season.pk, whole(points), most, comment)
            is_whole = len(scored) == len(counting) > 0 and student not in meanwhile
            if is_whole or (student, result.digest) in standing:
                found[student] = result
                break
    return found
