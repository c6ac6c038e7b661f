"""What a platform's gradebook should hold: what was last returned, where that is a whole mark."""

from collections import defaultdict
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
    disputed: bool = field(repr=False)
    """Somebody else claims the name, with no better proof. It may stay in a gradebook, but not enter one."""

    @property
    def digest(self) -> str:
        return digest(repr(self))


def most_of(season: Season) -> int:
    return int(season.prompts.filter(counts=True).aggregate(most=Sum("most", default=0))["most"])


def of_season(season: Season) -> dict[int, Result]:
    """By student. Someone who is partly marked has none."""
    counting = set(season.prompts.filter(counts=True).values_list("pk", flat=True))
    returned = Mark.objects.filter(prompt__season=season, returned__isnull=False)
    by_player = defaultdict(list)
    for mark in returned.order_by("prompt__place", "prompt"):
        by_player[mark.player_id].append((mark.prompt_id, mark.returned or {}))
    settled = writers.counted([season])[season.pk]
    others = tries.of_each(season.players.filter(removed=False).exclude(student__in=settled))
    meanwhile = {student: own[0].pk for student, own in others.items()}
    found = {}
    for student, player in (settled | meanwhile).items():
        scored = [
            one for prompt, one in by_player[player] if prompt in counting and one["points"] is not None
        ]
        if counting and len(scored) == len(counting):
            comment = "\n\n".join(one["comment"] for _prompt, one in by_player[player] if one["comment"])
            points, most = (sum(one[part] for one in scored) for part in ("points", "most"))
            found[student] = Result(season.pk, whole(points), most, comment, student in meanwhile)
    return found
