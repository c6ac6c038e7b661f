"""A teacher's own lessons and their pictures, and the evidence that students' answers rest on."""

from django.db import models
from django.utils import timezone

from classrooms.models.people import Teacher
from classrooms.models.seasons import Season


class OwnLesson(models.Model):
    """In a teacher's library. Its name is its document's title."""

    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="lessons")
    sender = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="lessons_sent")
    """The colleague whose lesson it is a copy of."""
    document = models.JSONField()
    """As `Season.lesson`, but it may be a draft that can't be taught yet."""
    revision = models.PositiveIntegerField(default=1)
    """A save quotes it, so that an old tab overwrites nothing."""
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-changed_at", "-pk"]


class LessonPicture(models.Model):
    """It never changes, so copies of a lesson, and the seasons that teach it, all name the same one."""

    name = models.CharField(max_length=32, unique=True)
    teacher = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="pictures")
    """Who added it."""
    lessons = models.ManyToManyField(OwnLesson, related_name="pictures")
    seasons = models.ManyToManyField(Season, related_name="pictures")
    touched_at = models.DateTimeField(default=timezone.now)
    """When a step last took or dropped it."""
    size = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]


class KeptEvidence(models.Model):
    """Results as a student saw them, so that an attached chart never changes. They hold no real name."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="kept_evidence")
    version = models.CharField(max_length=32)
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["season", "version"], name="one_evidence_per_version")]


class LessonDraft(models.Model):
    """Changes to a lesson that has been set, until the teacher gives them to its class."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="lesson_draft")
    began_as = models.JSONField()
    document = models.JSONField()

    class Meta:
        ordering = ["pk"]
