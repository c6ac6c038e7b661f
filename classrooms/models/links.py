"""Secret links that expire. Only a digest is stored, so a copy of the database opens nothing."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import models
from django.utils import timezone

from classrooms.models.people import Teacher
from classrooms.models.seasons import Season


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Link(models.Model):
    class Purpose(models.TextChoices):
        FIRST_ACCOUNT = "first_account"
        DEMO = "demo"

    purpose = models.CharField(max_length=20)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    teacher = models.ForeignKey(Teacher, models.CASCADE, null=True, related_name="links")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="links")

    @classmethod
    def issue(cls, purpose: Purpose, lasts: timedelta, **about: models.Model) -> str:
        """Returns the secret that goes in the link."""
        secret = secrets.token_urlsafe(24)
        cls.objects.create(purpose=purpose, digest=digest(secret), expires_at=timezone.now() + lasts, **about)
        return secret

    @classmethod
    def find(cls, purpose: Purpose, secret: str) -> "Link | None":
        unexpired = cls.objects.filter(expires_at__gt=timezone.now())
        return unexpired.filter(purpose=purpose, digest=digest(secret)).first()
