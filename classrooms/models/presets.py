"""A teacher's own presets."""

from django.db import models

from classrooms.common.names import NAME_LENGTH
from classrooms.models.people import Teacher


class Preset(models.Model):
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="presets")
    name = models.CharField(max_length=NAME_LENGTH)
    values = models.JSONField()
    """For the season form, by the names of its fields."""

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["teacher", "name"], name="one_preset_per_name")]
