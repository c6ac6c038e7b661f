"""A step, or a lesson's heading, as the editor's controls show it, and what is typed into them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Generic, NamedTuple, TypeVar

from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from classrooms.coursework.edits import Box, Boxes, Choices, Edit, Number, OneOf, SomeOf, Switch
from classrooms.coursework.steps import RUBRIC_LINES, BuiltIn, Part, Step, Words
from classrooms.lessons import asking
from classrooms.lessons.document import Lesson, Level
from classrooms.models.coursework import MOST_POINTS

Edited = TypeVar("Edited", bound=Part)


@dataclass(frozen=True)
class Picture(Edit):
    pass


class Row(NamedTuple):
    choice: Words = ""
    reply: Words = ""
    is_right: bool = False


class Control(NamedTuple):
    edit: Edit
    value: Any
    options: Mapping[str, object]

    @property
    def kind(self) -> str:
        return type(self.edit).__name__.lower()

    @property
    def template(self) -> str:
        return f"lessons/editor/controls/{self.kind}.html"

    @property
    def rows(self) -> list[Any]:
        """With blank ones, for more."""
        assert isinstance(self.edit, Boxes)
        if isinstance(self.edit, Choices):
            return [*self.value, *[Row()] * (self.edit.most - len(self.value))]
        return list(zip_longest(self.edit.labels, self.value, fillvalue=""))


HEADING = (
    Box("title", _("Title")),
    Box("idea", _("What it is about"), rows=2),
    OneOf("level", _("Level"), options=dict(Level.choices), needed=True),
    Box("word_bank", _("Word bank"), rows=2, hint=_("With commas between. For the students who get one.")),
    Box("standards", _("Standards that it supports")),
)
PICTURE = (Picture("picture", _("Picture")), Box("picture_shows", _("What the picture shows")))
NOTES = (
    Box("say", _("What to say"), rows=2, folded=True),
    Box("good", _("A good answer"), rows=2, folded=True),
    Box("misconception", _("A common misconception"), rows=2, folded=True),
)


def edits_of(step: Step) -> Iterator[Edit]:
    yield Box("prompt", _("Instruction") if step.is_play else _("Question"), rows=2)
    if not step.is_play:
        yield Box("text", _("Before the question"), rows=2)
    yield from step.edits
    if not step.is_play:
        yield from PICTURE
    yield Number("minutes", _("Minutes"), most=600)
    if step.asks and not step.asks.is_prediction:
        yield Number("out_of", _("Points"), least=1, most=MOST_POINTS)
        yield Switch("counted", _("Counts in the gradebook"))
        if not step.asks.is_right:
            hint = _("A line for each level, from no points to all of them.")
            yield Boxes("rubric", _("Rubric"), most=RUBRIC_LINES, hint=hint, folded=True)
    if step.is_written:
        hint = _("For students with a word bank. A line for each box, with ___ for a blank.")
        yield Boxes("frames", _("Sentences with blanks"), hint=hint, folded=True)
    if not step.is_play:
        yield Box("link", _("Link"), folded=True)
        yield Box("link_text", _("What the link says"), folded=True)
        yield Box("source", _("Source"), folded=True)
    yield from NOTES


@dataclass(frozen=True)
class Controls(Generic[Edited]):
    part: Edited
    lesson: Lesson

    @property
    def edits(self) -> Sequence[Edit]:
        return list(edits_of(self.part)) if isinstance(self.part, Step) else HEADING

    def all(self) -> list[Control]:
        set_up, found = self.lesson.set_up, []
        for edit in self.edits:
            value, options = self._value(edit), dict[str, object]()
            if isinstance(edit, OneOf):
                # One that the play no longer gives must be in view, or nobody could take it out.
                chosen = filter(None, value if isinstance(edit, SomeOf) else [value])
                options = {**edit.among(set_up)}
                lost = gettext("%(name)s (not in this play)")
                options |= {name: lost % {"name": name} for name in chosen if name not in options}
            found.append(Control(edit, value, options))
        return found

    def typed(self, sent: QueryDict, known: Iterable[Part] = ()) -> tuple[Edited, dict[str, str]]:
        """The part with all that fits, and why the rest does not. Our words, also of `known`, stay ours."""
        part, errors = self.part, {}
        ours = {str(words): words for words in _built_in([*map(dict, known), dict(part)])}
        for edit in (edit for edit in self.edits if edit.name in sent.getlist("has")):
            before = self._value(edit)
            pool = {**ours, **{_tidy(str(words), edit): words for words in _words_in(before)}}
            try:
                if (value := _read(edit, sent, before, pool)) != before:
                    part = part.model_validate({**dict(part), **self._stored(edit, before, value)})
            except ValueError as error:
                errors[edit.name] = _explained(error, edit)
        return part, errors

    def _value(self, edit: Edit) -> Any:
        part, value = self.part, getattr(self.part, edit.name)
        if isinstance(edit, Choices):
            replies, right = getattr(part, edit.replies, ()), getattr(part, edit.right, 0)
            pairs = enumerate(zip_longest(value, replies, fillvalue=""), 1)
            return tuple(Row(choice, reply, number == right) for number, (choice, reply) in pairs)
        if isinstance(edit, Box | Boxes) and self.lesson.level == Level.OLDER:
            value = getattr(part, edit.older, None) or value
        if isinstance(part, Step):
            if edit.name == "counted":
                return asking.counts(part, self.lesson)
            if edit.name == "out_of":
                return value or part.most
            if edit.name == "rubric" and part.asks and not value:
                with translation.override(None):
                    return tuple(BuiltIn(built_in=str(line)) for line in part.asks.rubric)
        return value or ("",) * len(edit.labels) if isinstance(edit, Boxes) else value

    def _stored(self, edit: Edit, before: Any, value: Any) -> dict[str, Any]:
        """A teacher's words are for both levels."""
        fields = type(self.part).model_fields
        if isinstance(edit, Choices):
            replies = tuple(row.reply for row in value)
            found = {
                edit.name: tuple(row.choice for row in value),
                edit.replies: replies if any(replies) else (),
                edit.right: next((number for number, row in enumerate(value, 1) if row.is_right), 0),
            }
            return {name: own for name, own in found.items() if name}
        if isinstance(edit, Box | Boxes) and getattr(self.part, edit.older, None):
            if not (isinstance(edit, Boxes) and edit.labels):
                return {edit.name: value, edit.older: fields[edit.older].default}
            return {
                name: tuple(
                    new if new != old else own
                    for old, new, own in zip(before, value, getattr(self.part, name) or value, strict=True)
                )
                for name in (edit.name, edit.older)
            }
        return {edit.name: fields[edit.name].default if value is None else value}


def _read(edit: Edit, sent: QueryDict, before: Any, pool: Mapping[str, Words]) -> Any:
    def words(typed: Iterable[str]) -> list[Words]:
        return [pool.get(text, text) for text in (_tidy(one, edit) for one in typed)]

    each, one = sent.getlist(edit.name), sent.get(edit.name, "")
    match edit:
        case Choices():
            pairs = enumerate(zip_longest(words(each), words(sent.getlist(edit.replies)), fillvalue=""), 1)
            rows = (Row(choice, reply, str(n) == sent.get(edit.right)) for n, (choice, reply) in pairs)
            return tuple(filter(any, rows))
        case Boxes():
            return tuple(words(each) if edit.labels else filter(None, words(one.splitlines())))
        case Switch():
            return bool(one)
        case Number():
            if not edit.least <= (number := int(one or "0")) <= edit.most:
                raise ValueError(number)
            return number
        case SomeOf():
            return tuple(name for name in dict.fromkeys([*before, *each]) if name in each)
        case OneOf():
            return one or None
    return words([one])[0]


def _tidy(typed: str, edit: Edit) -> str:
    """A browser sends two characters for a line break, and no database holds a null."""
    text = typed.replace("\r\n", "\n").replace("\0", "").strip()
    return text if isinstance(edit, Box) and edit.name != "prompt" else " ".join(text.split())


def _words_in(value: Any) -> Iterator[Words]:
    if isinstance(value, str | BuiltIn):
        yield value
    elif isinstance(value, tuple | list | dict):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _words_in(one)


def _built_in(value: Any) -> Iterator[BuiltIn]:
    return (words for words in _words_in(value) if isinstance(words, BuiltIn))


def _explained(error: ValueError, edit: Edit) -> str:
    if isinstance(edit, Number):
        text = gettext("Give a whole number from %(least)d to %(most)d.")
        return text % {"least": edit.least, "most": edit.most}
    for one in error.errors() if isinstance(error, ValidationError) else ():
        most = one.get("ctx", {}).get("max_length")
        if one["type"] == "string_too_long":
            text = gettext("This has %(count)d characters, and there is room for %(most)d. Shorten it.")
            return text % {"count": len(one["input"]), "most": most}
        if one["type"] == "too_long" and "actual_length" in one["ctx"]:
            return gettext("There is room for %(most)d lines.") % {"most": most}
    return gettext("Fill in “%(name)s”.") % {"name": edit.label}
