"""The lab's trials."""

from django.db import models

from classrooms.models.seasons import Season


class Trial(models.Model):
    """Bots on one version of a season. The rows are also the lab's queue, which every worker can read."""

    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="trials")
    """None for the forecast of a fair test that is still being set up."""
    key = models.CharField(max_length=64)
    """The digest of its recipe, so that all who ask the same share one run."""
    recipe = models.JSONField()
    for_teacher = models.BooleanField(default=False)
    percent = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(null=True)
    """When the worker that runs it last said so."""
    finished = models.BooleanField(default=False, db_index=True)
    decks = models.JSONField(default=list)
    """A tally for each deck. A trial that has finished without any has failed."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "key"], name="one_trial_per_recipe"),
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(season=None), name="one_forecast_per_recipe"
            ),
        ]
