"""A class on paper gets the rules of its season, all of them and no others."""

import html
import re

import pytest

from tests.classroom import Desk, Pupil, new_season

pytestmark = pytest.mark.django_db
SAYS = {
    "road": "can't step over a road",
    "coin": "Flip a coin for each road",
    "anywhere": "From anywhere",
    "roadside": "From a tile beside it",
    "one in four": "Up to 25 is safe",
    "culvert": "A culvert is a safe tunnel",
    "parasites": "2 or less gives a parasite, and at 5 your season ends",
    "disease": "On 3 or less, your turtle catches",
    "sickness": "A sick turtle lays no eggs. Two rounds",
    "shell": "shell stops the first attack",
    "fight": "a roll of 4 or more wins, but leaves it injured, and then it lays only 2 eggs",
    "a life": "An attack takes a life",
    "deadly": "An attack ends the season",
    "dealt": "count students off",
    "chosen": "let each student choose",
    "settle": "Choose the tile where your turtle starts. Turtles may share",
    "build": "Lay 20 tiles",
}


def printed(rules):
    desk = Desk(new_season(rules))
    page = html.unescape(desk.client.get(f"{desk.path}paper/").text)
    return page[page.index("<main") : page.index("</main>")].split("The teacher's sheet")


def rules_in(text):
    return {rule for rule, words in SAYS.items() if words in text}


@pytest.mark.parametrize(
    ("rules", "for_students", "for_the_teacher"),
    [
        ({}, set(), set()),
        ({"road": True}, {"road", "coin", "anywhere", "culvert"}, set()),
        (
            {"road": True, "culverts": 0, "crossing_from": "roadside", "crossing_chance": 25},
            {"road", "roadside", "one in four"},
            set(),
        ),
        ({"parasites": True, "parasite_faces": 2, "parasite_limit": 5}, {"parasites"}, set()),
        ({"disease": True, "disease_faces": 3}, {"disease", "sickness"}, set()),
        ({"foxes": 1}, {"shell", "fight", "a life"}, {"dealt"}),
        (
            {"badgers": 1, "deadly_attacks": True, "temperament": "chosen"},
            {"shell", "fight", "deadly"},
            {"chosen"},
        ),
        # What an event brings is read out with it. On a student's page it would give the event away.
        ({"events": ["new_road"], "crossing_chance": 25}, set(), {"road", "anywhere", "one in four"}),
        ({"events": ["outbreak"]}, set(), {"sickness"}),
        ({"road": True, "culverts": 0, "events": ["underpass"]}, {"road", "coin", "anywhere"}, {"culvert"}),
    ],
)
def test_each_setting_brings_its_rule_and_no_other(rules, for_students, for_the_teacher):
    students, teacher = printed(rules)
    assert (rules_in(students), rules_in(teacher)) == ({"settle", *for_students}, for_the_teacher)


def test_paper_has_the_seasons_own_numbers_and_nothing_that_needs_a_screen():
    students, _teacher = printed({"mode": "build", "calls": 8, "lives": 2, "parasites": True})
    assert rules_in(students) == {"build"}
    assert "all 8 calls" in students
    assert "Yours has 2 lives" in students
    assert not re.search(r'href="/rules/|footprints|choose in time', students)


def test_the_rule_pages_say_that_predators_pick_among_unscored_turtles_separately(client):
    ada = Pupil(new_season({"foxes": 1}), "Ada")
    for page in (client.get("/rules/"), client.get("/rules/?download"), ada.client.get(f"{ada.path}rules/")):
        assert "Each predator picks among them separately" in page.text
