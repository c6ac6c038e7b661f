"""Stores what each season asks, and hangs its answers, picks and marks on those prompts."""

from hashlib import sha256
from typing import Any

from django.db import migrations, models

# What the games asked at this release, where a teacher had written nothing: a prediction, its choices,
# and the questions after play.
_AFTER = (
    "What made a place a good home for a turtle?",
    "Was your turtle's season more luck or more judgement? How can you tell?",
)
_LAST = {
    "build": "How would you lay your tiles next time, and why?",
    "road": "How did the road change where turtles could live? What would help them?",
    "predators": "Which turtles did the predators catch, and why those?",
    "plain": "What could people change to help real turtles survive?",
}
_BUILT_IN = {
    **{
        name: (
            "How many of the class's turtles will survive?",
            ("Few", "About half", "Most"),
            (*_AFTER, last),
        )
        for name, last in _LAST.items()
    },
    "change": (
        "What will the change do to the turtles?",
        ("It will help them", "Nothing much", "It will harm them"),
        (
            "What did the change do to the turtles? Use the class's figures.",
            "Why were we dealt into groups by chance, and why did the groups swap?",
            "Your own two turtles may tell another story than the class's. Which do you trust, and why?",
        ),
    ),
    "generations": (
        "What will the next young be like, in your world?",
        ("Shyer", "About the same", "Bolder"),
        (
            "No turtle changed its boldness. How can a population change all the same?",
            "When did it pay to be bold, and when to be shy?",
            "What would happen if the young did not take after their parents?",
        ),
    ),
    "race": (
        "Does the player who begins have a better chance to win?",
        ("Much better", "A little better", "No better"),
        (
            "Which dangers did your turtle meet, and which of them come from people?",
            "Could you have done anything to win? What does that say about a young sea turtle's life?",
            "What could you do to keep plastic out of the sea?",
        ),
    ),
}
_OURS = {text for first, choices, after in _BUILT_IN.values() for text in (first, *choices, *after)}
_CHOICES = {first: choices for first, choices, _after in _BUILT_IN.values()}
_NOTHING = "", (), ()
_KINDS = {"predict": "prediction", "discuss": "reflection", "write": "explanation"}


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def _words(text: str, ours: Any = _OURS) -> Any:
    return {"built_in": text} if text in ours else text


def _text(words: Any) -> Any:
    return words["built_in"] if isinstance(words, dict) else words


class _Season:
    def __init__(self, season: Any, table: Any) -> None:
        self.season, self.table = season, table
        self.prompts: dict[str, Any] = {}
        self.answers: dict[tuple[str, int], Any] = {}
        self.steps = {step["id"]: step for step in season.lesson.get("steps", ())}
        self.generations = season.sequence.get("generations", 0)

    def questions(self) -> Any:
        season = self.season
        if season.classroom_id is None:
            return _NOTHING
        if season.lesson:
            return (*_BUILT_IN["generations"][:2], ()) if self.generations else _NOTHING
        defaults = self.table("DefaultQuestions").filter(teacher__classrooms=season.classroom_id)
        own = self.table("SeasonQuestions").filter(season=season).first()
        if own := own or defaults.filter(game=season.game).order_by("pk").first():
            return own.prediction, own.choices, own.reflections
        if season.game != "home_range":
            return _BUILT_IN.get(season.game, _NOTHING)
        if self.generations or "change" in season.sequence:
            return _BUILT_IN["generations" if self.generations else "change"]
        worlds = self.table("World").filter(season=season).order_by("leg", "pk")
        settings = worlds.values_list("settings", flat=True)[0]
        if settings.get("mode") == "build" or settings.get("road"):
            return _BUILT_IN["build" if settings.get("mode") == "build" else "road"]
        return _BUILT_IN["predators" if settings.get("badgers") or settings.get("foxes") else "plain"]

    def prompt(self, key: str, kind: str, question: Any, **more: Any) -> Any:
        if key not in self.prompts:
            self.prompts[key] = self.table("Prompt").model(
                season=self.season, key=key, kind=kind, wordings=[question], place=len(self.prompts), **more
            )
        return self.prompts[key]

    def prediction(self, question: str, choices: Any, leg: int, asked: bool) -> Any:
        key, details = f"prediction-{leg}-{_digest(question)}", {"choices": [*map(_words, choices)]}
        return self.prompt(key, "prediction", _words(question), details=details, leg=leg, asked=asked)

    def reflection(self, question: str, asked: bool) -> Any:
        return self.prompt(f"q{_digest(question)}", "reflection", _words(question), asked=asked, counts=asked)

    def set_prompts(self) -> None:
        asking = [step for step in self.steps.values() if step["kind"] in _KINDS]
        taught = {step["kind"] for step in asking if not step.get("skipped")}
        for step in asking:
            asked = not step.get("skipped")
            self.prompt(
                step["id"],
                _KINDS[step["kind"]],
                step["prompt"],
                details={key: step[key] for key in ("choices", "starters", "charts", "good") if key in step},
                in_lesson=True,
                asked=asked,
                counts=asked and step["kind"] == ("write" if "write" in taught else "discuss"),
            )
        prediction, choices, reflections = self.questions()
        for leg in (range(1, self.generations + 1) or [0]) if prediction else ():
            self.prediction(prediction, choices, leg, asked=True)
        for question in reflections:
            self.reflection(question, asked=True)

    def prompt_of(self, old: Any) -> Any:
        if old.prompt in self.steps:
            return self.prompts[old.prompt]
        if old.kind != "prediction":
            return self.reflection(old.question, asked=False)
        leg = int(old.prompt.removeprefix("generation-") or bool(self.generations))
        return self.prediction(old.question, _CHOICES.get(old.question, ()), leg, asked=False)

    def answer(self, key: str, player: int) -> Any:
        new = self.table("NewAnswer").model(prompt=self.prompts[key], player_id=player)
        return self.answers.setdefault((key, player), new)

    def came_late(self, player: int, leg: int) -> bool:
        """They played alone after the class, or joined it after its first game."""
        seats = self.table("Seat").filter(player=player).order_by("number")
        solo, first_leg = seats.values_list("match__solo", "match__world__leg").first() or (False, 1)
        return bool(self.season.pace == "live" and (solo or (leg == 0 and first_leg > 1)))

    def move_answers(self) -> None:
        olds = [(old, self.prompt_of(old)) for old in self.old("Answer")]
        for old, prompt in olds:
            if old.question not in map(_text, prompt.wordings):
                step = self.steps[prompt.key]
                ours = [_text(step.get(level)) for level in ("for_younger", "for_older")]
                prompt.wordings.insert(-1, _words(old.question, ours))
        for old, prompt in olds:
            answer = self.answer(prompt.key, old.player_id)
            answer.value[old.kind], answer.revision = old.text, 1
            answer.first_wording = answer.last_wording = [*map(_text, prompt.wordings)].index(old.question)
            answer.late = old.kind == "prediction" and self.came_late(old.player_id, prompt.leg)
        for pick in self.old("Pick"):
            answer = self.answer(pick.prompt, pick.player_id)
            answer.starred, answer.hidden, answer.shown = pick.starred, pick.hidden, pick.shown

    def mark(self, old: Any) -> Any:
        # A question that went before anyone answered it has left only its digest.
        prompt = self.prompt(old.prompt, "reflection", "", asked=False)
        answer = self.answer(old.prompt, old.player_id)
        has_changed = old.points is not None and old.read != _digest(repr(sorted(answer.value.items())))
        answer.revision = max(answer.revision, int(has_changed))
        given = {"points": old.points, "most": None if old.points is None else 4, "comment": old.comment}
        mark = self.table("NewMark").model(
            prompt=prompt, player_id=old.player_id, points=old.points, comment=old.comment, revision=1
        )
        mark.read, mark.returned = answer.revision - has_changed, given if old.returned else None
        return mark

    def old(self, name: str) -> Any:
        return self.table(name).filter(player__season=self.season).order_by("pk")

    def move(self) -> None:
        self.set_prompts()
        self.move_answers()
        marks = [*map(self.mark, self.old("Mark"))]
        # A column that has points keeps the maximum that it had: 4 for each question marked for anyone.
        given = self.old("Mark").filter(points__gte=0, player__removed=False, player__student__isnull=False)
        marked = set(given.values_list("prompt", flat=True))
        for prompt in self.prompts.values():
            prompt.counts = prompt.key in marked if marked else prompt.counts
            prompt.save(using=self.season._state.db)
        self.table("NewAnswer").bulk_create(self.answers.values())
        self.table("NewMark").bulk_create(marks)


def _move(apps: Any, editor: Any) -> None:
    def table(name: str) -> Any:
        return apps.get_model("classrooms", name).objects.using(editor.connection.alias)

    for season in table("Season").filter(classroom__isnull=False).order_by("pk"):
        _Season(season, table).move()


def _id() -> Any:
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def _of(name: str, related: str) -> Any:
    return name, models.ForeignKey(f"classrooms.{name}", models.CASCADE, related_name=related)


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0017_term_exports_only_in_parts")]

    operations = [
        migrations.CreateModel(
            "Prompt",
            [
                _id(),
                _of("season", "prompts"),
                ("key", models.CharField(max_length=30)),
                ("kind", models.CharField(max_length=30)),
                ("wordings", models.JSONField()),
                ("details", models.JSONField(default=dict)),
                ("in_lesson", models.BooleanField(default=False)),
                ("leg", models.PositiveSmallIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(default=0)),
                ("asked", models.BooleanField(default=True)),
                ("counts", models.BooleanField(default=False)),
                ("most", models.PositiveSmallIntegerField(default=4)),
            ],
            {
                "ordering": ["-asked", "place", "pk"],
                "constraints": [models.UniqueConstraint(fields=("season", "key"), name="one_prompt_per_key")],
            },
        ),
        migrations.CreateModel(
            "NewAnswer",
            [
                _id(),
                _of("prompt", "answers"),
                _of("player", "answers"),
                ("value", models.JSONField(default=dict)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("first_wording", models.PositiveIntegerField(default=0)),
                ("last_wording", models.PositiveIntegerField(default=0)),
                ("late", models.BooleanField(default=False)),
                ("starred", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("shown", models.JSONField(default=dict)),
            ],
            {
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("prompt", "player"), name="one_answer_per_writer")
                ],
            },
        ),
        migrations.CreateModel(
            "NewMark",
            [
                _id(),
                _of("prompt", "marks"),
                _of("player", "marks"),
                ("points", models.FloatField(null=True)),
                ("comment", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("read", models.PositiveIntegerField(default=0)),
                (
                    "marker",
                    models.ForeignKey("classrooms.teacher", models.SET_NULL, null=True, related_name="+"),
                ),
                ("returned", models.JSONField(null=True)),
                ("returned_again", models.BooleanField(default=False)),
            ],
            {
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("prompt", "player"), name="one_mark_per_writer")
                ],
            },
        ),
        migrations.AlterField("comment", "text", models.CharField(max_length=2000)),
        migrations.RunPython(_move),
        *map(migrations.DeleteModel, ("Answer", "Mark", "Pick", "SeasonQuestions")),
        migrations.RenameModel("NewAnswer", "Answer"),
        migrations.RenameModel("NewMark", "Mark"),
    ]
