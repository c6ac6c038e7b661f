"""Deleting what has expired. The server does this as it starts, and then at intervals."""

from django.contrib.sessions.models import Session
from django.utils import timezone

from classrooms import practice
from classrooms.accounts import throttle
from classrooms.models import Link
from classrooms.privacy import expiry, scrubbing

EVERY_SECONDS = 600


def sweep() -> None:
    practice.expire()
    Link.objects.filter(expires_at__lt=timezone.now()).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    throttle.forget_old()
    expiry.expire_student_data()
    expiry.expire_samples()
    expiry.expire_term_exports()
    scrubbing.catch_up()
    expiry.expire_migration_copies()
