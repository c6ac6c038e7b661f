"""Asking for trials, and reading what they found."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classrooms.common import intervals
from classrooms.common.intervals import Estimate
from classrooms.common.refusals import TooMany
from classrooms.home_range.review.lab import runner
from classrooms.home_range.review.lab.bots import LARGEST_CLASS, Recipe
from classrooms.models import Season, World
from classrooms.models.review import Trial
from games.contract import Json
from games.home_range.game import load_plan
from games.home_range.record import RULES_VERSION
from games.home_range.settings import Settings
from games.home_range.turtle import End

MOST_WAITING = 40
"""Trials in the whole site's queue. Teachers have as many places again, and go first."""
SOON, LATER = 700, 3000
"""Milliseconds between a page's polls: alone in the lab, and when others use it too."""


def key_of(recipe: Json) -> str:
    """After an upgrade, an old trial must not be set beside a new one."""
    return sha256(json.dumps([recipe, RULES_VERSION], sort_keys=True).encode()).hexdigest()


class Wish:
    """Something for the bots to play. Equal wishes share one trial."""

    season: Season

    @property
    def recipe_json(self) -> Json:
        raise NotImplementedError

    @property
    def key(self) -> str:
        return key_of(self.recipe_json)

    def trial(self) -> Trial | None:
        return Trial.objects.filter(season=self.season, key=self.key).first()


@dataclass(frozen=True)
class Version(Wish):
    season: Season
    settings: Settings
    class_size: int
    world: World | None = None
    """Whose terrain the bots play on, if not the first's."""

    @cached_property
    def recipe(self) -> Recipe:
        plan = load_plan((self.world or self.season.first_world).plan)
        return Recipe(plan.seed, self.settings, min(max(self.class_size, 1), LARGEST_CLASS), plan.terrain)

    @property
    def recipe_json(self) -> Json:
        return self.recipe.to_json()


@dataclass(frozen=True)
class Finding:
    """Turtles on one deck share its luck, so each deck is one observation."""

    decks: Sequence[dict[str, int]]

    @property
    def bots(self) -> int:
        return sum(deck["turtles"] for deck in self.decks)

    def per_turtle(self, key: str) -> list[float]:
        return [deck.get(key, 0) / deck["turtles"] for deck in self.decks]

    @property
    def survival(self) -> Estimate:
        shares = self.per_turtle(End.SURVIVED)
        if set(shares) in ({0}, {1}):
            return intervals.share(shares[0], len(shares))
        return intervals.mean(shares).within(0, 1)

    @property
    def eggs(self) -> Estimate:
        return intervals.mean(self.per_turtle("eggs")).within(0, float("inf"))

    def share(self, end: End) -> float:
        return sum(deck.get(end, 0) for deck in self.decks) / self.bots

    def gain_over(self, other: "Finding", key: str) -> Estimate:
        """Deck by deck, as both versions played the same ones."""
        pairs = zip(other.per_turtle(key), self.per_turtle(key), strict=True)
        return intervals.mean([mine - theirs for theirs, mine in pairs])


@dataclass(frozen=True)
class Progress:
    percent: int
    waiting: bool
    """Other trials are ahead of all of these."""
    failed: bool
    findings: list[Finding] | None
    """One for each version, once all have finished."""
    watch: str = ""
    """Names its trials, for `underway`."""
    milliseconds: int = SOON
    """Until a page should ask again."""


def ask(versions: Sequence[Wish], for_teacher: bool) -> None:
    """A trial that has been asked for before is not run again, unless it failed."""
    new = []
    for version in versions:
        trial = version.trial()
        if trial and trial.finished and not trial.decks:
            trial.delete()
        elif trial:
            if for_teacher and not trial.finished:
                Trial.objects.filter(pk=trial.pk).update(for_teacher=True)
            continue
        recipe = version.recipe_json
        new.append(Trial(season=version.season, key=version.key, recipe=recipe, for_teacher=for_teacher))
    # Also when refusing: a queue that a restart left full must start moving again.
    transaction.on_commit(runner.wake)
    if new and _queue().count() + len(new) > MOST_WAITING * (1 + for_teacher):
        raise TooMany(_("The lab is full of other experiments. Try again in a minute."))
    Trial.objects.bulk_create(new, ignore_conflicts=True)


def _queue() -> QuerySet[Trial]:
    """Forecasts give way, so they take no place in it."""
    return Trial.objects.filter(finished=False).exclude(season=None)


def progress(versions: Sequence[Wish]) -> Progress:
    trials = [trial for version in versions if (trial := version.trial())]
    if len(trials) < len(versions) or any(trial.finished and not trial.decks for trial in trials):
        return Progress(0, False, True, None)
    if all(trial.finished for trial in trials):
        return Progress(100, False, False, [Finding(trial.decks) for trial in trials])
    watch = "-".join(str(trial.pk) for trial in trials)
    return underway(watch) or Progress(100, False, False, None, watch)


def underway(watch: str) -> Progress | None:
    """None once there is more to tell than a bar can. A whole class polls this, so it costs one query."""
    rows = _queue().values_list("pk", "percent", "heard_at")
    queue = {str(pk): (percent, heard_at) for pk, percent, heard_at in rows}
    wanted = watch.split("-")
    if not (own := [queue[pk] for pk in wanted if pk in queue]):
        return None
    running = {pk for pk, (_percent, heard_at) in queue.items() if runner.is_recent(heard_at)}
    if not running:
        transaction.on_commit(runner.wake)
    done = sum(percent for percent, _heard_at in own) + 100 * (len(wanted) - len(own))
    waiting, crowded = bool(running) and running.isdisjoint(wanted), len(queue) > len(own)
    return Progress(done // len(wanted), waiting, False, None, watch, LATER if crowded else SOON)
