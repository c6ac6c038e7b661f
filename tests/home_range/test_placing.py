"""Culverts that a stored season placed are played as placed, or the form says why not."""

import pytest
from django.urls import reverse

from classrooms.home_range.forms.seasons import own_presets, values_of
from classrooms.home_range.review.fair_test import FairTest
from classrooms.models import Season
from tests.classroom import new_season
from tests.home_range.known import plain
from tests.home_range.legs import PLACING, ROADSIDE_ROAD, posted
from tests.roster.school import Office

pytestmark = pytest.mark.django_db
PLACED = {("d3", "e3"), ("d6", "e6")}


@pytest.fixture
def placing():
    office = Office()
    season = new_season(ROADSIDE_ROAD, classroom=office.classroom, sequence=PLACING)
    path = f"/teach/seasons/{season.code}/again/"
    return office, path, office.client.get(path).context["form"].initial


def played():
    return set(FairTest([Season.objects.latest("pk")]).plans["changed"].landscape.culverts)


@pytest.mark.parametrize(
    "edit", [{"seed": "marsh"}, {"change": "predators"}, {"kind": "plain"}, {"culverts": 4}]
)
def test_the_preview_says_when_an_edit_leaves_a_placing_out(placing, edit):
    office, path, values = placing
    assert "You placed culverts at d3, d6." in plain(posted(office, "/teach/seasons/preview/", values).text)
    assert "are left out" in posted(office, "/teach/seasons/preview/", {**values, **edit}).text
    assert posted(office, path, {**values, **edit}).status_code == 302
    assert "culverts" not in Season.objects.latest("pk").sequence


def test_without_the_placing_the_number_of_culverts_is_the_forms(placing):
    office, path, values = placing
    posted(office, path, {**values, "culverts": 4, "placed": ""})
    assert (len(played()), "culverts" in Season.objects.latest("pk").sequence) == (4, False)


def test_a_placing_outlasts_saving_the_settings_again(placing):
    office, path, values = placing
    posted(office, path, values)
    season = Season.objects.latest("pk")
    edit = f"/teach/seasons/{season.code}/edit/"
    assert posted(office, edit, {**values_of(season), "lives": 4}).status_code == 302
    assert played() == PLACED


def test_a_preset_keeps_a_placing_with_its_landscape(placing):
    (office, _path, values), save = placing, reverse("save-preset")
    assert "need their landscape" in posted(office, save, {**values, "preset_name": "Ours"}).text
    posted(office, save, {**values, "preset_name": "Ours", "keep_landscape": True})
    [preset] = own_presets(office.teacher)
    posted(office, "/teach/seasons/new/", {"pace": "live", "classes": values["classes"], **preset.values})
    assert (Season.objects.count(), played()) == (2, PLACED)
