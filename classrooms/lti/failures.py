"""Why a call to a platform failed, or one from it is refused."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from classrooms.common.refusals import Refused

DETAIL_LENGTH = 200


class Cause(models.TextChoices):
    UNREACHABLE = "unreachable", _("The school's system did not answer.")
    BUSY = "busy", _("The school's system is busy, and asked us to wait.")
    NO_TOKEN = "no_token", _("The school's system does not let this site in. Tell its administrator.")
    FOREIGN = "foreign", _("That address is not one of the school's system, so it was not called.")
    UNREADABLE = "unreadable", _("The answer of the school's system could not be read.")
    TOO_LARGE = "too_large", _("The answer of the school's system was too large.")
    REFUSED = "refused", _("The school's system refused.")
    NOT_OFFERED = (
        "not_offered",
        _("The school's system does not offer this. Its administrator can turn it on."),
    )
    NO_COLUMN = "no_column", _("The course has no column for this yet. Open its link from the course once.")
    NO_NAMES = "no_names", _("The school's system sends no names. Its administrator must share them.")


class Failure(Refused):
    status = 424

    def __init__(self, cause: Cause, detail: str = "", code: int = 0, wait: int = 0) -> None:
        self.cause, self.code, self.wait = cause, code, wait
        """`code` is the status that it answered with, and `wait` the seconds that it asked for."""
        self.detail = "".join(filter(str.isprintable, detail[: DETAIL_LENGTH * 2]))[:DETAIL_LENGTH]
        super().__init__(sentence(cause, self.detail))


def sentence(cause: str, detail: str) -> str:
    return f"{Cause(cause).label} ({detail})" if detail else str(Cause(cause).label)


class TurnedAway(Refused):
    """A launch, or a registration, that is not let in."""

    status = 403
