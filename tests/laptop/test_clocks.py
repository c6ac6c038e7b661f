"""A clock that jumps destroys nothing and stalls nothing."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classrooms.data import housekeeping, timekeeping
from classrooms.live import clock, presence
from classrooms.models import Link, Season, Teacher
from classrooms.models.accounts import PasswordAttempt
from tests.accounts.browsers import sign_in
from tests.classroom import Pupil, assert_replays, class_in_play
from tests.roster.school import Office

pytestmark = pytest.mark.django_db
HOUR, DAY, YEAR = timedelta(hours=1), timedelta(days=1), timedelta(days=365)


@pytest.fixture
def shift(monkeypatch, settings, tmp_path):
    """Sets this process's clock to that long after the test's start, and stops it there."""
    settings.DATA_DIR, start = tmp_path, timezone.now()

    def to(offset):
        monkeypatch.setattr(timezone, "now", lambda: start + offset)

    to(timedelta())
    return to


@pytest.fixture
def office(shift):
    office = Office()
    Pupil(office.season(), "Ada")
    Teacher.objects.update(keeps_days=30)
    return office


def start_at(shift, *offsets):
    for offset in offsets:
        shift(offset)
        timekeeping.begin()
        housekeeping.sweep()


@pytest.mark.parametrize("offsets", [[YEAR], [0 * DAY, YEAR, YEAR + DAY, DAY], [YEAR, 2 * YEAR, 3 * YEAR]])
def test_a_clock_that_is_years_ahead_deletes_no_student_data(office, shift, offsets, caplog):
    office.teacher.term_exports.create()
    start_at(shift, *offsets)
    assert (office.names, Season.objects.count(), office.teacher.term_exports.count()) == (["Ada"], 1, 1)
    assert "If that is wrong, correct it" in caplog.text


def test_after_a_long_holiday_the_teacher_is_told_and_a_week_later_it_expires(office, shift, caplog):
    start_at(shift, 60 * DAY)
    office.client.force_login(office.teacher)
    assert "It is kept until at least" in office.get("classes").text
    start_at(shift, *(days * DAY for days in range(61, 67)))
    assert office.names == ["Ada"]
    start_at(shift, 67 * DAY)
    assert office.names == []
    assert "loses 1 seasons and its roster" in caplog.text


def test_a_server_that_stays_on_deletes_on_time(shift):
    history = timekeeping.History(last=timezone.now())
    for _ in range(300):
        history.see(history.last + timedelta(seconds=housekeeping.EVERY_SECONDS))
    assert history.believed() == history.last


def test_a_lesson_played_while_the_clock_was_behind_lasts_its_whole_time(office, shift):
    start_at(shift, 0 * DAY, -YEAR)
    season = Pupil(office.season(), "Ben").season
    Season.objects.filter(pk=season.pk).update(created_at=timezone.now())
    season.players.update(seen_at=timezone.now())
    start_at(shift, *(days * DAY for days in range(1, 31, 2)))
    assert Season.objects.filter(pk=season.pk).exists()
    start_at(shift, *(days * DAY for days in range(31, 43, 2)))
    assert not Season.objects.exists()


def test_an_invitation_outlasts_a_short_jump(office, shift):
    Link.issue(Link.Purpose.FIRST_ACCOUNT, DAY)
    start_at(shift, 0 * DAY, YEAR, HOUR)
    assert Link.objects.count() == 1


@pytest.mark.parametrize("offsets", [[DAY, 0 * DAY], [-HOUR], [-timedelta(minutes=1)]])
def test_a_timer_starts_afresh_after_a_jump(shift, offsets):
    desk, _ada, _ben = class_in_play("Ada Ben", call_seconds=10)
    for offset in offsets:
        shift(offset)
        clock.tick()
    match = desk.season.matches.get()
    assert (match.round, match.deadline - timezone.now()) == (1, timedelta(seconds=10))


def test_homework_that_a_jump_closed_goes_on_and_is_not_late(shift):
    season = Office().season({"lives": 5}, pace="own", closes_at=timezone.now() + 2 * HOUR)
    ada = Pupil(season, "Ada")
    ada.move()
    for offset, phase in ((DAY, "over"), (HOUR, "play")):
        shift(offset)
        clock.tick()
        assert ada.marks["phase"] == phase
    ada.move()
    season.refresh_from_db()
    assert (season.ended_at, season.overdue, season.players.get().late) == (None, False, False)
    assert_replays(season)
    for offset in (2 * HOUR, HOUR, -YEAR):
        shift(offset)
        clock.tick()
        assert ada.marks["phase"] == "over"


def test_who_is_here_is_known_after_the_clock_is_put_back(shift):
    desk, ada, ben = class_in_play("Ada Ben")
    shift(-HOUR)
    presence.note_seen([ada.player.pk])
    assert presence.offline_players(desk.season.pk) == {ben.player.pk}


def test_wrong_passwords_do_not_count_for_longer_after_the_clock_is_put_back(office, shift):
    sign_in(office.teacher.username, "a guess")
    assert PasswordAttempt.objects.exists()
    start_at(shift, -HOUR)
    assert not PasswordAttempt.objects.exists()
