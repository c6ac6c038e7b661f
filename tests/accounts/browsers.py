"""What teachers do with their accounts, through the real views."""

import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from classrooms.models import Link
from tests.classroom import new_teacher

PASSWORD = "a long password"


def browser_of(teacher):
    client = Client()
    client.force_login(teacher)
    return client


def new_administrator(username="head"):
    teacher = new_teacher(username)
    teacher.administrator = True
    teacher.save()
    return teacher


def sign_in(username, password=PASSWORD, client=None, address="10.0.0.1", **fields):
    client = client or Client()
    client.get("/sign-in/")
    return client.post(
        "/sign-in/", {"username": username, "password": password, **fields}, REMOTE_ADDR=address
    )


def is_signed_in(client):
    return client.get("/teach/account/").status_code == 200


def create_account(path, username, password=PASSWORD, client=None):
    return (client or Client()).post(
        path, {"username": username, "password1": password, "password2": password}
    )


def choose_password(path, password, client=None, **fields):
    return (client or Client()).post(path, {"new_password1": password, "new_password2": password, **fields})


def link_in(response):
    """The path of the link that a page hands over."""
    return re.search(r'id="secret-link" readonly value="https?://[^/]+([^"]+)"', response.text)[1]


def expire_links():
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
