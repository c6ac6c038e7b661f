import pytest
from django.db.models import F
from django.test import Client

from classrooms.accounts import teachers, throttle
from classrooms.accounts.throttle import PER_BROWSER
from classrooms.models.accounts import PasswordAttempt
from tests.accounts.browsers import choose_password, sign_in
from tests.classroom import new_teacher

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def ada(monkeypatch):
    monkeypatch.setattr(throttle, "PER_ADDRESS", 12)
    monkeypatch.setattr(throttle, "PER_ACCOUNT", 15)
    return new_teacher("ada")


def guess(times, username="ada", **how):
    """Without a client, each guess comes with new cookies."""
    return [sign_in(username, "a guess", **how).status_code for _ in range(times)]


def known_browser(username="ada"):
    client = Client()
    assert sign_in(username, client=client).status_code == 302
    client.post("/sign-out/")
    return client


def test_a_browser_that_guesses_is_stopped_even_with_the_right_password_and_no_other_is():
    student = Client()
    assert guess(PER_BROWSER + 1, client=student) == [200] * PER_BROWSER + [429]
    refused = sign_in("ada", client=student)
    assert (refused.status_code, "Try again in 10 minutes" in refused.text) == (429, True)
    assert sign_in("ada").status_code == 302


def test_students_who_clear_their_cookies_shut_out_neither_the_teacher_nor_a_colleague():
    new_teacher("ben")
    own = known_browser()
    assert guess(13) == [200] * 12 + [429]
    assert "signed in before" in sign_in("ada").text
    assert sign_in("ada", client=own).status_code == 302
    assert sign_in("ada", address="10.9.9.9").status_code == 302, "from home"
    assert sign_in("ben").status_code == 302
    assert guess(1) == [429], "the teacher's sign-in gave the students no new guesses"


def test_guesses_from_many_addresses_are_stopped_too():
    own = known_browser()
    assert [guess(1, address=f"10.1.0.{n}")[0] for n in range(16)] == [200] * 15 + [429]
    assert sign_in("ada", client=own).status_code == 302


def test_being_known_to_one_account_does_not_help_with_another():
    new_teacher("ben")
    colleague = known_browser("ben")
    mark = next(cookie.value for name, cookie in colleague.cookies.items() if name.startswith("turtle_known"))
    colleague.cookies[next(name for name in known_browser().cookies if name.startswith("turtle_known"))] = (
        mark
    )
    guess(12)
    assert sign_in("ada", client=colleague).status_code == 429


def test_a_known_browser_has_a_limit_of_its_own():
    assert guess(PER_BROWSER + 1, client=known_browser())[-2:] == [200, 429]


def test_other_spellings_give_no_more_guesses():
    new_teacher("iris")
    guess(12, "iris")
    for spelling in ("IRIS", " " * 2000 + "iris", "ｉｒｉｓ", "ırıs"):
        assert sign_in(spelling).status_code != 302


def test_an_account_that_does_not_exist_answers_alike_and_nothing_typed_is_stored():
    assert guess(13, "nobody") == guess(13, "ada")
    assert PasswordAttempt.objects.count() == 24
    assert not any(
        text in str(list(PasswordAttempt.objects.values())) for text in ("nobody", "guess", "10.0.0.1")
    )


def test_the_wait_ends_and_the_attempts_are_forgotten():
    guess(12)
    PasswordAttempt.objects.update(at=F("at") - throttle.WINDOW)
    assert sign_in("ada").status_code == 302
    assert not PasswordAttempt.objects.exists()


def test_a_reset_link_gets_past_the_wait(ada):
    guess(12)
    assert choose_password(f"/reset/{teachers.reset_link(ada)}/", "otter canal ladder").status_code == 302
    assert sign_in("ada", "otter canal ladder").status_code == 302


def test_a_flood_of_sign_ins_does_not_hold_up_a_known_browser(monkeypatch):
    own = known_browser()
    monkeypatch.setattr(throttle, "WAIT_SECONDS", 0)
    with throttle._in_turn():
        assert sign_in("ada").status_code == 429
        assert sign_in("ada", client=own).status_code == 302
