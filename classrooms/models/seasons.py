"""A season: what a teacher sets up and a code names, and the people who have entered it."""

from typing import Any

from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.common import codes
from classrooms.common.names import NAME_LENGTH
from classrooms.common.refusals import Refused
from classrooms.migrations._defaults import new_stamp as new_stamp
from classrooms.models.people import Classroom, Student
from games.contract import Json

SEED_LENGTH, PROMPT_LENGTH = 60, 30


class Assignment(models.Model):
    """What was set at once: a season for each class, with the same game and settings.

    They share a landscape, unless each rescues that of its own road lesson.
    Each season keeps its own copy of all that was set, so that a teacher of one class changes no other.
    """


class Season(models.Model):
    class Pace(models.TextChoices):
        LIVE = "live", _("Live, in step")
        OWN = "own", _("Self-paced")

    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, related_name="seasons")
    """None for a game without a teacher, which expires."""
    assignment = models.ForeignKey(Assignment, models.PROTECT, null=True, related_name="seasons")
    """Every season of a class has one."""
    day = models.DateField(null=True)
    """When its teacher plans to teach it. It locks nothing."""
    game = models.CharField(max_length=20)
    code = models.CharField(max_length=codes.LENGTH, unique=True)
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="reruns")

    seed = models.CharField(max_length=SEED_LENGTH)
    play_seed = models.CharField(max_length=SEED_LENGTH)
    """Its first world was planned from these two. Play and the review read a match's own world."""
    sequence = models.JSONField(default=dict)
    """How its worlds follow each other. Empty if it has only one."""
    lesson = models.JSONField(default=dict)
    """The document of its guided lesson, as the teacher set it up. Empty for a plain season."""
    step = models.CharField(max_length=PROMPT_LENGTH, blank=True)
    """The id of the step that the class has reached. Blank is the first."""
    furthest_step = models.CharField(max_length=PROMPT_LENGTH, blank=True)
    """Since play began. What was written there stays within reach when the class goes back."""
    on_show = models.JSONField(default=dict)
    """What the teacher has chosen in a step, by its id. It holds nothing of a student."""

    pace = models.CharField(max_length=4, choices=Pace, default=Pace.LIVE)
    auto_close = models.BooleanField(default=True)
    place_seconds = models.PositiveSmallIntegerField(default=0)
    call_seconds = models.PositiveSmallIntegerField(default=0)
    """0 is no timer."""
    closes_at = models.DateTimeField(null=True, db_index=True)
    overdue = models.BooleanField(default=False)
    """It has been reopened after its closing date, so work from then on is late."""
    more_tries = models.BooleanField(default=False)
    """Alone, a further try; at a table, a rematch."""
    table_size = models.PositiveSmallIntegerField(default=0)
    """How many share a table, in a game that is played in turn. 0 puts everyone in one match."""
    seated_by_hand = models.BooleanField(default=False)
    """The teacher has moved someone, so the tables no longer even themselves out."""
    locked = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    touched_at = models.DateTimeField(default=timezone.now)
    seats_dealt = models.PositiveIntegerField(default=0)

    revision = models.PositiveBigIntegerField(default=0)
    """Goes up with every write. Pages drop anything older than what they show."""
    stamp = models.BigIntegerField(default=new_stamp)
    """Changes with every write but a move that waits for its round to close."""
    room_stamp = models.BigIntegerField(default=new_stamp)
    """Changes with every write that reaches beyond one match."""

    class Meta:
        ordering = ["-pk"]

    @property
    def first_world(self) -> "World":
        for world in self.worlds.all()[:1]:
            return world
        raise Season.DoesNotExist("It has been deleted since it was read.")

    @property
    def settings(self) -> Json:
        """What the teacher chose. For a list of seasons, prefetch `with_settings()`."""
        chosen: Json = self.first_world.settings
        return chosen

    def in_all_classes(self) -> models.QuerySet["Season"]:
        """The seasons of its assignment, itself among them, whoever teaches them."""
        together = models.Q(assignment=self.assignment_id or 0, classroom__deleted=False)
        return Season.objects.filter(together | models.Q(pk=self.pk)).order_by("pk")

    @property
    def steps_taught(self) -> list[dict[str, Any]]:
        """Its lesson's, as they are stored."""
        return [step for step in self.lesson.get("steps", ()) if not step.get("skipped")]

    @property
    def shown_title(self) -> str:
        """That of one of our lessons is in its reader's language. Files keep the stored one."""
        words = self.lesson.get("title")
        return gettext(words["built_in"]) if isinstance(words, dict) else self.title

    @property
    def spaced_code(self) -> str:
        return codes.spaced(self.code)

    @property
    def self_paced(self) -> bool:
        return self.pace == self.Pace.OWN

    @property
    def only_at_tables(self) -> bool:
        """A lesson's game can also be played alone, as an absentee needs it to reach the later steps."""
        return bool(self.table_size and not self.lesson)

    @property
    def is_for_younger(self) -> bool:
        """Its pages leave out intervals, and notes on the methods."""
        return bool(self.lesson.get("level") == "younger")

    @property
    def closed_on_time(self) -> bool:
        return bool(self.closes_at and self.ended_at and self.closes_at <= self.ended_at)


@receiver(post_delete, sender=Season)
def _drop_empty_assignment(instance: Season, using: str, **_signal: Any) -> None:
    if instance.assignment_id:
        Assignment.objects.using(using).filter(pk=instance.assignment_id, seasons=None).delete()


class World(models.Model):
    """What a match is played in."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="worlds")
    leg = models.PositiveSmallIntegerField(default=1)
    """Which of the class's playings it belongs to. The worlds of one leg are played in step."""
    label = models.CharField(max_length=10, blank=True)
    """Tells the worlds of one leg apart."""
    settings = models.JSONField()
    plan = models.JSONField()
    """What the game made of the settings and seeds: landscape, deck and all."""

    class Meta:
        ordering = ["leg", "pk"]
        constraints = [models.UniqueConstraint(fields=["season", "leg", "label"], name="one_world_per_label")]


def with_settings() -> Any:
    """Prefetches seasons' worlds without their plans, which are long."""
    return models.Prefetch("worlds", World.objects.defer("plan"))


class Proof(models.IntegerChoices):
    """What shows that a player is its student's, the weakest first."""

    TYPED = 0, _("They typed the name.")
    EARLIER = 1, _("Their device or key had this name in an earlier season.")
    VOUCHED = 2, _("They had the student's own key or sign-in, or a teacher's word.")


class Doubt(models.TextChoices):
    """Until a teacher settles it. `roster.disputes` works out with whom."""

    NAME_USED = "used"
    """They say that their student's other player in this season is somebody else's."""
    WHO = "who"
    """The name is a classmate's too, or could be. Meanwhile they are a new student."""


class Player(models.Model):
    """A person in one season. They may hold several seats: a turtle, its hatchlings, further tries."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="players")
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    """What they typed, for their own screen, which must not complete a guess. Teachers see `real_name`."""
    proof = models.PositiveSmallIntegerField(choices=Proof, default=Proof.TYPED)
    doubt = models.CharField(max_length=4, choices=Doubt, blank=True)
    key = models.CharField(max_length=codes.KEY_LENGTH, default=codes.new_key)
    """Its screen shows it. It resumes this player, and starts one that shares it in a later season."""
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    """The digest of the cookie that plays for them. Blank once someone else has taken that device."""
    waits = models.BooleanField(default=False)
    """A partner on the same device has the keyboard."""
    keeper = models.ForeignKey("self", models.SET_NULL, null=True, related_name="partners")
    """The partner who holds their team's seats. None for that one, and for anyone who plays by themselves."""
    paired_after = models.PositiveBigIntegerField(default=0)
    """The id of the latest move when they joined a team. Their try began no earlier."""
    is_teacher = models.BooleanField(default=False)
    is_host = models.BooleanField(default=False)
    """They began this game, which has no teacher."""
    extra_time = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    late = models.BooleanField(default=False)
    """They had not finished by the closing date."""
    step = models.CharField(max_length=PROMPT_LENGTH, blank=True)
    furthest_step = models.CharField(max_length=PROMPT_LENGTH, blank=True)
    """As a season's, for someone who does a lesson alone."""
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["season", "browser"],
                condition=~models.Q(browser="") & models.Q(waits=False),
                name="one_player_per_browser",
            )
        ]

    def check_not_removed(self) -> None:
        if self.removed:
            raise Refused(gettext("Your teacher has taken you out of this season."))

    @property
    def who(self) -> int:
        """To count people by: it is the same for the players of a student who has joined twice."""
        return self.student_id or -self.pk

    @property
    def team_id(self) -> int:
        """The id of the player whose seats they play."""
        return self.keeper_id or self.pk

    @property
    def team(self) -> "models.QuerySet[Player]":
        """With themselves."""
        return Player.objects.filter(models.Q(pk=self.team_id) | models.Q(keeper=self.team_id))

    @property
    def team_seats(self) -> "models.QuerySet[Any]":
        """Those that they play. `seats` has only those that they hold."""
        return Player(pk=self.team_id).seats.all()

    @property
    def real_name(self) -> str:
        return self.student.name if self.student else self.name

    @property
    def spaced_key(self) -> str:
        return codes.spaced(self.key)


class Device(models.Model):
    """A browser that holds a player, or once did. Later rows are later holds."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    browser = models.CharField(max_length=64, db_index=True)
    typed = models.CharField(max_length=64, blank=True)
    """A digest of the name with the cookie, which only that browser can make. It outlasts a correction."""
    started = models.BooleanField(default=False)
    """The player was made here."""
    excused = models.BooleanField(default=False)
    """The teacher has let this browser start more players since."""
    by_key = models.BooleanField(default=False)
    approved = models.BooleanField(default=False)
    """The teacher moved the player here."""
    knows_key = models.BooleanField(default=False)
    """The student's own key has been on it."""
    shared = models.BooleanField(default=False)
    """A partner has had it too, so it shows the player's key no more, and their marks only for a key."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "browser"], name="one_device_per_browser")]


class Claim(models.Model):
    """Another browser says that it is this player, and waits for the teacher's word."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    browser = models.CharField(max_length=64)
    as_partner = models.BooleanField(default=False)
    """Of whoever is on that device, who stays."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "browser"], name="one_claim_per_browser")]

    @property
    def number(self) -> int:
        """On the asking screen and the teacher's, so that they can tell namesakes' requests apart."""
        return 100 + int(self.browser[:8], 16) % 900
