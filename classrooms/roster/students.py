"""Which student of the class a name belongs to, so that results add up over seasons."""

from classrooms.live.writing import writing
from classrooms.models import Player, Season, Student
from classrooms.roster import names


def student_named(season: Season, name: str) -> Student | None:
    """One of that name who is not in this season yet, or else a new one."""
    if season.classroom is None:
        return None
    everyone = season.classroom.students.all()
    for student in everyone.exclude(players__season=season):
        if names.key(student.name) == names.key(name):
            return student
    return season.classroom.students.create(name=names.told_apart(name, [s.name for s in everyone]))


def rename(player: Player, name: str) -> None:
    """The old name leaves the class too, unless another season or the roster holds it."""
    with writing(player.season_id) as write:
        mine, others = Player.objects.filter(pk=player.pk), write.season.players.exclude(pk=player.pk)
        mine.update(student=None)
        Student.objects.filter(pk=player.student_id or 0, on_roster=False, players=None).delete()
        mine.update(
            name=names.told_apart(name, list(others.values_list("name", flat=True))),
            student=None if player.is_teacher else student_named(write.season, name),
        )
