"""Setting what a season asks, and what of it counts. A lesson and a plain season both do it here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext, ngettext

from classrooms.common.refusals import Refused
from classrooms.coursework import self_marks
from classrooms.coursework.kinds import kind_of, named
from classrooms.coursework.words import Words, shown
from classrooms.live.writing import writing
from classrooms.models import Player, Season
from classrooms.models.coursework import USUAL_POINTS, Answer, Mark, Prompt
from classrooms.roster import pairs
from games.contract import Json


@dataclass(frozen=True)
class Ask:
    key: str
    kind: str
    question: Words
    details: Json = field(default_factory=dict)
    leg: int = 0
    counts: bool = False
    most: int = USUAL_POINTS
    """These two are only where a new prompt starts. From then on they are the teacher's to change."""


def ask(season: Season, asks: Sequence[Ask], in_lesson: bool) -> None:
    """All that its lesson asks, or all that its game does. For a caller that has made or holds the season."""
    stored = {prompt.key: prompt for prompt in Prompt.objects.filter(season=season, in_lesson=in_lesson)}
    counted = {key for key, prompt in stored.items() if prompt.counts}
    taken_out = stored.keys() - {one.key for one in asks}
    gone = Prompt.objects.filter(season=season, key__in=taken_out)
    # Points that were given keep counting, until the teacher says otherwise.
    gone.exclude(marks__points__gte=0).update(counts=False)
    gone.update(asked=False)
    lost_its_points = bool(counted) and counted <= taken_out and not gone.filter(counts=True).exists()
    new = []
    for place, one in enumerate(asks):
        prompt = stored.get(one.key) or Prompt(
            season=season, key=one.key, wordings=[], in_lesson=in_lesson, asked=False, most=one.most
        )
        if not prompt.asked or lost_its_points:
            prompt.counts |= one.counts
        if prompt.wordings[-1:] != [one.question]:
            prompt.wordings.append(one.question)
        prompt.kind, prompt.details, prompt.leg = named(one.kind).name, one.details, one.leg
        prompt.place, prompt.asked = place, True
        if prompt.pk:
            prompt.save()
        else:
            new.append(prompt)
    Prompt.objects.bulk_create(new)


def to_mark(season: Season) -> list[Prompt]:
    """Those that are asked, and those that were answered or marked before they were taken out."""
    found = season.prompts.annotate(
        answered=Exists(Answer.objects.filter(prompt=OuterRef("pk")).exclude(value={})),
        marked=Exists(Mark.objects.filter(prompt=OuterRef("pk"))),
    )
    return [
        prompt
        for prompt in found
        if not kind_of(prompt).is_prediction and (prompt.asked or prompt.answered or prompt.marked)
    ]


def first_to_mark(listed: Sequence[Prompt]) -> Prompt:
    """Of those from `to_mark`."""
    return max(listed, key=lambda prompt: (vars(prompt)["answered"], prompt.counts))


def question(prompt: Prompt, wording: int = -1) -> str:
    words = shown(prompt.wordings[wording])
    if prompt.leg > 1:
        return gettext("Generation %(number)s: %(question)s") % {"number": prompt.leg, "question": words}
    return words


def set_points_of_all(asked: Sequence[Prompt], most: int, **choices: bool) -> None:
    """One question in several classes. If one of them is in the way, none changes."""
    _check_room(asked, most)
    for prompt in asked:
        set_points(prompt, most=most, **choices)


def set_points(prompt: Prompt, counts: bool, most: int, joint: bool = False) -> None:
    with writing(prompt.season_id):
        _check_room([prompt], most)
        Prompt.objects.filter(pk=prompt.pk).update(counts=counts, most=most, joint=joint)
        if joint and not prompt.joint:
            for keeper in Player.objects.filter(season=prompt.season_id, partners__isnull=False).distinct():
                pairs.share_answer(prompt, keeper)
        self_marks.give(prompt)


def _check_room(asked: Sequence[Prompt], most: int) -> None:
    too_high = Mark.objects.filter(prompt__in=asked, points__gt=most, player__removed=False)
    if above := self_marks.by_teachers(asked[0], too_high).count():
        refusal = ngettext(
            "%(count)d answer has more than %(most)d points. Change its points first.",
            "%(count)d answers have more than %(most)d points. Change their points first.",
            above,
        )
        raise Refused(refusal % {"count": above, "most": most})
