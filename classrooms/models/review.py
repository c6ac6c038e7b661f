"""Questions and answers, and the lab's trials."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from classrooms.models.people import Teacher
from classrooms.models.seasons import PROMPT_LENGTH, Player, Season

QUESTION_LENGTH, ANSWER_LENGTH = 200, 1000


class Wording(models.Model):
    prediction = models.CharField(max_length=QUESTION_LENGTH, blank=True)
    """Blank asks for none."""
    choices = models.JSONField(default=list)
    """The answers to choose a prediction from. Without any, students write their own."""
    reflections = models.JSONField(default=list)

    class Meta:
        abstract = True


class SeasonQuestions(Wording):
    """Stored when a teacher edits them or a student first answers. Until then the defaults hold."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="questions")


class DefaultQuestions(Wording):
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="default_questions")
    game = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["teacher", "game"], name="one_default_per_game")]


class Answer(models.Model):
    class Kind(models.TextChoices):
        PREDICTION = "prediction"
        REFLECTION = "reflection"
        CLAIM = "claim", _("Claim")
        EVIDENCE = "evidence", _("Evidence")
        REASONING = "reasoning", _("Reasoning")
        CHART = "chart", _("Chart")

    player = models.ForeignKey(Player, models.CASCADE, related_name="answers")
    kind = models.CharField(max_length=10, choices=Kind)
    question = models.CharField(max_length=QUESTION_LENGTH)
    """As it was asked, so that editing a question never puts an answer under other words."""
    prompt = models.CharField(max_length=PROMPT_LENGTH, blank=True)
    """A lesson's step, or the generation that a prediction is for. Otherwise blank."""
    text = models.CharField(max_length=ANSWER_LENGTH)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "kind", "question", "prompt"], name="one_answer_per_prompt"
            )
        ]


class Trial(models.Model):
    """Bots on one version of a season. The rows are also the lab's queue, which every worker can read."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="trials")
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
        constraints = [models.UniqueConstraint(fields=["season", "key"], name="one_trial_per_recipe")]
