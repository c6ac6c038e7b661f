"""From the text of a lesson's file, which a person may have typed, to a lesson or to one sentence."""

import json
import re
from collections import Counter
from typing import Any

from django.utils.text import Truncator, slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import ValidationError

from classrooms.common.refusals import Malformed
from classrooms.coursework.catalogue import listings
from classrooms.coursework.step_kinds import kinds_for
from classrooms.lessons.document import MOST_STEPS, Lesson, Level, built_in
from classrooms.models.seasons import PROMPT_LENGTH
from games.contract import BadSettings, Json

FORMAT = 1
_UNSTORABLE = re.compile(r"(?<!\\)(?:\\\\)*\\u0000|[\ud800-\udfff]")
"""In JSON's own spelling: a NUL, or half of a character."""


def broken(problem: str, place: int | None = None) -> Malformed:
    """`place` is that of a step, from 0."""
    said = {"problem": Truncator(" ".join(problem.split())).chars(300), "number": (place or 0) + 1}
    if place is None:
        return Malformed(_("This file can't be imported: %(problem)s.") % said)
    return Malformed(_("This file can't be imported, because of step %(number)d: %(problem)s.") % said)


def parsed(content: bytes) -> Json:
    """An object of our format, whose `steps` are a list of objects."""
    try:
        given = json.loads(content, object_pairs_hook=_once_each)
        if _UNSTORABLE.search(json.dumps(given, ensure_ascii=False, allow_nan=False)):
            raise broken(_("it holds a character that is no text"))
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno}
        raise broken(_("it is not JSON, or is broken at line %(line)d, column %(column)d") % where) from error
    except UnicodeDecodeError as error:
        raise broken(_("it is not text that was saved as UTF-8")) from error
    except (ValueError, RecursionError) as error:
        raise broken(_("it is no lesson")) from error
    if not isinstance(given, dict):
        raise broken(_("it is no lesson"))
    if "format" not in given:
        raise broken(_missing("format"))
    if re.fullmatch(r"\d{1,9}(\.0)?", stated := str(given["format"]).strip()):
        given["format"] = int(float(stated))
        if given["format"] > FORMAT:
            text = _("This file is of a newer format (%(format)d), so this site needs an upgrade to read it.")
            raise Malformed(text % given)
    steps = given.get("steps")
    if not (steps and isinstance(steps, list) and all(isinstance(step, dict) for step in steps)):
        raise broken(_("it has no list of steps"))
    if len(steps) > MOST_STEPS:
        raise broken(_("it has more than %(most)d steps") % {"most": MOST_STEPS})
    return given


def lesson(given: Json) -> Lesson:
    """It may be a draft: what can't work in a step is for the editor to show."""
    steps = [_as_typed(step, place) for place, step in enumerate(given["steps"])]
    try:
        found = Lesson.model_validate(
            {**_usual(given.get("game") or _game_for(steps)), **given, "steps": steps}
        )
        game = listings()[found.game]
        if game.check_sequence:
            game.check_sequence(found.sequence, found.settings)
        elif found.sequence and not game.sequence:
            raise broken(_("“%(key)s” is unknown here") % {"key": "sequence"})
        # A plan has every setting, where a file may give only those that it changes.
        whole = game.rules.plan(found.settings, "file", "file").get("settings", {})
        found = found.model_copy(update={"settings": {**whole, **found.settings}})
        found.problems()
    except ValidationError as error:
        raise _first_of(error) from error
    except BadSettings as error:
        raise broken(_bad_setting(error)) from error
    return found


def _once_each(pairs: list[tuple[str, Any]]) -> Json:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise broken(_("“%(key)s” is given twice") % {"key": key[:60]})
    return found


def _game_for(steps: list[Json]) -> str:
    """The first that has all these kinds of step."""
    kinds = {str(step.get("kind")) for step in steps}
    return next((game for game in listings() if kinds <= kinds_for(game).keys()), next(iter(listings())))


def _usual(game: Any) -> Json:
    """The timers are those of the game's first built-in lesson, and the settings the game's own defaults."""
    like = next((one for one in built_in().values() if one.game == game), None)
    timers = like.model_dump(include={"place_seconds", "call_seconds"}) if like else {}
    return {"level": Level.YOUNGER, "game": game, "settings": {}, **timers}


def _as_typed(step: Json, place: int) -> Json:
    """An id such as `Q 1` has to go into addresses, and a kind may be written as the editor shows it."""
    tidied = {}
    if isinstance(id := step.get("id"), str | int):
        id = id if re.fullmatch(r"[a-z0-9][a-z0-9_-]*", id := str(id)) else slugify(id)
        tidied["id"] = id if 0 < len(id) <= PROMPT_LENGTH else f"step-{place + 1}"
    if isinstance(kind := step.get("kind"), str):
        tidied["kind"] = kind.strip().lower()
    return {**step, **tidied}


def _missing(key: str) -> str:
    return _("“%(key)s” is missing") % {"key": key}


def _bad_setting(error: BadSettings) -> str:
    """The rules say more of what is allowed, but only in English."""
    if (get_language() or "en").startswith("en"):
        return str(error)
    return _("its game can't be played with this “%(key)s”") % {"key": error.details.get("key", "settings")}


def _first_of(error: ValidationError) -> Malformed:
    first = error.errors()[0]
    path = list(first["loc"])
    place = path[1] if path[:1] == ["steps"] and len(path) > 1 else None
    key = str(next(iter(path if place is None else path[2:]), ""))[:60]
    said = {"key": key, **first.get("ctx", {})}
    match first["type"]:
        case "missing":
            problem = _missing(key)
        case "extra_forbidden":
            problem = _("“%(key)s” is unknown here") % said
        case "string_too_long":
            problem = _("“%(key)s” is longer than %(max_length)d characters") % said
        case "too_long":
            problem = _("“%(key)s” has more than %(max_length)d entries") % said
        case "value_error":
            problem = str(said["error"])
        case _other:
            value = Truncator(json.dumps(first["input"], ensure_ascii=False, default=str)).chars(40)
            problem = _("“%(key)s” can't be %(value)s") % {"key": key, "value": value}
    return broken(problem, place if isinstance(place, int) else None)
