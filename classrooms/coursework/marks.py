"""Points and comments for written answers. Survival never earns any.

A mark quotes its own revision and the answer's. Students see what was last returned, and nothing else.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from classrooms.common.refusals import Stale
from classrooms.common.text import Text
from classrooms.coursework import answers, joint, writers
from classrooms.coursework.answers import Change, Response
from classrooms.coursework.fields import Writing
from classrooms.coursework.kinds import kind_of
from classrooms.coursework.words import shown
from classrooms.live.writing import writing
from classrooms.models import Player, Season, Teacher
from classrooms.models.coursework import COMMENT_LENGTH, Answer, Mark, Prompt
from games.contract import Json

_GIVEN = ("points", "comment", "revision", "read", "marker")


@dataclass(frozen=True)
class Paper:
    """One student's part of a prompt."""

    player: Player
    response: Response
    mark: Mark
    partners: list[Player] = field(default_factory=list)
    """Those who share it, as the question is joint."""

    @property
    def points(self) -> str:
        return "" if self.mark.points is None else number_format(whole(self.mark.points))

    @property
    def is_unread(self) -> bool:
        return as_given(self.mark) is not None and self.mark.read != self.response.answer.revision

    @property
    def waits(self) -> bool:
        return bool(as_given(self.mark) != self.mark.returned)

    @property
    def state(self) -> str:
        """It changes whenever what a marker sees of this paper does."""
        return f"{self.mark.revision} {self.response.answer.revision} {self.waits}"


class Returning(NamedTuple):
    returned: int
    waiting: int
    unread: int
    """Of those that wait. They stay behind, as their answers have changed since."""


def whole(points: float) -> int | float:
    """3 and not 3.0, in files and on pages."""
    return int(points) if points == int(points) else points


def comment_box() -> Writing:
    return Writing(COMMENT_LENGTH, 1, label=_("Comment"))


def rubric(prompt: Prompt, most: int) -> list[tuple[int | float, Text]]:
    """Its lines, spread over the points that there are."""
    own = [shown(line) for line in prompt.details.get("rubric", ())]
    lines = own if len(own) > 1 else kind_of(prompt).rubric
    return [(whole(ceil(2 * most * n / (len(lines) - 1)) / 2), line) for n, line in enumerate(lines)]


def as_given(mark: Mark) -> Json | None:
    """What returning it would show."""
    if mark.points is None:
        return {"points": None, "most": None, "comment": mark.comment.strip()} if mark.comment else None
    return {"points": whole(mark.points), "most": mark.prompt.most, "comment": mark.comment.strip()}


def papers(prompt: Prompt, **only: object) -> list[Paper]:
    players = writers.in_class(prompt.season_id).filter(**only)
    given = {answer.player_id: answer for answer in prompt.answers.filter(player__in=players)}
    marks = {one.player_id: one for one in prompt.marks.filter(player__in=players).select_related("marker")}
    found = [
        Paper(
            player,
            Response(given.get(player.pk) or Answer(prompt=prompt, player=player)),
            marks.get(player.pk) or Mark(prompt=prompt, player=player),
        )
        for player in players.select_related("student")
    ]
    if not only and len({paper.player.who for paper in found}) < len(found):
        found = _without_blank_repeats(prompt, found)
    return _one_for_each_team(found) if prompt.joint else found


def _without_blank_repeats(prompt: Prompt, papers: list[Paper]) -> list[Paper]:
    """A student who joined twice has one paper, unless there is something on the other."""
    counted = writers.counted([prompt.season])[prompt.season_id]
    return [
        one
        for one in papers
        if one.response.answer.value or one.mark.pk or counted.get(one.player.who) in (None, one.player.pk)
    ]


def _one_for_each_team(papers: list[Paper]) -> list[Paper]:
    first: dict[Hashable, Paper] = {}
    for paper in papers:
        alike = paper.player.team_id, joint.likeness(paper.response.answer, paper.mark)
        if first.setdefault(alike, paper) is not paper:
            first[alike].partners.append(paper.player)
    return list(first.values())


def give(marker: Teacher, prompt: Prompt, player: Player, change: Change, read: int) -> str:
    """`read` is the answer's revision on the marker's page. Says why, if the points were not taken.

    A comment is always kept. Raises Stale.
    """
    with writers.holding_work(joint.locked_for(prompt, player)):
        mark = prompt.marks.filter(player=player).first() or Mark(prompt=prompt, player=player)
        if change.revision != mark.revision:
            raise Stale
        before, latest = (mark.points, mark.comment, mark.read), answers.own(player, prompt).revision
        points, why_not = change.parts.get("points", mark.points), ""
        if points != mark.points and change.made_from.get("points", mark.points) != mark.points:
            why_not = _("These points were changed on another page, so yours were not saved.")
        elif points not in (None, mark.points) and read != latest:
            why_not = _(
                "This answer has changed, so your points were not saved. Read it, and give them again."
            )
        else:
            mark.points = points
        if "comment" in change.parts:
            comment = change.text("comment", mark.comment, comment_box())
            mark.comment = comment if comment.strip() else ""
        if as_given(mark):
            mark.read = max(mark.read, min(read, latest))
        if before != (mark.points, mark.comment, mark.read):
            partners = joint.partners(prompt, player)
            mark.revision += 1
            mark.marker = mark.marker if before[:2] == (mark.points, mark.comment) else marker
            mark.save(update_fields=_GIVEN if mark.pk else None)
            for partner in partners:
                _copy(mark, partner, is_read=mark.read == latest)
        return why_not


def _copy(mark: Mark, to: Player, is_read: bool) -> None:
    copy = mark.prompt.marks.filter(player=to).first() or Mark(prompt=mark.prompt, player=to)
    copy.points, copy.comment, copy.marker = mark.points, mark.comment, mark.marker
    copy.revision += 1
    if is_read:
        copy.read = answers.own(to, mark.prompt).revision
    copy.save(update_fields=_GIVEN if copy.pk else None)


def returning(season: Season) -> Returning:
    found = list(_of_class(season))
    waiting = [mark for mark in found if as_given(mark) != mark.returned]
    return Returning(sum(bool(mark.returned) for mark in found), len(waiting), sum(map(_is_held, waiting)))


def hand_back(season: Season) -> None:
    with writing(season.pk):
        for mark in _of_class(season):
            if (given := as_given(mark)) != mark.returned and not _is_held(mark):
                mark.returned, mark.returned_again = given, bool(mark.returned and given)
                mark.save(update_fields=["returned", "returned_again"])


def take_back(season: Season) -> None:
    with writing(season.pk):
        Mark.objects.filter(prompt__season=season).update(returned=None, returned_again=False)


def returned_to(player: Player) -> list[Paper]:
    found = player.marks.filter(returned__isnull=False).select_related("prompt").order_by("prompt")
    return [Paper(player, Response(answers.own(player, mark.prompt)), mark) for mark in found]


def _of_class(season: Season) -> QuerySet[Mark]:
    answer = Answer.objects.filter(prompt=OuterRef("prompt"), player=OuterRef("player"))
    found = Mark.objects.filter(player__in=writers.in_class(season)).select_related("prompt")
    return found.annotate(latest=Coalesce(Subquery(answer.values("revision")), 0))


def _is_held(mark: Mark) -> bool:
    return as_given(mark) is not None and mark.read != vars(mark)["latest"]
