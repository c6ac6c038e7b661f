"""A teacher's version of a lesson, and what they make of students' answers."""

from django.db import models

from classrooms.models.people import Teacher
from classrooms.models.seasons import PROMPT_LENGTH, Player

MOST_POINTS, COMMENT_LENGTH = 4, 500


class LessonVersion(models.Model):
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="lesson_versions")
    key = models.CharField(max_length=20)
    version = models.JSONField()
    """As `Season.lesson`."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["teacher", "key"], name="one_version_per_lesson")]


class Pick(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="picks")
    prompt = models.CharField(max_length=PROMPT_LENGTH)
    starred = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    shown = models.JSONField(default=dict)
    """A copy of the answer's texts, by kind, while it is on the projector."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "prompt"], name="one_pick_per_prompt")]


class Mark(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="marks")
    prompt = models.CharField(max_length=PROMPT_LENGTH)
    points = models.PositiveSmallIntegerField(null=True)
    comment = models.CharField(max_length=COMMENT_LENGTH, blank=True)
    read = models.CharField(max_length=12, blank=True)
    """The digest of the answer as the teacher saw it."""
    returned = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "prompt"], name="one_mark_per_prompt")]


class Comment(models.Model):
    """One that a teacher keeps, to use again."""

    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="comments")
    text = models.CharField(max_length=COMMENT_LENGTH)

    class Meta:
        ordering = ["pk"]
