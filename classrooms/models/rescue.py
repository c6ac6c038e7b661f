"""A team's work on a rescue. It hangs on their keeper, and `live.teams` hands it on with the seats."""

from django.db import models

from classrooms.models.seasons import Player

REASON_LENGTH = 140


class Draft(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, related_name="draft")
    projects = models.JSONField(default=dict)
    """Its culverts and plantings."""


class FieldTest(models.Model):
    """It never changes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="field_tests")
    number = models.PositiveSmallIntegerField()
    """From 1, in its team."""
    key = models.CharField(max_length=32, unique=True)
    """What an answer attaches. It can't be guessed, and only its team's pages hold it."""
    projects = models.JSONField()
    expects_better = models.BooleanField()
    """Than the team's best so far, or at first than the unrescued land."""
    reason = models.CharField(max_length=REASON_LENGTH)
    score = models.FloatField()
    odds = models.JSONField()

    class Meta:
        ordering = ["number", "pk"]
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="one_field_test_per_number")]
