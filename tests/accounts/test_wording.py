"""What the account pages say fits the reader's language and installation."""

import pytest
from django.test import Client

from tests.accounts.browsers import browser_of, create_account, link_in, new_administrator

pytestmark = pytest.mark.django_db


def test_a_password_that_is_too_short_is_refused_in_dutch():
    link = link_in(browser_of(new_administrator()).post("/teach/teachers/invite/"))
    page = create_account(link, "wit", "xq7", Client(headers={"Accept-Language": "nl"})).text
    assert "Dit wachtwoord is te kort. Gebruik minstens 8 tekens." in page


def test_a_page_names_the_command_that_this_installation_has(client, settings, tmp_path):
    new_administrator()
    assert " run.py password</code>" in client.get("/sign-in/").text
    assert " run.py demo" in client.get("/demo/expired/").text
    settings.ASSETS = tmp_path
    assert "<code>turtles password</code>" in client.get("/sign-in/").text
