"""What a season asks, what students answer, and what teachers make of it."""

from django.db import models

from classrooms.models.people import Teacher
from classrooms.models.seasons import PROMPT_LENGTH, Player, Season

QUESTION_LENGTH, ANSWER_LENGTH, COMMENT_LENGTH = 200, 5000, 2000
USUAL_POINTS, MOST_POINTS = 4, 100


class Prompt(models.Model):
    """One thing that a season asks, in a lesson's step or around a plain game."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="prompts")
    key = models.CharField(max_length=PROMPT_LENGTH)
    """Its id in the season, which outlasts a rewording. In a lesson it is the step's."""
    kind = models.CharField(max_length=30)
    """A name in `coursework.kinds`."""
    wordings = models.JSONField()
    """Every way that its question has been put. The last is today's."""
    details = models.JSONField(default=dict)
    """What its kind needs, such as choices or sentence starters."""
    in_lesson = models.BooleanField(default=False)
    leg = models.PositiveSmallIntegerField(default=0)
    """The generation that a prediction is for. 0 is the whole season."""
    place = models.PositiveSmallIntegerField(default=0)
    asked = models.BooleanField(default=True)
    """One that is taken out stays, for its answers."""
    counts = models.BooleanField(default=False)
    """Its points are part of the season's column in the gradebook."""
    most = models.PositiveSmallIntegerField(default=USUAL_POINTS)
    joint = models.BooleanField(default=False)
    """Partners write one answer, which is marked once."""

    class Meta:
        ordering = ["-asked", "place", "pk"]
        constraints = [models.UniqueConstraint(fields=["season", "key"], name="one_prompt_per_key")]

    @property
    def wording(self) -> int:
        return len(self.wordings) - 1


class Answer(models.Model):
    """An emptied one keeps its row, so that its revision never repeats."""

    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="answers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="answers")
    value = models.JSONField(default=dict)
    """By the name of each part that is filled in."""
    revision = models.PositiveIntegerField(default=0)
    first_wording = models.PositiveIntegerField(default=0)
    last_wording = models.PositiveIntegerField(default=0)
    """Which of the prompt's wordings it was begun under, and last changed under."""
    late = models.BooleanField(default=False)
    """A prediction made after the class had begun to play."""

    starred = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    shown = models.JSONField(default=dict)
    """A copy of its value, while it is on the projector."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["prompt", "player"], name="one_answer_per_writer")]


class Mark(models.Model):
    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="marks")
    player = models.ForeignKey(Player, models.CASCADE, related_name="marks")
    points = models.FloatField(null=True)
    """Whole or half, which a float holds exactly."""
    comment = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)
    read = models.PositiveIntegerField(default=0)
    """The revision of the answer as the teacher saw it."""
    marker = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="+")
    """Who changed it last."""
    returned = models.JSONField(null=True)
    """The `points`, `most` and `comment` as they were last returned, which is all that the student sees."""
    returned_again = models.BooleanField(default=False)
    """Those replaced others that the student had been given."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["prompt", "player"], name="one_mark_per_writer")]


class Comment(models.Model):
    """One that a teacher keeps, to use again."""

    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="comments")
    text = models.CharField(max_length=COMMENT_LENGTH)

    class Meta:
        ordering = ["pk"]


class DefaultQuestions(models.Model):
    """What a teacher's new plain seasons ask."""

    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="default_questions")
    game = models.CharField(max_length=20)
    prediction = models.CharField(max_length=QUESTION_LENGTH, blank=True)
    """Blank asks for none."""
    choices = models.JSONField(default=list)
    """The answers to choose a prediction from. Without any, students write their own."""
    reflections = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["teacher", "game"], name="one_default_per_game")]
