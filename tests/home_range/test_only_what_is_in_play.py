import re
from collections import Counter

import pytest
from django.conf import settings
from django.utils import translation

from classrooms.home_range.review.report import Report
from classrooms.room.glossary import WORDS
from tests.classroom import class_in_play
from tests.home_range import legs as classes
from tests.home_range.known import table_after

pytestmark = pytest.mark.django_db
SHOWN = {
    "temperament": "Shy|Aggressive|Bold|emperament",
    "health": "Health",
    "parasites": "Parasites",
    "crossings": "Crossings",
}


def found_in(text):
    return {name for name, words in SHOWN.items() if re.search(words, text)}


@pytest.mark.parametrize(
    ("rules", "on_the_screen", "in_tables"),
    [
        ({}, "", ""),
        ({"parasites": True}, "parasites", "parasites"),
        ({"disease": True}, "health", ""),
        ({"foxes": 1}, "temperament health", "temperament"),
        ({"dashes": True}, "temperament", "temperament"),
        ({"road": True}, "", "crossings"),
        ({"events": ["new_road"]}, "", "crossings"),
    ],
)
def test_screens_and_tables_show_only_what_can_make_a_difference(rules, on_the_screen, in_tables):
    desk, ada, ben = class_in_play("Ada Ben", {"calls": 4, **rules})
    assert found_in(ada.text) == set(on_the_screen.split())
    assert ("<th>Parasites" in desk.client.get(f"{desk.path}paper/").text) == ("parasites" in rules)
    for _call in range(4):
        classes.play_round(desk, [ada, ben])
    assert found_in(desk.client.get(f"{desk.path}review/turtles/").text) == set(in_tables.split())
    assert "temperament,boldness" in desk.client.get(f"{desk.path}review/downloads/turtles.csv").text


def test_health_shows_with_the_outbreak_and_does_not_give_it_away():
    desk, ada, _ben = class_in_play("Ada Ben", {"calls": 8, "events": ["outbreak"]})
    seen = []
    for _call in range(8):
        seen.append(("Health" in ada.view()["parts"]["turtle"], 'data-event="outbreak"' in ada.text))
        desk.next_call()
    assert set(seen) == {(False, False), (True, True)}


def test_the_class_map_counts_each_call_lived_and_each_death_once():
    desk, *pupils = class_in_play("Ada Ben Cem Dee", {"calls": 8, "lives": 2})
    for _call in range(8):
        for number, pupil in enumerate(pupils):
            if pupil.choices():
                pupil.move(-(number % 2))
    desk.finish()
    report = Report(desk.season)
    rows = table_after(desk.client.get(f"{desk.path}review/").text, 'data-chart="map"')
    assert sum(int(row[3]) for row in rows) == sum(one.calls_survived for one in report.turtles)
    assert sum(int(row[4]) for row in rows) == report.totals.died > 0


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])
def test_each_form_of_a_word_is_plain_and_belongs_to_one_word_with_a_picture(language):
    with translation.override(language):
        forms = Counter(form.strip() for word in WORDS for form in word.forms.split(","))
    assert [form for form, count in forms.items() if count > 1 or not re.fullmatch(r"[\w ]+", form)] == []
    sprite = (settings.ASSETS / "static/art/icons.svg").read_text(encoding="utf-8")
    assert [name for word in WORDS for name in word.picture if f'id="{name}"' not in sprite] == []
