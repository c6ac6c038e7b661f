"""A teacher's version of a lesson, and the evidence that students' answers rest on."""

from django.db import models

from classrooms.models.people import Teacher
from classrooms.models.seasons import Season


class LessonVersion(models.Model):
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="lesson_versions")
    key = models.CharField(max_length=20)
    version = models.JSONField()
    """As `Season.lesson`."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["teacher", "key"], name="one_version_per_lesson")]


class KeptEvidence(models.Model):
    """Results as a student saw them, so that an attached chart never changes. They hold no real name."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="kept_evidence")
    version = models.CharField(max_length=32)
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["season", "version"], name="one_evidence_per_version")]
