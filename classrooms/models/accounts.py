"""What guards the accounts."""

from django.db import models
from django.utils import timezone


class SignUp(models.Model):
    """Whether anyone may make an account. There is one row, or none until the administrator chooses."""

    open = models.BooleanField(default=False)

    @classmethod
    def is_open(cls) -> bool:
        return cls.objects.filter(open=True).exists()

    @classmethod
    def set_open(cls, on: bool) -> None:
        cls.objects.update_or_create(pk=1, defaults={"open": on})


class PasswordAttempt(models.Model):
    """A password that was wrong, or is being checked. It holds keyed digests, never what was typed."""

    account = models.CharField(max_length=64, db_index=True)
    browser = models.CharField(max_length=64)
    address = models.CharField(max_length=64)
    known = models.BooleanField()
    """This browser has signed in to the account before."""
    at = models.DateTimeField(default=timezone.now, db_index=True)
