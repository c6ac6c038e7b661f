"""A teacher's version of a lesson."""

from django.db import models

from classrooms.models.people import Teacher


class LessonVersion(models.Model):
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="lesson_versions")
    key = models.CharField(max_length=20)
    version = models.JSONField()
    """As `Season.lesson`."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["teacher", "key"], name="one_version_per_lesson")]
