"""Schools' own systems, their courses, and who is who in them. No table here holds a person's name."""

from django.db import models
from django.utils import timezone

from classrooms.common.names import NAME_LENGTH
from classrooms.models.people import Classroom, Merge, Student, Teacher
from classrooms.models.seasons import Season

ID_LENGTH, URL_LENGTH = 255, 1000


class Platform(models.Model):
    """A school's system, such as Canvas or Moodle, that an administrator has added."""

    address = models.CharField(max_length=URL_LENGTH)
    """Where people open it. A hosted Canvas serves its courses there, and signs in elsewhere."""
    issuer = models.CharField(max_length=ID_LENGTH)
    client_id = models.CharField(max_length=ID_LENGTH)
    deployments = models.JSONField(default=list)
    refused_deployment = models.CharField(max_length=ID_LENGTH, blank=True)
    """The last that it signed a launch for, and that no administrator has allowed."""
    login_url = models.CharField(max_length=URL_LENGTH)
    token_url = models.CharField(max_length=URL_LENGTH)
    keys_url = models.CharField(max_length=URL_LENGTH)
    busy_until = models.DateTimeField(default=timezone.now)
    """A worker is sending to it, or it has asked for a rest."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform_per_client")
        ]

    @property
    def name(self) -> str:
        return self.address.partition("://")[2]


class PlatformAccount(models.Model):
    """A teacher has shown, by signing in to both, that this id is theirs."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="accounts")
    user_id = models.CharField(max_length=ID_LENGTH)
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="platform_accounts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["platform", "user_id"], name="one_account_per_user")]


class Course(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    context_id = models.CharField(max_length=ID_LENGTH)
    title = models.CharField(max_length=NAME_LENGTH)
    members_url = models.CharField(max_length=URL_LENGTH, blank=True)
    columns_url = models.CharField(max_length=URL_LENGTH, blank=True)
    scopes = models.JSONField(default=list)
    """What its grade service allows."""
    read_at = models.DateTimeField(null=True)
    """When its whole list last arrived."""
    deleted_students = models.JSONField(default=list)
    """Their scrambled ids, while its list has them, so that the list does not bring them back."""
    guests = models.ManyToManyField(Teacher, related_name="+")
    """Those who teach its classes only because of their role in it."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["platform", "context_id"], name="one_course_per_id")]

    @property
    def classes(self) -> models.QuerySet[Classroom]:
        return Classroom.objects.filter(section__course=self, deleted=False).order_by("section")


class Section(models.Model):
    """A class of a course. There are several if its students are taught at different times."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="sections")
    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="section")


class Member(models.Model):
    """A student of a course."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    user_id = models.CharField(max_length=ID_LENGTH)
    student = models.ForeignKey(Student, models.CASCADE, related_name="memberships")
    merge = models.ForeignKey(Merge, models.SET_NULL, null=True, related_name="memberships")
    """The first that took them to another entry, so that undoing it brings them back."""
    left = models.BooleanField(default=False)
    in_doubt = models.BooleanField(default=False)
    """When they came, the class had an entry with a name like theirs. A teacher says if it is them."""
    placed = models.BooleanField(default=True)
    """Somebody has said which of the course's classes they are in."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["course", "user_id"], name="one_member_per_user")]


class Activity(models.Model):
    """A link in a course, and its column in that gradebook."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="activities")
    key = models.CharField(max_length=32, blank=True)
    """What the link carries. A copy of the link carries the same."""
    link_id = models.CharField(max_length=ID_LENGTH, blank=True)
    """The platform's own id for the link, known from its first launch."""
    column_url = models.CharField(max_length=URL_LENGTH, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["course", "link_id"], condition=~models.Q(link_id=""), name="one_activity_per_link"
            )
        ]

    @property
    def seasons(self) -> models.QuerySet[Season]:
        linked = Season.objects.filter(classroom__section__course=self.course_id, classroom__deleted=False)
        return linked.filter(openings__activity=self).select_related("classroom").order_by("pk")


class Opening(models.Model):
    """What a link opens for one class."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="openings")
    season = models.ForeignKey(Season, models.CASCADE, related_name="openings")
    stamp = models.BigIntegerField(default=0)
    """The season's `room_stamp` when its marks were last compared with what was sent."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["activity", "season"], name="one_opening_per_season")]


class Sending(models.Model):
    """One cell of the platform's gradebook. It holds digests of marks, and blank is no mark."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="sendings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="sendings")
    season = models.ForeignKey(Season, models.CASCADE, related_name="sendings")
    wanted = models.CharField(max_length=64, blank=True)
    sent = models.CharField(max_length=64, blank=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=20, blank=True)
    """A name in `lti.failures.Cause`."""
    detail = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["activity", "member"], name="one_sending_per_cell")]


class Launch(models.Model):
    """One that has been checked, and is on its way in. It stays a while, so that it can't be replayed."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="launches")
    nonce = models.CharField(max_length=64, unique=True)
    ticket = models.CharField(max_length=64, unique=True)
    """The digest of a secret that only the browser which delivered it was given."""
    browser = models.CharField(max_length=64)
    """Stands for the browser that asked for it."""
    frame = models.CharField(max_length=64, blank=True, db_index=True)
    """The digest of a secret of the platform's frame, if it began in one."""
    message = models.JSONField(default=dict)
    """An `lti.messages.Message`, until it is done with."""
    reply = models.JSONField(default=dict)
    """The teacher's pick, for that frame to hand to the platform."""
    teacher = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="+")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    expires_at = models.DateTimeField()
