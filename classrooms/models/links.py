"""Secret links that expire. Only a digest is stored, so a copy of the database opens nothing."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import models
from django.utils import timezone

from classrooms.common.names import NAME_LENGTH
from classrooms.models.people import Teacher
from classrooms.models.seasons import Season


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Link(models.Model):
    class Purpose(models.TextChoices):
        FIRST_ACCOUNT = "first_account"
        DEMO = "demo"
        INVITATION = "invitation"
        RESET = "reset"
        SUBSTITUTE = "substitute"
        REGISTRATION = "registration"

    purpose = models.CharField(max_length=20)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    teacher = models.ForeignKey(Teacher, models.CASCADE, null=True, related_name="links")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="links")
    made_by = models.ForeignKey(Teacher, models.CASCADE, null=True, related_name="links_made")
    """None for one that a command printed."""
    note = models.CharField(max_length=NAME_LENGTH, blank=True)
    """Whom an invitation is for, or which school's system a registration."""

    @classmethod
    def issue(cls, purpose: Purpose, lasts: timedelta, secret: str = "", **about: object) -> str:
        """Returns the secret that goes in the link, which is random unless it is given."""
        secret = secret or secrets.token_urlsafe(24)
        details = {"purpose": purpose, "expires_at": timezone.now() + lasts, **about}
        # A double click sends the same secret twice.
        cls.objects.get_or_create(digest=digest(secret), defaults=details)
        return secret

    @classmethod
    def unexpired(cls, purpose: Purpose) -> "models.QuerySet[Link]":
        return cls.objects.filter(purpose=purpose, expires_at__gt=timezone.now())

    @classmethod
    def find(cls, purpose: Purpose, secret: str) -> "Link | None":
        return cls.unexpired(purpose).filter(digest=digest(secret)).first()

    def use_up(self) -> bool:
        """Of two who use a one-time link at once, only one finds it still there."""
        return bool(Link.objects.filter(pk=self.pk).delete()[0])
