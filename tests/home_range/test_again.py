"""Again, with one change: what stays, what it is called, and how the class gets there."""

import pytest

from classrooms.home_range.forms.seasons import values_of
from classrooms.models import Season
from tests.classroom import Desk, Pupil, class_in_play, new_season, state_of
from tests.home_range.known import plain, review

pytestmark = pytest.mark.django_db
NAMES = "Ada Ben Cem Dov Eli Fay"


def finished(names="Ada", rules=None):
    desk, *pupils = class_in_play(names, {"calls": 4, **(rules or {})}, auto_close=False)
    for pupil in pupils:
        pupil.move()
    desk.finish()
    return desk, pupils


def again(desk, **changes):
    values = {**values_of(desk.season), "title": "", **changes}
    sent = {key: value for key, value in values.items() if value is not False}
    assert desk.client.post(f"{desk.path}again/", sent).status_code == 302
    return Season.objects.first()


def traits(season):
    turtles, seats = state_of(season).turtles, season.matches.get().seats.all()
    return {s.player.name: (turtles[s.number].temperament, turtles[s.number].boldness) for s in seats}


def test_with_the_same_deck_each_student_keeps_their_temperament():
    desk, pupils = finished(NAMES)
    assert "who gets which personality" in desk.client.get(f"{desk.path}again/").text
    rerun = again(desk, keep_deck="on", foxes=1)
    for pupil in reversed(pupils):
        pupil.press("follow", rerun=rerun.pk)
    assert traits(rerun) == traits(desk.season)
    assert len(set(traits(rerun).values())) > 2


def test_reruns_get_names_that_tell_them_apart():
    desk, _pupils = finished()
    changes = [{"road": "on"}, {"road": "on"}, {"events": ["drought"], "lives": 1}, {}, {"title": "Mine"}]
    assert [again(desk, **change).title for change in changes] == [
        "With a road",
        "With a road (2)",
        "With “Drought” · With 1 life",
        "Again",
        "Mine",
    ]


def test_the_projector_and_the_old_code_lead_on():
    desk, _pupils = finished()
    rerun = again(desk, road="on")
    assert rerun.spaced_code in desk.view("projector/")["parts"]["onward"]
    page = Pupil(desk.season).join("Ben").text
    assert f'name="code" value="{rerun.code}"' in page
    assert "Join the next season" in page


def test_compare_does_not_call_home_ranges_the_same_landscape():
    rules = {"mode": "build", "calls": 4}
    first = new_season(rules)
    desks = [Desk(first), Desk(new_season(rules, classroom=first.classroom, parent=first))]
    for desk in desks:
        Pupil(desk.season, "Ada")
        desk.press("start")
        desk.finish()
    page = plain(review(desks[1], "compare/").text)
    assert "but the home ranges were not" in page
    assert "the landscape were the same" not in page


def test_a_finished_code_gives_no_calls_away_while_another_class_has_yet_to_play():
    desk, _pupils = finished()
    other = new_season(
        {"calls": 4}, classroom=desk.season.classroom.teachers.get().classrooms.create(name="9")
    )
    spy = Pupil(desk.season)
    assert "once the other classes have played it too" in spy.join("Spy", catches_up="on").text
    assert not desk.season.players.filter(name="Spy").exists()
    Desk(other).press("end")
    assert spy.join("Spy", catches_up="on").url == spy.path
