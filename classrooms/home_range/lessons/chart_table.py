"""The one table from which browsers draw students' own charts: a column for each figure, with its words."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from statistics import median

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.common.numbers import rounded
from classrooms.home_range.lessons import chart_choices as choices
from classrooms.home_range.lessons.chart_choices import GROUPINGS, MEASURES, Dealt, Quantity
from classrooms.home_range.lessons.evidence import Evidence
from classrooms.home_range.review.rows import Row
from classrooms.home_range.screens import worlds
from classrooms.home_range.screens.words import ENDS, TEMPERAMENTS
from classrooms.home_range.sequences import kinds
from games.contract import Json
from games.home_range.worlds import CONTROL


def as_sent(evidence: Evidence) -> bytes:
    """The same for everyone. Each page knows which turtles are its own."""
    return evidence.once(
        "own chart", lambda: json.dumps(table(evidence), ensure_ascii=False, separators=(",", ":")).encode()
    )


def table(evidence: Evidence) -> Json:
    turtles, sentences = evidence.turtles, dict[str, int]()
    names = {(row.class_number, row.turtle): row.turtle_name for row in evidence.sample.rows}
    stories = [
        [sentences.setdefault(told, len(sentences)) for told in _story(evidence, row, names)]
        for row in turtles
    ]
    measures = (
        _measure(name, one, turtles) for name, one in MEASURES.items() if one.column in evidence.columns
    )
    return {
        "label": evidence.label,
        "notes": [note for note in evidence.caveats("") if note != evidence.unfinished],
        "older": not evidence.season.is_for_younger,
        "names": [row.turtle_name or _("A hatchling") for row in turtles],
        "seats": [row.turtle if evidence.is_ours(row) else None for row in turtles],
        "stories": stories,
        "sentences": list(sentences),
        "measures": [one for one in measures if any(part is not None for part in one["parts"])],
        "groupings": list(_groupings(evidence)) if turtles else [],
        "words": _words(),
    }


def _measure(name: str, quantity: Quantity, turtles: tuple[Row, ...]) -> Json:
    parts = (quantity.of(row) for row in turtles)
    return {
        "name": name,
        "label": str(quantity.label),
        # As in the students' file, so that a spreadsheet finds the same means.
        "parts": [rounded(part, quantity.own_places) if isinstance(part, float) else part for part in parts],
        "wholes": quantity.out_of and [quantity.out_of(row) for row in turtles],
        "places": quantity.places,
        "own_places": quantity.own_places,
        "span": quantity.span,
        "levels": quantity.levels and list(map(str, quantity.levels)),
    }


def _groupings(evidence: Evidence) -> Iterator[Json]:
    season, turtles = evidence.season, evidence.turtles

    def by(
        name: str,
        labels: Mapping[str, object],
        key: Callable[[Row], str | None],
        deal: Callable[[Row], Dealt],
    ) -> Json:
        groups = [{"key": k, "label": str(labels[k]), "column": n, "series": 0} for n, k in enumerate(labels)]
        return _grouping(name, groups, map(key, turtles), list(map(str, labels.values())), map(deal, turtles))

    if kinds.is_generations(season):
        populations = {one.label or CONTROL: one.name for one in evidence.lineage.every_population}
        yield _over_time(evidence, populations)
        if len(populations) > 1:
            yield by("population", populations, lambda row: row.world, choices.with_its_family)
    elif season.sequence:
        is_test, legs = kinds.is_fair_test(season), sorted({row.leg for row in turtles})
        if is_test:
            yield by("world", evidence.test.names, lambda row: row.world, choices.as_in_a_fair_test)
        named = {str(leg): worlds.leg_name(season, leg) for leg in legs}
        yield by(
            "half" if is_test else "season", named, lambda r: str(r.leg), choices.among_its_players_turtles
        )

    deal = choices.with_its_player if kinds.is_fair_test(season) else choices.alone
    temperaments = {one.value: label for one, label in TEMPERAMENTS.items()}
    if "temperament" in evidence.columns:
        yield by("temperament", temperaments, lambda row: row.temperament.value, deal)
    # The middle is that of `graphs.mixed_halves`.
    if mixed := [row.mixing for row in turtles if row.judged and row.mixing is not None]:
        middle, halves = median(mixed), {"less": _("Less mixed ranges"), "better": _("Better-mixed ranges")}
        yield by("mixing", halves, lambda row: _half_of(row, middle), choices.alone)
    yield by("outcome", {"died": _("Died"), "survived": _("Survived")}, _verdict, choices.alone)


def _half_of(row: Row, middle: float) -> str | None:
    return None if row.mixing is None else "better" if row.mixing > middle else "less"


def _verdict(row: Row) -> str | None:
    return None if not row.judged else "survived" if row.survived else "died"


def _over_time(evidence: Evidence, populations: Mapping[str, str]) -> Json:
    turtles, played = evidence.turtles, kinds.of(evidence.season).count
    legs, are_two = sorted({row.leg for row in turtles}), len(populations) > 1
    groups = []
    for column, leg in enumerate(legs):
        when = _("The last young") if leg > played else _("Generation %(number)d") % {"number": leg}
        for series, (world, name) in enumerate(populations.items()):
            label = f"{name} ({when})" if are_two else when
            groups.append({"key": f"{world}-{leg}", "label": label, "column": column, "series": series})
    columns = [_("Young") if leg > played else str(leg) for leg in legs]
    # One population's change is what luck itself brings about, so there is nothing to deal again.
    deal = map(choices.with_its_family, turtles) if are_two else None
    found = _grouping("time", groups, (f"{row.world}-{row.leg}" for row in turtles), columns, deal)
    return {**found, "over_time": True, "series": list(populations.values()) if are_two else []}


def _grouping(
    name: str,
    groups: list[Json],
    keys: Iterable[str | None],
    columns: list[str],
    deal: Iterable[Dealt] | None,
) -> Json:
    places = {group["key"]: place for place, group in enumerate(groups)}
    return {
        "name": name,
        "label": str(GROUPINGS[name]),
        "groups": groups,
        "of": [places.get(key) for key in keys],
        "columns": columns,
        "series": [],
        "deal": deal and _deal(list(deal)),
    }


def _deal(turtles: list[Dealt]) -> Json:
    return {
        "blocks": _numbered(one.block for one in turtles),
        "units": _numbered((one.block, one.unit) for one in turtles),
        "swapped": [int(one.swapped) for one in turtles],
    }


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def _story(evidence: Evidence, row: Row, names: Mapping[tuple[int, int], str]) -> Iterator[str]:
    season = evidence.season
    where = [str(TEMPERAMENTS[row.temperament])]
    if season.sequence and row.played:
        where = [*dict.fromkeys((evidence.world_name(row), worlds.leg_name(season, row.leg))), *where]
    yield " · ".join(where) + "."
    if parent := names.get((row.class_number, row.parent or 0)):
        yield _("Its parent was %(name)s.") % {"name": parent}
    if row.end is None:
        yield _("It has hatched, and has had no season.")
        return
    if row.died:
        yield _("It died at call %(call)d: %(cause)s.") % {"call": row.last_call, "cause": ENDS[row.end]}
    else:
        yield _("It survived the season.") if row.survived else _("It was alive when it stopped.")
    trapped, attacks = row.times_trapped, row.attacks
    counted = (
        (trapped, ngettext("It was trapped %(count)d time.", "It was trapped %(count)d times.", trapped)),
        (attacks, ngettext("It was attacked %(count)d time.", "It was attacked %(count)d times.", attacks)),
        (row.eggs, ngettext("It laid %(count)d egg.", "It laid %(count)d eggs.", row.eggs)),
    )
    yield from (told % {"count": count} for count, told in counted if count)
    if (young := row.young) is not None:
        yield ngettext("It had %(count)d hatchling.", "It had %(count)d hatchlings.", young) % {
            "count": young
        }


def _words() -> dict[str, str]:
    return {
        "start": _("One dot for each turtle"),
        "title": _("{measure}, grouped by: {by}"),
        "all": _("All turtles"),
        "mine": _("Mine"),
        "theirs": _("Theirs"),
        "pick": _("Choose a dot to read its turtle's story."),
        "same": _("About the same"),
        "share": _("{part} of {whole}"),
        "its_mean": _("Mean: {mean}"),
        "expected": _("Expected highest: {expected}."),
        "highest": _("Highest mean: {groups}."),
        "equal": _("The means are the same."),
        "source": _("{source}. Turtles shown: {count}."),
        "missing": _("Left out, as they have no such figure: {count}."),
        "weighed": _("In these means, a turtle counts once for each call that it played."),
        "whiskers": _("Each upright line is the mean ± 2 SE."),
        "counted": _("{group}: number of turtles {count}."),
        "ranged": _("{group}: number of turtles {count}, from {lowest} to {highest}."),
        "averaged": _("{group}: number of turtles {count}, mean {mean}."),
        "groups": _("Groups"),
        "group": _("Group"),
        "turtles": _("Turtles"),
        "turtle": _("Turtle"),
        "mean": _("Mean"),
        "n": "n",
        # Translators: standard deviation.
        "sd": _("SD"),
        # Translators: two standard errors.
        "se": _("± 2 SE"),
        "shuffled": _("Shuffle {number}, not the real groups. Its gap: {gap}"),
        "the_real_gap": _("The real gap"),
        "real": _("The real gap is {gap}."),
        "as_large": _("{count} of {all} shuffles gave one as large."),
        "too_few": _("There are too few players or families to shuffle."),
        "more": _("Shuffle at least 100 times before you decide."),
        "close": _("That is near 5 in 100, so it is too close to call."),
        "rare": _("That is fewer than 5 in 100, so the gap is more than chance."),
        "common": _("So this gap could be chance."),
    }
