"""Teachers, their classes, and the students in them."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.common import codes
from classrooms.common.names import NAME_LENGTH
from classrooms.migrations._defaults import new_link_key


class Teachers(BaseUserManager["Teacher"]):
    def get_by_natural_key(self, username: str | None) -> "Teacher":
        """Phones capitalise the first letter, so case can't matter."""
        return self.get(username__iexact=username)

    def real(self) -> models.QuerySet["Teacher"]:
        return self.filter(sample=False)


class Teacher(AbstractBaseUser):
    username = models.CharField(_("Username"), max_length=150, unique=True)
    administrator = models.BooleanField(default=False)
    sample = models.BooleanField(default=False)
    """Made by `turtles demo`. It has no password, and never counts as the site's first account."""
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(default=timezone.now)
    keeps_days = models.PositiveSmallIntegerField(default=0)
    """How long student data lasts after its last use. 0 is until it is deleted by hand."""
    keeps_since = models.DateTimeField(default=timezone.now)
    """When that was chosen."""

    USERNAME_FIELD = "username"
    objects: ClassVar[Teachers] = Teachers()


class Classroom(models.Model):
    name = models.CharField(_("Class name"), max_length=NAME_LENGTH)
    teachers = models.ManyToManyField(Teacher, related_name="classrooms")
    link_key = models.CharField(max_length=16, unique=True, default=new_link_key)
    """Names the class in its permanent link."""
    archived = models.BooleanField(default=False)
    picks_names = models.BooleanField(default=False)
    """Students pick their name from the roster, which shows it to anyone with a code."""
    by_family_name = models.BooleanField(default=False)
    """The order of its lists."""
    deleted = models.BooleanField(default=False)
    """It has no teachers any more, and its seasons are being deleted a few at a time."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class Student(models.Model):
    """Someone in a class, over all its seasons. A teacher's pages and files take their name from here."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="students")
    name = models.CharField(max_length=NAME_LENGTH)
    on_roster = models.BooleanField(default=False)
    added_at = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=codes.KEY_LENGTH, default=codes.new_key)
    """Opens all their work on any device. Only their teachers' pages show it."""
    spare_keys = models.JSONField(default=list)
    """Those of entries that turned out to be this student. They may have written one down."""
    listed_as = models.JSONField(default=list)
    """Digests of the names that the school's list had for them, before the teacher changed those."""
    word_bank = models.BooleanField(default=False)
    """Lessons offer them words and fill-in frames."""

    class Meta:
        ordering = ["pk"]

    @property
    def spaced_key(self) -> str:
        return codes.spaced(self.key)


class Merge(models.Model):
    """An entry that was merged into a student, kept so that the merge can be undone."""

    into = models.ForeignKey(Student, models.CASCADE, related_name="merges")
    name = models.CharField(max_length=NAME_LENGTH)
    on_roster = models.BooleanField()
    added_at = models.DateTimeField()
    keys = models.JSONField()
    players = models.JSONField()
    earlier = models.JSONField()
    """The ids of the merges that the entry had taken in itself. `players` holds ids too."""

    class Meta:
        ordering = ["pk"]


class TermExport(models.Model):
    """What the end of term deleted, held until the teacher says that the download has arrived."""

    class State(models.TextChoices):
        EXPORTING = "exporting"
        DELETING = "deleting"
        DONE = "done"
        FAILED = "failed"

    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="term_exports")
    made_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=9, choices=State, default=State.DONE)
    percent = models.PositiveSmallIntegerField(default=100)
    job = models.JSONField(default=dict)
    """What any worker needs to carry on: the classes that are left, a language and a time zone."""
    worker = models.BigIntegerField(default=0)
    heard_at = models.DateTimeField(null=True)
    """When that worker last said that it was at it."""
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    @property
    def is_under_way(self) -> bool:
        return self.state in (self.State.EXPORTING, self.State.DELETING)

    def content(self) -> bytes:
        """The zip file."""
        return b"".join(self.parts.values_list("content", flat=True))


class TermExportPart(models.Model):
    """Writing or wiping a large file at once would hold up every move, so parts outlive their export."""

    export = models.ForeignKey(TermExport, models.DO_NOTHING, db_constraint=False, related_name="parts")
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]
