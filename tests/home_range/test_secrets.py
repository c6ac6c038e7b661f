"""Looking back tells a student nothing of what is still to come, or of a classmate."""

import re

import pytest

from classrooms.models.review import Trial
from tests.home_range.known import ROWS, SCRIPTS, drawn_season, known_season, own_page, play_alone

pytestmark = pytest.mark.django_db
LOOKING_BACK = [
    "debrief/",
    "debrief/calls.png",
    "debrief/map.png",
    "lab/",
    "lab/?change=fox&image",
    "reflect/",
]


def test_nothing_opens_while_the_class_plays_on():
    _desk, pupils = known_season(rounds=2)
    fay = pupils["Fay"]
    assert "at" not in fay.marks
    for path in LOOKING_BACK:
        assert fay.client.get(fay.path + path).status_code == 409, path
    assert fay.press("lab", change="fox").status_code == 409
    assert "debrief" not in own_page(fay, "card/").text
    assert not Trial.objects.exists()


def test_a_debrief_is_its_own_players_alone():
    _desk, pupils = known_season()
    fay, cem = pupils["Fay"], pupils["#Cem <b>"]
    assert not re.search(r"\b(Zoë|Ben|Eva|hidden-deck|meadow)\b", own_page(fay, "debrief/").text)
    for path in ("debrief/?turtle=1", "debrief/map.png?turtle=1", "debrief/?turtle=x"):
        assert fay.client.get(fay.path + path).status_code == 404
    assert cem.client.get(cem.path + "debrief/").status_code == 409


def test_homework_that_differs_only_in_what_is_to_come_looks_the_same():
    def seen(deck, event, call):
        rules, plan = {"lives": 1, "events": [event]}, {"event_calls": {event: call}}
        season = drawn_season(ROWS, deck, rules, plan=plan, pace="own", more_tries=True)
        pupil = play_alone(season, "Fay", SCRIPTS["Fay"])
        pupil.press("lab", change="fox")
        name = pupil.player.seats.get().name
        pages = [own_page(pupil, path).text for path in ("debrief/", "lab/", "card/", "reflect/")]
        return (
            [re.sub(rf'{season.code}|{name}|(token|writer)" value="\w+', "", page) for page in pages],
            own_page(pupil, "debrief/calls.png").content,
            [trial.recipe for trial in season.trials.order_by("pk")],
        )

    pages, _image, recipes = one = seen("FMRB", "wildfire", 2)
    assert one == seen("FBRM", "spring_rain", 3)
    assert len(recipes) == 2
    assert "only the events that you saw" in pages[1]


def test_the_lab_has_the_events_that_a_student_did_meet():
    rules = {"lives": 5, "events": ["wildlife_vet"]}
    pupil = play_alone(drawn_season(ROWS, "FMRB", rules, pace="own"), "Zoë", SCRIPTS["Zoë"])
    page = own_page(pupil, "lab/").text
    assert 'value="no-wildlife_vet"' in page
    assert "only the events that you saw" not in page
