"""Setting a season up, and changing it until it starts."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.common import codes
from classrooms.common.refusals import Refused
from classrooms.coursework import questions
from classrooms.live import policies, seating, sequence
from classrooms.live.rulebooks import rulebook_of, rulebooks
from classrooms.live.writing import writing
from classrooms.models import Assignment, Classroom, Season
from games.contract import Json


def secret_seed() -> str:
    return secrets.token_hex(16)


def create(
    classroom: Classroom | None, game: str, settings: Json, seed: str, play_seed: str, **details: object
) -> Season:
    """`details` are further fields of the season, such as its `assignment`. Raises BadSettings."""
    plan, code = rulebooks()[game].rules.plan(settings, seed, play_seed), _unused_code()
    with transaction.atomic():
        if classroom and not details.get("assignment"):
            details["assignment"] = Assignment.objects.create()
        season = Season.objects.create(
            classroom=classroom, game=game, code=code, seed=seed, play_seed=play_seed, **details
        )
        season.worlds.create(settings=settings, plan=plan)
        _plan_worlds(season)
        questions.set_up(season)
        policies.of_season(season).open_lobby(season)
    if season.parent_id:
        # Students who are still on its last screen are offered this one.
        with writing(season.parent_id):
            pass
    return season


def change(season_id: int, settings: Json, seed: str, **details: object) -> None:
    with writing(season_id) as write, questions.following(write.season):
        season = write.season
        if season.started_at or season.ended_at:
            raise Refused(_("This season has started, so its settings are frozen."))
        if season.table_size:
            raise Refused(_("Change this game's settings on its dashboard."))
        for name, value in {"seed": seed, **details}.items():
            setattr(season, name, value)
        season.save()
        season.worlds.exclude(pk=season.first_world.pk).delete()
        plan = rulebook_of(season).rules.plan(settings, seed, season.play_seed)
        season.worlds.update(label="", settings=settings, plan=plan)
        _plan_worlds(season)
        seating.reseat_lobby(write)


def change_all(
    season: Season, others: Sequence[Season], settings: Json, seed: str, **details: object
) -> list[Season]:
    """Others get the same game, and of the details only those that are new. Returns all that changed."""
    differing = {name: value for name, value in details.items() if value != getattr(season, name)}
    change(season.pk, settings, seed, **details)
    changed = [season]
    for other in others:
        # It may have started this moment.
        with suppress(Refused):
            change(other.pk, settings, seed, **differing)
            changed.append(other)
    return changed


def _plan_worlds(season: Season) -> None:
    if legs := sequence.of(season):
        legs.plan_worlds()


def _unused_code() -> str:
    while Season.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return code
