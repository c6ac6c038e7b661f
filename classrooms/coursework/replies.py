"""A season's answers, as its teacher reads them."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from classrooms.common.grouping import by_key
from classrooms.common.spreadsheets import Table
from classrooms.coursework import answers, prompts, writers
from classrooms.coursework.answers import Response
from classrooms.coursework.kinds import choices_of
from classrooms.models import Season, Seat
from classrooms.roster import ordering

COLUMNS = ("turtle", "season", "turtle_name", "student", "kind", "question", "answer")


@dataclass(frozen=True)
class Reply:
    seat: int
    turtle_name: str
    student: str
    text: str
    late: bool
    repeat: bool
    """Its student joined twice, and chose in the earlier try too."""


@dataclass
class Asked:
    """One part of a prompt, in one wording."""

    kind: str
    question: str
    choices: tuple[str, ...] = ()
    replies: list[Reply] = field(default_factory=list)

    @property
    def tallied(self) -> list[Reply]:
        return [reply for reply in self.replies if not (reply.late or reply.repeat)]

    @property
    def tally(self) -> list[tuple[str, int]]:
        counts = Counter(reply.text for reply in self.tallied)
        return [(choice, counts[choice]) for choice in dict.fromkeys((*self.choices, *counts))]


def asked_in(season: Season, by_name: bool = False) -> list[Asked]:
    """With earlier wordings that got answers. Removed students and the teacher stay out."""
    first_seat = Seat.objects.filter(
        player=Coalesce(OuterRef("player__keeper"), OuterRef("player"))
    ).order_by("number")[:1]
    given = answers.of_students(season).annotate(
        seat=Subquery(first_seat.values("number")),
        turtle=Subquery(first_seat.values("name")),
        student=Coalesce("player__student__name", "player__name"),
    )
    by_prompt: dict[int, dict[str, Asked]] = {}
    given = given.order_by("player")
    chose = by_key((one.prompt_id, one.player_id) for one in given if one.value and choices_of(one.prompt))
    repeats = {prompt: writers.repeats(season, players) for prompt, players in chose.items()}
    for answer in given:
        repeat = answer.player_id in repeats.get(answer.prompt_id, ())
        parts, choices = by_prompt.setdefault(answer.prompt_id, {}), tuple(choices_of(answer.prompt).values())
        for name, question, text in Response(answer).parts():
            reply = Reply(answer.seat or 0, answer.turtle or "", answer.student, text, answer.late, repeat)
            parts.setdefault(
                question, Asked(name, question, () if name == "why" else choices)
            ).replies.append(reply)
    found: list[Asked] = []
    for prompt in season.prompts.all():
        if by_prompt.get(prompt.pk):
            found += by_prompt[prompt.pk].values()
        elif prompt.asked and prompt.leg <= 1:
            found.append(Asked(prompt.kind, prompts.question(prompt)))
    if by_name:
        place = ordering.of_class(season.classroom)
        for one in found:
            one.replies.sort(key=lambda reply: place(reply.student))
    return found


def table(season: Season, names: bool = True) -> Table:
    rows = [
        (r.seat, season.code, r.turtle_name, r.student if names else "", asked.kind, asked.question, r.text)
        for asked in asked_in(season)
        for r in asked.replies
    ]
    return Table("answers", COLUMNS, rows)
