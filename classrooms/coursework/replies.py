"""A season's answers, as its teacher reads them."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from classrooms.lessons.document import Lesson
from classrooms.models import Season, Seat
from classrooms.models.review import Answer
from classrooms.review.questions import as_asked, questions_of, shown
from classrooms.review.spreadsheets import Table
from classrooms.roster import ordering

COLUMNS = ("turtle", "season", "turtle_name", "student", "kind", "question", "answer")


@dataclass(frozen=True)
class Reply:
    seat: int
    turtle_name: str
    student: str
    text: str


@dataclass
class Asked:
    kind: str
    question: str
    choices: tuple[str, ...] = ()
    replies: list[Reply] = field(default_factory=list)

    @property
    def tally(self) -> list[tuple[str, int]]:
        counts = Counter(reply.text for reply in self.replies)
        return [(choice, counts[choice]) for choice in dict.fromkeys((*self.choices, *counts))]


def asked_in(season: Season, by_name: bool = False) -> list[Asked]:
    """The questions, then earlier wordings that got answers. Removed students and the teacher stay out."""
    questions, asked = questions_of(season), {}
    choices = tuple(map(shown, questions.choices))
    if questions.prediction:
        key = Answer.Kind.PREDICTION.value, questions.prediction
        asked[key] = Asked(key[0], shown(key[1]), choices)
    for question in questions.reflections:
        asked[Answer.Kind.REFLECTION.value, question] = Asked(Answer.Kind.REFLECTION.value, shown(question))
    answers = Answer.objects.filter(player__season=season, player__removed=False, player__is_teacher=False)
    first_seat = Seat.objects.filter(player=OuterRef("player")).order_by("number")[:1]
    for answer in answers.order_by("player", "pk").annotate(
        seat=Subquery(first_seat.values("number")),
        turtle=Subquery(first_seat.values("name")),
        student=Coalesce("player__student__name", "player__name"),
    ):
        under = asked.setdefault(
            (answer.kind, answer.prompt + answer.question),
            Asked(answer.kind, as_asked(answer), _choices(season, answer, choices)),
        )
        under.replies.append(Reply(answer.seat or 0, answer.turtle or "", answer.student, shown(answer.text)))
    if by_name:
        place = ordering.of_class(season.classroom)
        for one in asked.values():
            one.replies.sort(key=lambda reply: place(reply.student))
    return list(asked.values())


def _choices(season: Season, answer: Answer, usual: tuple[str, ...]) -> tuple[str, ...]:
    for step in Lesson.of(season).steps if season.lesson else ():
        if step.id == answer.prompt:
            return tuple(map(str, getattr(step, "choices", ())))
    return usual if answer.prompt else ()


def table(season: Season, names: bool = True) -> Table:
    rows = [
        (r.seat, season.code, r.turtle_name, r.student if names else "", asked.kind, asked.question, r.text)
        for asked in asked_in(season)
        for r in asked.replies
    ]
    return Table("answers", COLUMNS, rows)
