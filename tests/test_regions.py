"""Numbers and dates as each region writes them, wherever they are shown."""

import re
from datetime import datetime

import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from classrooms.common import numbers, regions
from classrooms.common.charts import images
from classrooms.home_range.review import nature
from classrooms.home_range.review.charts.experiment_shapes import Shuffles
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.teaching.science import FACTS
from classrooms.live.turtle_names import NAMES, unused_name
from tests.classroom import class_in_play


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("accepted", "picked", "tag"),
    [
        ("es-MX,es;q=0.9", "", "es-419"),
        ("es-US", "", "es-419"),
        ("es-419,es;q=0.9,en;q=0.8", "", "es-419"),
        ("es,es-Latn-GT;q=0.9", "", "es-419"),
        ("es-ES,es-MX;q=0.9", "", "es"),
        ("es-AR,es-419;q=0.9", "", "es"),
        ("es,en-US;q=0.9", "", "es"),
        ("en-US,en;q=0.9", "es", "es-419"),
        ("en-US,es-ES;q=0.9", "es", "es"),
        ("nl-NL", "es", "es"),
        ("en-US,en;q=0.9", "", "en"),
        ("en-AU,en-US;q=0.9", "", "en-gb"),
        ("nl-BE", "", "nl"),
        ("", "", "en"),
        ("es-;;q=", "", "en"),
    ],
)
def test_a_page_is_in_its_language_as_the_browsers_region_writes_it(accepted, picked, tag):
    client = Client(headers={"Accept-Language": accepted})
    client.cookies["django_language"] = picked
    page = client.get("/join/").text
    assert f'<html lang="{tag}">' in page
    assert re.findall(r'lang="(\w+)" translate="no" aria-current', page) == [tag[:2]]
    assert ("Tu nombre" in page) == tag.startswith("es")


@pytest.mark.django_db
@pytest.mark.parametrize(("own", "tag"), [("en-gb", "en-gb"), ("es", "es"), ("xx", "nl"), ("", "nl")])
def test_what_a_page_asks_for_is_in_its_own_language_whatever_was_picked_since(client, own, tag):
    client.cookies["django_language"] = "nl"
    answers = client.get("/join/", headers={"Page-Language": own}), client.get("/join/", {"language": own})
    assert [answer["Content-Language"] for answer in answers] == [tag, tag]


@pytest.mark.parametrize(
    ("tag", "written"),
    [
        ("es-419", "0.125 | 12,345 | 1 de marzo de 2027, 3:30 p.m."),
        ("es", "0,125 | 12\xa0345 | 1 de marzo de 2027 a las 15:30"),
        ("en", "0.125 | 12,345 | March 1, 2027, 3:30 p.m."),
        ("en-gb", "0.125 | 12,345 | 1 Mar 2027, 3:30 p.m."),
    ],
)
def test_how_each_writes(tag, written):
    template = Template('{{ share }} | {{ many|floatformat:"g" }} | {{ at|date:"DATETIME_FORMAT" }}')
    with translation.override(tag):
        given = {"share": numbers.decimal(0.125, 3), "many": 12345, "at": datetime(2027, 3, 1, 15, 30)}
        assert template.render(Context(given)) == written
        assert unused_name(()) in NAMES[regions.without_region(tag)]


@pytest.mark.parametrize(("tag", "mark"), [("es-419", "."), ("es", ","), ("nl", ","), ("en", ".")])
def test_the_decimals_in_a_fact_follow_the_region(tag, mark):
    facts = [*(fact.text for fact in FACTS), *(event.fact for event in EVENTS.values()), *nature.POACHING]
    with translation.override(tag):
        assert set(re.findall(r"\d([.,])\d\d?\b", " ".join(map(str, facts)))) == {mark}


def test_a_chart_is_kept_apart_for_regions_that_share_its_words():
    shape, drawn = Shuffles("Diferencia", ((0.5, False), (1.5, True)), 1.5, ("a", "b", "c")), {}
    for tag in ("es", "es-419"):
        with translation.override(tag):
            drawn[tag] = images.png(shape)
    assert drawn["es"] != drawn["es-419"]


@pytest.mark.django_db
def test_a_season_is_played_and_reviewed_in_mexico_and_its_files_are_those_of_spain():
    desk, ada, _ben = class_in_play("Ada Ben", {"calls": 4})
    desk.finish()

    def read(path, tag):
        response = desk.client.get(desk.path + path, headers={"Accept-Language": tag}, follow=True)
        assert response.status_code == 200
        return response.text

    for tag, mark in (("es-ES", ","), ("es-MX", "."), ("es-ES", ",")):
        assert set(re.findall(r">\d([.,])\d{3}<", read("review/", tag))) == {mark}
    assert read("review/downloads/turtles.csv", "es-MX") == read("review/downloads/turtles.csv", "es-ES")
    assert ada.client.get(ada.path, headers={"Accept-Language": "es-MX"}).status_code == 200
