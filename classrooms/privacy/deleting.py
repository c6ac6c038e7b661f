"""Really deleting a student, a season, a class or an account. A season may be in play meanwhile."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classrooms.live import people, rounds
from classrooms.live.writing import writing
from classrooms.models import Classroom, Player, Season, Seat, Student, Teacher
from classrooms.privacy import purging, scrubbing
from classrooms.refusals import Refused
from classrooms.roster import corrections, sharing
from classrooms.roster.holding import holding
from classrooms.storage import reserve
from games.contract import Phase


def delete_student(student: Student) -> None:
    """Their turtles stay in the class's records, as seat numbers that belong to nobody."""
    reserve.make_room_to_delete()
    with holding(student.classroom):
        players = Player.objects.filter(student=student.pk)
        # Only their player says that they were removed, and it is about to go.
        Seat.objects.filter(player__in=players.filter(removed=True)).update(left_out=True)
        unfinished = Seat.objects.filter(player__in=players).exclude(match__phase=Phase.OVER)
        for player in players.filter(pk__in=unfinished.values("player")):
            _withdraw(player)
        for current in Student.objects.filter(pk=student.pk):
            corrections.forget_name(current)
            current.delete()
    scrubbing.after_deleting()


def delete_season(classroom: Classroom, season: Season) -> None:
    reserve.make_room_to_delete()
    with holding(classroom):
        drop_seasons(classroom, classroom.seasons.filter(pk=season.pk))
    scrubbing.after_deleting()


def delete_class(classroom: Classroom) -> None:
    reserve.make_room_to_delete()
    with holding(classroom):
        purging.set_aside(classroom)
    purging.purge()


def delete_account(teacher: Teacher, successor: Teacher | None = None) -> None:
    """A class that a colleague shares stays theirs. The successor is needed by a last administrator."""
    reserve.make_room_to_delete()
    colleagues = Teacher.objects.exclude(pk=teacher.pk)
    with holding(*teacher.classrooms.filter(pk__in=colleagues.values("classrooms"))):
        classrooms = list(teacher.classrooms.order_by("pk").select_for_update(no_key=True, of=["self"]))
        # Locked, so that two administrators who leave at once can't each count on the other.
        list(Teacher.objects.filter(administrator=True).order_by("pk").select_for_update(no_key=True))
        heirs = possible_successors(teacher)
        if heirs and not heirs.filter(pk=successor.pk if successor else 0).update(administrator=True):
            raise Refused(_("You are this site's only administrator. Choose who takes over."))
        for classroom in classrooms:
            if classroom.teachers.exclude(pk=teacher.pk).exists():
                sharing.take_off(classroom, teacher)
            else:
                purging.set_aside(classroom)
        Teacher.objects.filter(pk=teacher.pk).delete()
    purging.purge()
    scrubbing.after_deleting()


def possible_successors(teacher: Teacher) -> QuerySet[Teacher]:
    """Nobody, unless the site would be left with teachers but no administrator."""
    others = Teacher.objects.real().exclude(pk=teacher.pk).order_by("username")
    is_last = teacher.administrator and not others.filter(administrator=True).exists()
    return others if is_last else others.none()


def drop_seasons(classroom: Classroom, seasons: QuerySet[Season]) -> None:
    """For a caller that holds the class. A student who is on no roster goes with their last season."""
    # One by one, since Django reads all that it deletes into memory first.
    for pk in list(seasons.values_list("pk", flat=True)):
        Season.objects.filter(pk=pk).delete()
    classroom.students.filter(on_roster=False, players=None).delete()


def _withdraw(player: Player) -> None:
    with writing(player.season_id) as write:
        people.remove(write, [player], True)
        for ledger in write.open_ledgers(pk__in=player.seats.values("match")):
            if ledger.match.solo:
                rounds.stop(write, ledger)
            elif ledger.match.phase == Phase.LOBBY:
                # New settings would bring a seat without a player back into the lobby.
                player.seats.filter(match=ledger.match).delete()
            elif not ledger.match.table:
                rounds.end_undo_time(write, ledger)
        player.delete()
