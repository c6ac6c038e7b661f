"""Students' answers. Each save quotes the revision that it saw, and a stale one replaces nothing."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from classrooms.common.refusals import Refused, Stale
from classrooms.coursework import joint, kinds, prompts, self_marks, writers
from classrooms.coursework.fields import Writing
from classrooms.coursework.kinds import kind_of
from classrooms.coursework.merging import merged
from classrooms.live import sql
from classrooms.models import Match, Player, Season
from classrooms.models.coursework import Answer, Mark, Prompt
from classrooms.roster import pairs
from games.contract import Phase

_SAVED = ("value", "revision", "first_wording", "last_wording", "late")
_answer = sql.prepared(lambda prompt, player: Answer.objects.filter(prompt=prompt, player=player))
_mark = sql.prepared(lambda prompt, player: Mark.objects.filter(prompt=prompt, player=player))
_revisions = sql.prepared(
    lambda season, key: Answer.objects.filter(
        prompt__season=season, prompt__key=key, player__in=writers.in_class(season)
    ).values_list("player", "revision", "prompt__kind", "value")
)


@dataclass(frozen=True)
class Response:
    """An answer as people read it."""

    answer: Answer

    @property
    def written(self) -> list[tuple[str, str]]:
        return kinds.written(self.answer.prompt, self.answer.value)

    @property
    def drawn(self) -> list[tuple[str, str]]:
        return kinds.drawn(self.answer.prompt, self.answer.value)

    @property
    def is_given(self) -> bool:
        return kind_of(self.answer.prompt).answers(self.answer.value)

    @property
    def chart(self) -> str:
        return str(self.answer.value.get("chart", ""))

    @property
    def question(self) -> str:
        """As it was put when they last wrote."""
        return prompts.question(self.answer.prompt, self.answer.last_wording if self.is_given else -1)

    @property
    def earlier_question(self) -> str:
        """Blank, unless it was written to other words than today's."""
        return self.question if self.question != prompts.question(self.answer.prompt) else ""

    @property
    def begun_as(self) -> str:
        """Blank, unless the question was reworded between their first word and their last."""
        first = prompts.question(self.answer.prompt, self.answer.first_wording)
        return first if self.is_given and first != self.question else ""

    def parts(self) -> Iterator[tuple[str, str, str]]:
        """For files: each part's name, its question and its text."""
        prompt, value = self.answer.prompt, self.answer.value
        for name, part in kind_of(prompt).parts(prompt).items():
            if name in value:
                asked = f"{self.question} ({part.label})" if part.label else self.question
                yield name, asked, kinds.in_words(prompt, part, value[name])


@dataclass(frozen=True)
class Change:
    """What a page sends: only the parts that changed there. An empty part takes that one back."""

    parts: Mapping[str, Any]
    revision: int
    made_from: Mapping[str, Any] = field(default_factory=dict)
    """For a part that the page changed before it had caught up: the text that it began with."""

    def text(self, name: str, stored: str, box: Writing) -> str:
        """With whatever another page has typed there meanwhile."""
        both = merged(self.made_from.get(name, stored), stored, self.parts[name])
        if len(both) > box.longest:
            raise Refused(_("With what was typed on another page, this is too long. Shorten it."))
        return both


def of_students(season: Season) -> QuerySet[Answer]:
    return Answer.objects.filter(player__in=writers.in_class(season)).prefetch_related("prompt")


def to(season: Season, key: str) -> dict[int, Response]:
    """By player, in the order of their arrival, and one for each student."""
    found = map(Response, of_students(season).filter(prompt__key=key))
    given = {one.answer.player_id: one for one in found if one.is_given}
    again = writers.repeats(season, given)
    return {pk: one for pk, one in given.items() if pk not in again}


def revisions(season: Season, key: str, but_for: str = "") -> dict[int, int]:
    """By player, of the answers that have more than that part. It is quick, as a dashboard keeps asking."""
    return {
        pk: last
        for pk, last, kind, value in _revisions(season.pk, key)
        if kinds.named(kind).answers(json.loads(value).keys() - {but_for})
    }


def own(player: Player, prompt: Prompt) -> Answer:
    [answer] = _answer(prompt.pk, player.pk) or [Answer()]
    answer.prompt, answer.player = prompt, player
    return answer


def predicted(season: Season, key: str) -> tuple[str, list[tuple[str, int]]] | None:
    """The class's choices, under each wording that they were given to."""
    made = [one for one in to(season, key).values() if not one.answer.late]
    if not made:
        return None
    question = " / ".join(dict.fromkeys(one.question for one in made))
    counts = Counter(one.answer.value.get("prediction") for one in made)
    choices = kinds.choices_of(made[0].answer.prompt)
    return question, [(words, counts[choice]) for choice, words in choices.items()]


def why_closed(answer: Answer) -> str:
    """Blank while its writer may still change it."""
    prompt, player = answer.prompt, answer.player
    if kind_of(prompt).is_right and answer.value:
        return _("You have answered, so your answer stays as it is.")
    if not kind_of(prompt).is_prediction:
        for mark in _mark(prompt.pk, player.pk):
            if (mark.points, (mark.returned or {}).get("points")) != (None, None):
                return _("Your teacher has marked this answer, so it stays as it is.")
        return ""
    theirs = Match.objects.filter(seats__player=player.team_id)
    in_time = _for(prompt, theirs).exists() and not _has_begun(prompt, theirs)
    if in_time and not (answer.value and not answer.late and _class_has_begun(prompt)):
        return ""
    if given := kinds.written(prompt, answer.value):
        return _("Play has begun, so your prediction stays as it was: “%(text)s”") % {"text": given[0][1]}
    return _("Play has begun, so it is too late for a prediction.")


def save(player: Player, prompt: Prompt, change: Change, wording: int = -1) -> Answer:
    """`wording` is the one that the page showed. Raises Stale, or Refused."""
    kind, wording = kind_of(prompt), range(len(prompt.wordings))[wording]
    fields = kind.parts(prompt)
    with writers.holding_work(joint.locked_for(prompt, player)):
        answer = own(player, prompt)
        value = dict(answer.value)
        for name, part in change.parts.items():
            box = fields[name]
            value[name] = change.text(name, value.get(name, ""), box) if isinstance(box, Writing) else part
        value = {name: part for name, part in value.items() if not _is_empty(part)}
        # A repeat of a save that arrived is safe, even if the answer has closed since.
        if value == answer.value:
            return answer
        if closed := why_closed(answer):
            raise Refused(closed)
        if change.revision != answer.revision:
            raise Stale
        partners = joint.partners(prompt, player)
        if not Response(answer).is_given:
            answer.first_wording = answer.last_wording = wording
        elif kind.answers(change.parts):
            answer.last_wording = max(answer.last_wording, wording)
        answer.value, answer.revision = value, answer.revision + 1
        answer.late = kind.is_prediction and _class_has_begun(prompt)
        answer.save(update_fields=_SAVED if answer.pk else None)
        for partner in partners:
            pairs.copy_answer(answer, partner)
        self_marks.give(prompt, player__in=[player, *partners])
        return answer


def _is_empty(part: Any) -> bool:
    return not part.strip() if isinstance(part, str) else part in (None, [], {})


def _class_has_begun(prompt: Prompt) -> bool:
    """Only a class that plays in step begins together."""
    return _has_begun(prompt, Match.objects.filter(season=prompt.season_id, solo=False, table=0))


def _has_begun(prompt: Prompt, matches: QuerySet[Match]) -> bool:
    """Until the first round closes, nothing has happened that could give the outcome away."""
    return _for(prompt, matches).filter(Q(round__gt=1) | Q(phase=Phase.OVER)).exists()


def _for(prompt: Prompt, matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(world__leg=prompt.leg) if prompt.leg else matches
