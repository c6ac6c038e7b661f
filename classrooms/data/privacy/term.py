"""The end of term: everything is exported, and then the students' data is deleted.

A `TermExport` is also the job that makes it, so any worker can take it up, also after a restart.
"""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from hashlib import sha256

from django.db import DatabaseError, transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classrooms.common import reserve, trouble
from classrooms.common.refusals import Refused
from classrooms.coursework import questions
from classrooms.data.privacy import exporting, purging, scrubbing
from classrooms.live import pace, rounds
from classrooms.live.writing import writing
from classrooms.lti import sending
from classrooms.models import Classroom, Player, Season, Student, Teacher
from classrooms.models.coursework import Answer, Mark
from classrooms.models.people import TermExport
from classrooms.models.rescue import Draft, FieldTest
from classrooms.models.seasons import new_stamp, with_settings
from classrooms.roster import disputes
from classrooms.roster.holding import holding

SEASONS_WHILE_WAITING = 5
"""No more than these are done before the page answers."""
PART_BYTES = 2**20
SILENCE = timedelta(seconds=60)
"""After this, a job's worker is taken for dead."""
REPORT_SECONDS = 0.5
EXPORTED_PERCENT = 90

State = TermExport.State
logger = logging.getLogger(__name__)
_UNDER_WAY = Q(state__in=(State.EXPORTING, State.DELETING))


class _TakenOver(Exception):
    """Another worker has the job now, or it has been deleted."""


def end(teacher: Teacher, classrooms: Sequence[Classroom]) -> TermExport:
    """All of it, now. The export is stored before anything is deleted, so a failed download loses nothing."""
    held = _new(teacher, classrooms, worker=new_stamp(), heard_at=timezone.now())
    _run(held)
    held.refresh_from_db()
    if held.state == State.FAILED:
        release(held)
        raise Refused(held.problem)
    return held


def begin(teacher: Teacher, classrooms: Sequence[Classroom]) -> TermExport:
    """Leaves it to `carry_on`, unless it takes only a moment."""
    if Season.objects.filter(classroom__in=classrooms).count() <= SEASONS_WHILE_WAITING:
        return end(teacher, classrooms)
    return _new(teacher, classrooms)


def carry_on() -> None:
    """Does each job that nobody is working on."""
    now = timezone.now()
    waiting = TermExport.objects.filter(_UNDER_WAY).exclude(heard_at__range=(now - SILENCE, now + SILENCE))
    for held in list(waiting.order_by("pk")):
        held.worker = new_stamp()
        if waiting.filter(pk=held.pk).update(worker=held.worker, heard_at=timezone.now()):
            held.refresh_from_db(fields=["state", "job"])
            _run(held)


def forget_workers() -> None:
    """As the server starts, so that a job that was cut short need not wait out the silence."""
    TermExport.objects.filter(_UNDER_WAY).update(worker=0, heard_at=None)


def release(export: TermExport) -> None:
    reserve.make_room_to_delete()
    export.delete()
    purging.purge()
    scrubbing.after_deleting()


def _new(teacher: Teacher, classrooms: Sequence[Classroom], **claim: object) -> TermExport:
    job = {
        "classes": {str(classroom.pk): "" for classroom in classrooms},
        "language": translation.get_language(),
        "zone": timezone.get_current_timezone_name(),
    }
    with transaction.atomic():
        list(Teacher.objects.filter(pk=teacher.pk).select_for_update(no_key=True))
        if teacher.term_exports.filter(_UNDER_WAY).exists():
            raise Refused(_("An end of term is under way already. My data shows how far it has got."))
        if not any(model.objects.filter(classroom__in=classrooms).exists() for model in (Season, Student)):
            raise Refused(_("These classes hold no student data, so there is nothing to export or delete."))
        marked = Player.objects.filter(season__classroom__in=classrooms, season__players__marks__isnull=False)
        for dispute in disputes.among(marked.distinct()):
            text = _("A name is in dispute in season %(code)s, so its marks would be lost. Settle it first.")
            raise Refused(text % {"code": dispute.player.season.spaced_code})
        if season := sending.unfinished(classrooms):
            text = _("Marks of season %(code)s have not reached the course. Send them, or unlink the class.")
            raise Refused(text % {"code": season.spaced_code})
        return teacher.term_exports.create(state=State.EXPORTING, percent=0, job=job, **claim)


def _run(held: TermExport) -> None:
    with (
        translation.override(held.job["language"]),
        timezone.override(held.job["zone"]),
        suppress(_TakenOver),
    ):
        if held.state == State.EXPORTING:
            try:
                _export(held)
            except _TakenOver:
                raise
            except Exception as error:
                _give_up(held, error)
                return
        _delete(held)


def _export(held: TermExport) -> None:
    purging.drop_parts(held.parts.all())
    classrooms = _classes(held)
    _finish_seasons(classrooms)
    # Exporting takes a while, and other classes must be able to play meanwhile, so it takes no lock.
    exported = _digests(classrooms)
    seasons = Season.objects.filter(classroom__in=classrooms).count()
    archive = exporting.zipped(_reporting(held, exporting.account_files(held.teacher, classrooms), seasons))
    if _digests(classrooms) != exported:
        raise Refused(_("A class changed while it was being exported, so nothing was deleted. Try again."))
    for start in range(0, len(archive), PART_BYTES):
        with purging.giving_way(), transaction.atomic():
            _note(held)
            held.parts.create(content=archive[start : start + PART_BYTES])
    _keep_questions(held.teacher, classrooms)
    held.job["classes"] = exported
    _note(held, job=held.job, state=State.DELETING, percent=EXPORTED_PERCENT)


def _give_up(held: TermExport, error: Exception) -> None:
    if isinstance(error, Refused):
        problem = str(error)
    else:
        logger.warning("An end of term failed: %r", error, exc_info=not isinstance(error, DatabaseError))
        cause = trouble.noticed(error)
        problem = _("The export could not be made, so nothing was deleted.")
        problem += f" {cause.advice}" if cause else ""
    reserve.make_room_to_delete()
    _note(held, state=State.FAILED, problem=problem)
    purging.drop_parts(held.parts.all())


def _delete(held: TermExport) -> None:
    """One class at a time, each only if it is still what was exported."""
    classrooms = _classes(held)
    for done, classroom in enumerate(classrooms):
        with suppress(Refused), purging.giving_way(), holding(classroom):
            percent = EXPORTED_PERCENT + (100 - EXPORTED_PERCENT) * done // len(classrooms)
            exported = held.job["classes"].pop(str(classroom.pk))
            _note(held, job=held.job, percent=percent)
            if _digest(classroom) == exported:
                purging.set_student_data_aside(classroom)
            else:
                _note(held, problem=_("A class that changed after it was exported has not been emptied."))
        purging.purge()
    purging.purge()
    _note(held, state=State.DONE, percent=100, job={}, made_at=timezone.now())


def _note(held: TermExport, **news: object) -> None:
    if not TermExport.objects.filter(pk=held.pk, worker=held.worker).update(heard_at=timezone.now(), **news):
        raise _TakenOver


def _reporting(held: TermExport, files: exporting.Files, seasons: int) -> exporting.Files:
    done, reported = 0, time.monotonic()
    for name, content in files:
        done += name.endswith("/season.json")
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            _note(held, percent=EXPORTED_PERCENT * min(done, seasons) // (seasons + 1))
        yield name, content


def _classes(held: TermExport) -> list[Classroom]:
    """Not one that its teacher has left or deleted since."""
    return list(held.teacher.classrooms.filter(pk__in=list(held.job["classes"])))


def _finish_seasons(classrooms: Sequence[Classroom]) -> None:
    """Only a finished match has a record to export. That goes for those who are catching up, too."""
    unfinished = Q(ended_at=None) | Q(matches__phase__in=("lobby", "place", "play"))
    for season_id in set(
        Season.objects.filter(unfinished, classroom__in=classrooms).values_list("pk", flat=True)
    ):
        with purging.giving_way(), writing(season_id) as write:
            pace.end_now(write)
            for ledger in write.open_ledgers():
                rounds.stop(write, ledger)


def _digests(classrooms: Sequence[Classroom]) -> dict[str, str]:
    return {str(classroom.pk): _digest(classroom) for classroom in classrooms}


def _digest(classroom: Classroom) -> str:
    contents = [
        classroom.seasons.values_list("pk", "stamp"),
        classroom.students.values_list("pk", "name"),
        Answer.objects.filter(player__season__classroom=classroom).values_list("pk", "revision"),
        Mark.objects.filter(player__season__classroom=classroom).values_list("pk", "revision"),
        Draft.objects.filter(player__season__classroom=classroom).values_list("pk", "projects"),
        FieldTest.objects.filter(player__season__classroom=classroom).values_list("pk"),
    ]
    return sha256(repr([list(rows.order_by("pk")) for rows in contents]).encode()).hexdigest()


def _keep_questions(teacher: Teacher, classrooms: Sequence[Classroom]) -> None:
    """Questions written for a season would go with it. The latest become the default, if there is none."""
    settled = set(teacher.default_questions.values_list("game", flat=True))
    plain = Season.objects.filter(classroom__in=classrooms, lesson={}).exclude(game__in=settled)
    for season in plain.prefetch_related(with_settings(), "prompts"):
        if season.game not in settled and (own := questions.questions_of(season)) != questions.built_in(
            season
        ):
            settled.add(season.game)
            teacher.default_questions.get_or_create(game=season.game, defaults=asdict(own))
