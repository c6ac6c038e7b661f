"""How far the marks of some seasons have got towards the platform, for the marking page."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classrooms.common.grouping import by_key
from classrooms.lti import failures, results, sending
from classrooms.models import Season, Student
from classrooms.models.lti import Member, Opening, Sending
from classrooms.roster import disputes


@dataclass
class Progress:
    arrived: int = 0
    under_way: bool = False
    failed: bool = False
    not_sent: dict[str, list[str]] = field(default_factory=dict)
    """Students' names, by the reason."""


def of(seasons: list[Season]) -> Progress | None:
    """None if no course links to any of them."""
    linked = [one.season for one in Opening.objects.filter(season__in=seasons).select_related("season")]
    if not linked:
        return None
    progress = Progress(under_way=sending.changed().filter(season__in=linked).exists())
    reasons: dict[Student, str] = {}
    for season in set(linked):
        reasons |= _held_back(season)
    arrived = set()
    for cell in Sending.objects.filter(season__in=linked).select_related("member__student"):
        student = cell.member.student
        if cell.sent == cell.wanted:
            arrived |= {student.pk} if cell.sent else set()
        elif cell.member.left:
            reasons[student] = _("They have left the course.")
        elif cell.problem:
            progress.failed = True
            said = [failures.sentence(cell.problem, cell.detail)]
            if not cell.wanted or cell.sent not in ("", sending.UNSURE):
                said.append(_("An older mark may still be there."))
            said += [_("We keep trying.") if cell.due_at else _("We have stopped trying.")]
            reasons[student] = " ".join(said)
        else:
            progress.under_way = True
    progress.arrived = len(arrived - {student.pk for student in reasons})
    progress.not_sent = by_key((reason, student.name) for student, reason in reasons.items())
    return progress


def _held_back(season: Season) -> dict[Student, str]:
    returned = Student.objects.filter(
        players__season=season, players__removed=False, players__marks__returned__isnull=False
    )
    standing = set(season.sendings.exclude(wanted="").values_list("member__student", flat=True))
    if not (marked := list(returned.distinct())):
        return {}
    whole, disputed = results.of_season(season), disputes.withheld(season.players.all())[season.pk]
    members = Member.objects.filter(course__sections__classroom=season.classroom_id)
    listed = set(members.values_list("student", flat=True))
    reasons = {}
    for student in marked:
        if student.pk in disputed:
            if student.pk not in standing:
                reasons[student] = _("Their name is in dispute.")
        elif student.pk not in listed:
            reasons[student] = _("They are not on the course's list.")
        elif student.pk not in whole:
            older = " " + _("An older mark may still be there.") if student.pk in standing else ""
            reasons[student] = _("They lack points for a question that counts.") + older
    return reasons
