"""Becoming partners, taking turns at the keyboard, and parting. `joining` says who a partner is."""

from django.db.models import Max
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused
from classrooms.live import people, seating, teams
from classrooms.live.writing import Writing, writing
from classrooms.models import Move, Player, Student
from classrooms.models.coursework import Answer, Mark, Prompt
from classrooms.models.rescue import Draft, FieldTest
from classrooms.roster import devices, tries
from games.contract import Phase


def check_room(host: Player, newcomer: Player | None = None) -> None:
    """`newcomer` is one who is in the season already."""
    for one in filter(None, (host, newcomer)):
        one.check_not_removed()
    if newcomer and newcomer.team_id == host.team_id:
        return
    if host.team.filter(removed=False).count() >= teams.MOST:
        raise Refused(_("At most %(count)d students can share a turtle.") % {"count": teams.MOST})
    if newcomer and _has_begun(newcomer):
        raise Refused(
            _("That student has played another turtle in this season, so they can't share this one.")
        )


def bring_in(write: Writing, player: Player, host: Player) -> None:
    """Someone who is in the season already gives up a turtle that has made no choice."""
    check_room(host, player)
    if player.team_id == host.team_id:
        return
    if player.team.exclude(pk=player.pk).exists():
        _step_out(write, player)
    else:
        people.leave_play(write, player)
        player.seats.update(player=None, left_out=True)
        Player.objects.filter(pk=player.pk).update(removed=False, browser="")
    team_up(write, player, host)


def team_up(write: Writing, player: Player, host: Player) -> None:
    """For a player without seats."""
    match = host.team_seats.select_related("match").latest("number").match
    missed_some = match.is_over or (match.phase == Phase.PLAY and not match.solo)
    Draft.objects.filter(player=player).delete()
    Player.objects.filter(pk=player.pk).update(
        keeper=host.team_id,
        step=host.step,
        paired_after=Move.objects.aggregate(latest=Max("pk", default=0))["latest"],
        late=write.season.overdue or missed_some,
    )
    for prompt in write.season.prompts.filter(joint=True):
        share_answer(prompt, host)


def share_answer(prompt: Prompt, member: Player) -> None:
    """Of a joint question, with those of the team who have none. Nobody's own words are replaced."""
    team = list(member.team.filter(removed=False))
    written = list(prompt.answers.filter(player__in=team).exclude(value={}))
    if not written or prompt.marks.filter(player__in=team).exclude(points=None, comment="").exists():
        return
    for other in team:
        if all(one.player_id != other.pk for one in written):
            copy_answer(written[0], other)


def copy_answer(answer: Answer, to: Player) -> None:
    copy = answer.prompt.answers.filter(player=to).first() or Answer(prompt=answer.prompt, player=to)
    copy.value, copy.revision = answer.value, copy.revision + 1
    copy.first_wording, copy.last_wording = answer.first_wording, answer.last_wording
    copy.save(update_fields=["value", "revision", "first_wording", "last_wording"] if copy.pk else None)


def pass_keyboard(player: Player, to: int) -> None:
    with writing(player.season_id):
        other = devices.held_with(player).filter(pk=to, removed=False).first()
        if other is None:
            raise Refused(_("That partner is no longer on this device. Reload this page."))
        teams.give_keyboard(other)


def may_part(player: Player) -> bool:
    """Once the turtle has made a choice, it is the one try of all who play it."""
    return not (player.removed or player.season.ended_at or _has_begun(player))


def leave(player: Player, who: int) -> None:
    """One of those on this player's device. A second click finds them gone, and does nothing."""
    with writing(player.season_id) as write:
        here = list(devices.held_with(player).select_related("season"))
        leaver = next((one for one in here if one.pk == who), None)
        if leaver is None or not leaver.team.exclude(pk=who).exists():
            return
        stays_here = len(here) == 1
        if may_part(leaver):
            _part(write, leaver, stays_here)
        elif stays_here:
            raise Refused(_("Your turtle has begun, so you stay partners in this season."))
    if not stays_here:
        devices.sign_off(leaver)


def _has_begun(player: Player) -> bool:
    """Picking a pawn in the lobby is no play yet. A field test is, or a change of team would give more."""
    if FieldTest.objects.filter(player=player.team_id).exists():
        return True
    return player.team_seats.exclude(match__phase=Phase.LOBBY).exists() and tries.have_chosen([player])


def _part(write: Writing, player: Player, keeps_device: bool) -> None:
    draft = Draft.objects.filter(player=player.team_id).first()
    _step_out(write, player)
    has_work = player.answers.exclude(value={}).exists() or Mark.objects.filter(player=player).exists()
    alone = Player.objects.get(pk=player.pk)
    if keeps_device or has_work or player.devices.count() > 1:
        alone.browser = player.browser if keeps_device else ""
        alone.save(update_fields=["browser"])
        seating.seat_player(write, alone)
        if draft:
            Draft.objects.create(player=alone, projects=draft.projects)
    else:
        # As if they had never come, so a wrong name leaves nothing behind, and they can join elsewhere.
        alone.delete()
        Student.objects.filter(pk=player.student_id or 0, on_roster=False, players=None).delete()


def _step_out(write: Writing, player: Player) -> None:
    """If only removed partners are left, the turtle must leave play."""
    matches = list(player.team_seats.values_list("match", flat=True))
    people.remove(write, [player], True)
    teams.step_out(player)
    Player.objects.filter(pk=player.pk).update(removed=False)
    people.go_on_without(write, matches)
