"""Setting a season up, and changing it until it starts."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from classrooms import codes
from classrooms.catalogue import GAMES
from classrooms.live import policies, seating, sequence
from classrooms.live.writing import writing
from classrooms.models import Classroom, EventToggle, Season
from classrooms.refusals import Refused
from games.contract import Json
from games.home_range.settings import Event


def secret_seed() -> str:
    return secrets.token_hex(16)


def create(
    classroom: Classroom | None, game: str, settings: Json, seed: str, play_seed: str, **details: object
) -> Season:
    """`details` are further fields of the season. Raises BadSettings."""
    season = Season(classroom=classroom, game=game, code=_unused_code(), play_seed=play_seed, **details)
    _plan(season, settings, seed)
    with transaction.atomic():
        season.save()
        _store_events(season, settings)
        _plan_worlds(season)
        policies.of_season(season).open_lobby(season)
    if season.parent_id:
        # Students who are still on its last screen are offered this one.
        with writing(season.parent_id):
            pass
    return season


def change(season_id: int, settings: Json, seed: str, **details: object) -> None:
    with writing(season_id) as write:
        season = write.season
        if season.started_at or season.ended_at:
            raise Refused(_("This season has started, so its settings are frozen."))
        if season.table_size:
            raise Refused(_("Change this game's settings on its dashboard."))
        for name, value in details.items():
            setattr(season, name, value)
        _plan(season, settings, seed)
        season.toggles.all().delete()
        season.save()
        _store_events(season, settings)
        _plan_worlds(season)
        seating.reseat_lobby(write)


def _plan(season: Season, settings: Json, seed: str) -> None:
    season.seed, season.plan = seed, GAMES[season.game].plan(settings, seed, season.play_seed)
    season.settings = {key: value for key, value in settings.items() if key != "events"}


def _store_events(season: Season, settings: Json) -> None:
    if "events" in settings:
        toggles = (
            EventToggle(season=season, event=event.value, on=event in settings["events"]) for event in Event
        )
        EventToggle.objects.bulk_create(toggles)
        season.worlds.filter(pk=season.first_world.pk).update(settings=season.all_settings())


def _plan_worlds(season: Season) -> None:
    season.worlds.exclude(pk=season.first_world.pk).delete()
    season.worlds.update(label="")
    if legs := sequence.of(season):
        legs.plan_worlds()


def _unused_code() -> str:
    while Season.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return code
