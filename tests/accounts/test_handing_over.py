"""A link that is shown once outlives a reload of its page, and nothing else."""

import html
import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from classrooms.models import Link
from tests.accounts.browsers import browser_of, choose_password, link_in, new_administrator
from tests.classroom import new_teacher

pytestmark = pytest.mark.django_db


def form_on(client, page):
    return html.unescape(re.search(r'action="([^"]+\?ticket=\w+)"', client.get(page).text)[1])


@pytest.mark.parametrize("page", ["/teach/teachers/", "/teach/teachers/{}/"])
def test_a_reload_and_a_change_of_language_show_the_same_link(page):
    head = new_administrator()
    client = browser_of(head)
    form = form_on(client, page.format(new_teacher().pk))
    link = link_in(client.post(form))
    assert link_in(client.post(form)) == link_in(client.get(form)) == link
    assert (Link.objects.count(), Client().get(link).status_code) == (1, 200)

    secret, ticket = link.split("/")[2], form.split("=")[1]
    stored = repr([session.get_decoded() for session in Session.objects.all()] + [*Link.objects.values()])
    assert secret not in stored
    assert ticket not in stored
    for other in (browser_of(head).get(form), client.get(form.split("?")[0])):
        assert other.url == "/teach/teachers/"


def test_a_reload_never_brings_back_a_link_that_was_used_or_replaced():
    client, page = browser_of(new_administrator()), f"/teach/teachers/{new_teacher().pk}/"
    first, second = form_on(client, page), form_on(client, page)
    old, new = link_in(client.post(first)), link_in(client.post(second))
    assert "can no longer be shown" in client.post(first, follow=True).text
    assert Client().get(old).status_code == 404
    assert choose_password(new, "otter canal ladder").status_code == 302
    assert "can no longer be shown" in client.post(second, follow=True).text
    assert not Link.objects.exists()
