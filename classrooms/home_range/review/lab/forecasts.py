"""How often a class would see a fair test's change, for the form to say beforehand.

Its trials belong to no season. All teachers share them, and they give way to every other trial.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from classrooms.home_range.review.lab import runner, trials
from classrooms.home_range.review.lab.recipes import Rehearsals
from classrooms.home_range.screens.worlds import pair_names
from classrooms.models.review import Trial
from games.home_range.fair_test import ROUNDING, Measure
from games.home_range.worlds import CHANGED

MOST_WAITING, MOST_KEPT = 10, 500
CLEAR, LIKELY = 0.9, 0.75


@dataclass(frozen=True)
class Forecast:
    test: Rehearsals
    gaps: Sequence[float]
    """Each computer class's changed world less its control."""

    @property
    def rises(self) -> bool:
        """What the change does over all the classes, which is what one class should see."""
        return sum(self.gaps) > 0

    @property
    def seen(self) -> int:
        return sum((gap if self.rises else -gap) > ROUNDING for gap in self.gaps)

    @property
    def backwards(self) -> int:
        return sum((-gap if self.rises else gap) > ROUNDING for gap in self.gaps)

    @property
    def is_clear(self) -> bool:
        return self.seen >= CLEAR * len(self.gaps)

    @property
    def verdict(self) -> str:
        if self.is_clear:
            return _("A class of this size nearly always sees this change.")
        if self.seen >= LIKELY * len(self.gaps):
            return _("A class of this size usually sees this change, but may not.")
        return _("A class of this size can't count on seeing this change.")

    @property
    def sentence(self) -> str:
        control, changed = self.test.control, self.test.changed
        told = {"seen": self.seen, "classes": len(self.gaps), "size": self.test.class_size}
        if not self.seen:
            return _("In %(classes)d computer classes of %(size)d, it made no difference at all.") % told
        found = {
            Measure.TRAPPED: (_("turtles were trapped less often"), _("turtles were trapped more often")),
            Measure.SURVIVAL: (_("fewer turtles survived"), _("more turtles survived")),
            Measure.EGGS: (_("turtles laid fewer eggs"), _("turtles laid more eggs")),
        }[Measure.fixed_by(control, changed)][self.rises]
        return _(
            "%(changed)s, %(found)s in %(seen)d of %(classes)d computer classes of %(size)d. "
            "It came out the other way in %(backwards)d."
        ) % {
            **told,
            "changed": pair_names(control, changed)[CHANGED],
            "found": found,
            "backwards": self.backwards,
        }


def ask(test: Rehearsals, again: bool) -> Trial | None:
    """Its trial, or None while the queue is full. One that has failed is run again only if asked to."""
    own, key = Trial.objects.filter(season=None), trials.key_of(test.to_json())
    trial = own.filter(key=key).first()
    if trial and trial.finished and not trial.decks and again:
        trial.delete()
        trial = None
    if trial is None and own.filter(finished=False).count() < MOST_WAITING:
        trial, _made = own.get_or_create(key=key, defaults={"recipe": test.to_json()})
        own.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:])).delete()
    if not (trial and trial.finished):
        transaction.on_commit(runner.wake)
    return trial


def withdraw(key: str) -> None:
    """A form has moved on. Any other that still waits for this trial asks for it again as it polls."""
    Trial.objects.filter(season=None, key=key, finished=False).delete()
