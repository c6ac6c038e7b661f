"""A prepared query must give what the ORM would, on both databases."""

import pytest

from classrooms.live import sql
from classrooms.models import Device, Player
from tests.classroom import Pupil, new_season

pytestmark = [pytest.mark.django_db, pytest.mark.runs_on("sqlite", "postgresql")]


def devices(code, name):
    held = Device.objects.filter(player__season__code=code, started=True).exclude(player__name=name)
    return held.select_related("player__season", "player__student").order_by("-pk")


def names(name, code):
    return Player.objects.filter(season__code=code).exclude(name=name).values_list("student", "name")


def whole(device):
    player = device.player
    rows = filter(None, (device, player, player.season, player.student))
    return [[getattr(row, field.attname) for field in row._meta.concrete_fields] for row in rows]


@pytest.fixture
def season():
    season = new_season({"calls": 4})
    for name in ("Ada Lovelace", "Ben O'Kri 100%s", "Cy Twombly"):
        Pupil(season, name)
    Player.objects.filter(name="Cy Twombly").update(student=None)
    return season


def test_it_gives_whole_models_with_their_relations_in_one_query(season, django_assert_num_queries):
    prepared = sql.prepared(devices)
    for name, left in (("Ada Lovelace", 2), ("Ben O'Kri 100%s", 2), ("", 3)):
        expected = list(map(whole, devices(season.code, name)))
        with django_assert_num_queries(1):
            assert list(map(whole, prepared(season.code, name))) == expected
        assert len(expected) == left
    assert prepared("NOSUCH", "") == []


def test_it_gives_the_tuples_of_a_list_of_values(season):
    assert sql.prepared(names)("Ada Lovelace", season.code) == list(names("Ada Lovelace", season.code))
