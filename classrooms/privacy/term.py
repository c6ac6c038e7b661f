"""The end of term: everything is exported, and then the students' data is deleted."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.live import pace, rounds
from classrooms.live.writing import writing
from classrooms.models import Classroom, Season, Student, Teacher
from classrooms.models.people import TermExport
from classrooms.models.review import Answer
from classrooms.privacy import deleting, exporting, scrubbing
from classrooms.refusals import Refused
from classrooms.review import questions
from classrooms.roster.holding import holding


def end(teacher: Teacher, classrooms: Sequence[Classroom]) -> TermExport:
    """The export is stored by the transaction that deletes, so a download that fails loses nothing."""
    _finish_seasons(classrooms)
    # Exporting takes a while, and other classes must be able to play meanwhile, so it takes no lock.
    exported = _contents(classrooms)
    if not any(exported):
        raise Refused(_("These classes hold no student data, so there is nothing to export or delete."))
    archive = exporting.zipped(exporting.account_files(teacher, classrooms))
    with holding(*classrooms):
        if _contents(classrooms) != exported:
            raise Refused(
                _("A class changed while it was being exported, so nothing was deleted. Try again.")
            )
        held = teacher.term_exports.create(archive=archive, made_at=timezone.now())
        _keep_questions(teacher, classrooms)
        for classroom in classrooms:
            deleting.drop_student_data(classroom)
    scrubbing.after_deleting()
    return held


def release(export: TermExport) -> None:
    export.delete()
    scrubbing.after_deleting()


def _finish_seasons(classrooms: Sequence[Classroom]) -> None:
    """Only a finished match has a record to export. That goes for those who are catching up, too."""
    unfinished = Q(ended_at=None) | Q(matches__phase__in=("lobby", "place", "play"))
    for season_id in set(
        Season.objects.filter(unfinished, classroom__in=classrooms).values_list("pk", flat=True)
    ):
        with writing(season_id) as write:
            pace.end_now(write)
            for ledger in write.open_ledgers():
                rounds.stop(write, ledger)


def _contents(classrooms: Sequence[Classroom]) -> list[set[object]]:
    return [
        set(Season.objects.filter(classroom__in=classrooms).values_list("pk", "stamp")),
        set(Student.objects.filter(classroom__in=classrooms).values_list("pk", "name")),
        set(Answer.objects.filter(player__season__classroom__in=classrooms).values_list("pk", "text")),
    ]


def _keep_questions(teacher: Teacher, classrooms: Sequence[Classroom]) -> None:
    """Questions written for a season would go with it. The latest become the default, if there is none."""
    for season in Season.objects.filter(classroom__in=classrooms, questions__isnull=False).defer("plan"):
        asked = questions.questions_of(season)
        if asked != questions.built_in(season):
            teacher.default_questions.get_or_create(game=season.game, defaults=asdict(asked))
