"""Bad Wi-Fi, a school's filter, and a server that dies."""

from contextlib import closing
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from classrooms.models import Match, Move, Result
from tests.browser.audit import audit
from tests.browser.pages import (
    HOST,
    SAFE,
    button,
    choose,
    dashboard,
    expect_phase,
    expect_round,
    join,
    play_out,
    read_cards,
    screen,
)
from tests.browser.relay import Relay
from tests.classroom import Desk, Pupil, assert_replays, new_season, state_of

SHORT = {"calls": 4, "lives": 5, "events": ["drought", "spring_rain"]}


def expect_connection(page, state):
    expect(page.locator("#connection")).to_have_attribute("data-connection", state)


def test_after_a_silent_drop_the_screen_catches_up_and_a_late_click_does_not_count(device, server):
    desk = Desk(new_season(SHORT))
    with closing(Relay(server)) as wifi:
        ada = join(device(base_url=f"http://{HOST}:{wifi.port}"), desk.season.code, "Ada")
        desk.press("start")
        choose(ada)
        expect_round(ada, 1)
        wifi.silent = True
        ada.locator(SAFE).first.click()
        expect(screen(ada)).to_have_attribute("data-progress", "sending")
        desk.next_call()
        desk.next_call()
        expect_connection(ada, "offline")
        audit(ada, "offline")
        wifi.silent = False
        expect_round(ada, 3)
        expect(ada.locator("#toast")).to_contain_text("Too late")
        assert sorted(read_cards(ada)) == SHORT["events"]
        expect(ada.locator("body > #toast")).to_be_attached()
        assert not Move.objects.filter(round__gt=0).exists()
        expect_connection(ada, "socket")
        choose(ada)
        expect_round(ada, 4)


def test_the_bar_says_so_while_pictures_arrive_but_a_choice_does_not_get_through(device):
    desk, ada = Desk(new_season(SHORT)), device()
    ada.add_init_script("WebSocket.prototype.send = () => {}")
    ada.route("**/move/", lambda route: route.abort())
    join(ada, desk.season.code, "Ada")
    desk.press("start")
    bar = ada.locator("#connection > :visible")
    expect(bar).to_have_text("Live")
    ada.locator(SAFE).first.click()
    expect(bar).to_have_text("Not sent: trying again")
    expect_connection(ada, "socket")
    audit(ada, "not-sent")
    ada.unroute("**/move/")
    expect_round(ada, 1)
    expect(bar).to_have_text("Live")


def test_the_whole_season_plays_by_polling_when_a_filter_refuses_sockets(device, server):
    season = new_season(SHORT)
    with closing(Relay(server, refuses_sockets=True)) as filter:
        base_url = f"http://{HOST}:{filter.port}"
        students = [join(device(base_url=base_url), season.code, name) for name in ("Ada", "Ben")]
        teacher = dashboard(device, season, base_url=base_url)
        button(teacher, "Start").click()
        seen = play_out(*students)
        expect_phase(teacher, "over")
        expect_connection(students[0], "polling")
    assert seen[0] == seen[1]
    assert (seen[0]["calls"], len(seen[0]["cards"])) == (Result.objects.get().record["calls"], 2)


def test_a_screen_starts_though_start_was_pressed_before_its_socket_opened(device):
    desk, ada, held = Desk(new_season()), device(), []
    ada.route("**/view/", lambda route: route.abort())
    ada.route("**/room/live.js", lambda route: held.append(route))
    ada.goto(f"/join/{desk.season.code}/")
    ada.fill("[name=name]", "Ada")
    button(ada, "Join").click(no_wait_after=True)
    while not held:
        ada.wait_for_timeout(20)
    assert "lobby" in ada.evaluate("document.querySelector('[data-phase]')?.dataset.phase ?? 'lobby'")
    desk.press("start")
    held[0].continue_()
    expect_phase(ada, "place")
    expect_connection(ada, "socket")


def test_a_killed_server_resumes_with_every_acknowledged_move_and_a_fresh_deadline(device, server):
    desk = Desk(new_season({"lives": 5}, call_seconds=600))
    ada, ben = (join(device(), desk.season.code, name) for name in ("Ada", "Ben"))
    Pupil(desk.season, "Cem")
    desk.press("start")
    desk.next_call()
    expect_round(ada, 1)
    expect_round(ben, 1)
    acknowledged = choose(ada)
    server.kill()
    Match.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    unsent = ben.locator(SAFE).last.get_attribute("data-move")
    ben.locator(SAFE).last.click()
    server.start()
    expect(screen(ben)).to_have_attribute("data-progress", "saved")
    expect(ada.locator(".counter")).to_have_text("2 of 3 have moved")
    assert Match.objects.get().deadline > timezone.now() + timedelta(seconds=500)
    button(dashboard(device, desk.season), "Next call").click()
    expect_round(ada, 2)
    moved = state_of(desk.season).last_round.moves
    assert [(f"{moved[seat].kind}:{moved[seat].to}", moved[seat].auto) for seat in (1, 2)] == [
        (acknowledged, False),
        (unsent, False),
    ]
    assert_replays(desk.season)


def test_a_page_that_polls_keeps_up_after_its_clock_is_put_back(device):
    desk, page = Desk(new_season(SHORT)), device()
    page.add_init_script("WebSocket = null")
    join(page, desk.season.code, "Ada")
    expect_connection(page, "polling")
    page.evaluate("{ const now = Date.now; Date.now = () => now() - 3600e3; } 0")
    desk.press("start")
    expect_phase(page, "place")
