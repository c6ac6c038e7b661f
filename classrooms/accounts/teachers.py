"""What the administrator can do about accounts, and what a new password does."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from classrooms.accounts import throttle
from classrooms.common.refusals import Refused
from classrooms.models import Link, Teacher

INVITATION_LASTS = timedelta(days=7)
RESET_LASTS = timedelta(hours=24)
OPEN_INVITATIONS = 200


def invite(administrator: Teacher, note: str, secret: str = "") -> str:
    if Link.unexpired(Link.Purpose.INVITATION).count() >= OPEN_INVITATIONS:
        raise Refused(_("%(most)d invitations are open. Withdraw one first.") % {"most": OPEN_INVITATIONS})
    return Link.issue(Link.Purpose.INVITATION, INVITATION_LASTS, secret, made_by=administrator, note=note)


@transaction.atomic
def reset_link(teacher: Teacher, made_by: Teacher | None = None, secret: str = "") -> str:
    """The old password works until the link is used. Only the newest link does."""
    teacher.links.filter(purpose=Link.Purpose.RESET).delete()
    return Link.issue(Link.Purpose.RESET, RESET_LASTS, secret, teacher=teacher, made_by=made_by)


@transaction.atomic
def save_password(teacher: Teacher) -> None:
    """Stores the one that has been set. Sessions hang on the password, so they all end."""
    teacher.save(update_fields=["password"])
    # Whoever knew the old one may have linked a school's system to the account.
    teacher.platform_accounts.all().delete()
    teacher.links.filter(purpose=Link.Purpose.RESET).delete()
    throttle.forgive(teacher.username)


@transaction.atomic
def set_administrator(teacher: Teacher, on: bool) -> None:
    Teacher.objects.real().filter(pk=teacher.pk).update(administrator=on)
    if not on:
        # Otherwise a reset link that they kept would give the role back.
        teacher.links_made.filter(purpose__in=[Link.Purpose.INVITATION, Link.Purpose.RESET]).delete()


@transaction.atomic
def lock(teacher: Teacher) -> None:
    """Shuts them out and keeps their classes. A reset link lets them in again."""
    teacher.set_unusable_password()
    teacher.administrator = False
    teacher.save(update_fields=["password", "administrator"])
    Link.objects.filter(Q(teacher=teacher) | Q(made_by=teacher)).delete()
