"""One student's season, in words. It holds nothing of a call that their turtle did not play."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from classrooms.common.charts.shapes import Chart, Curves, Series
from classrooms.common.numbers import percent
from classrooms.home_range.review import nature
from classrooms.home_range.review.charts import graphs, maps
from classrooms.home_range.review.judgement import Judgement, Stage, Weighed, judge
from classrooms.home_range.screens import words
from classrooms.live.log import Kind as Logged
from classrooms.models import Entry, Seat
from games.home_range.grid import Square
from games.home_range.histories import History
from games.home_range.landscape import Habitat, Landscape
from games.home_range.movement import Kind, Move, safe_moves
from games.home_range.turtle import End


class Verdict(NamedTuple):
    key: str
    headline: str
    reason: str


@dataclass(frozen=True)
class Debrief:
    seat: Seat
    history: History

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.history, _chose_start(self.seat))

    @property
    def question(self) -> nature.Question:
        return nature.question_for(self.history)

    @property
    def beginning(self) -> list[str]:
        """How good the design and the start were."""
        (start,), starts = self.judgement.at(Stage.START), self.judgement.starts
        figures = {"square": start.chosen, "odds": percent(start.odds), "best": percent(start.best_odds)}
        lines = [
            _("From its best tile, your home range gave a %(odds)s chance to survive.")
            % {"odds": percent(design.odds)}
            for design in self.judgement.at(Stage.DESIGN)
        ]
        if start.automatic:
            lines.append(_("Time ran out, so the game chose your start."))
        lines.append(_("Starting on %(square)s gave you %(odds)s. The best start gave %(best)s.") % figures)
        better = sum(percent(odds) != figures["odds"] and odds > start.odds for odds in starts.values())
        ranking = ngettext(
            "%(count)d of the %(all)d tiles was better.",
            "%(count)d of the %(all)d tiles were better.",
            better,
        )
        lines.append(ranking % {"count": better, "all": len(starts)} if better else _("No tile was better."))
        return [*lines, _around(self.history.land, self.history.start)]

    @property
    def traps(self) -> list[str]:
        """Each call that it could not answer, by what was missing."""
        deck = self.history.course.deck
        return [
            _("Call %(call)d: no %(habitat)s beside %(square)s.")
            % {"call": step.round, "habitat": words.HABITATS[deck[step.round - 1]], "square": step.before.at}
            for step in self.history.steps
            if step.kind and not safe_moves(step.land, step.before.at, deck[step.round - 1])
        ]

    @property
    def verdict(self) -> Verdict:
        judgement, end = self.judgement, self.history.end
        if worst := judgement.costliest():
            return Verdict("costly", _("The choice that cost most"), f"{self._told(worst)} {_after_all(end)}")
        if worst := judgement.costliest(automatic=True):
            return Verdict("automatic", _("The game chose for you, and it cost you"), self._told(worst))
        if all(choice.automatic for choice in judgement.at(Stage.MOVE)):
            reason = _("You chose no moves yourself, so there are none to judge.")
            return Verdict("no_moves", _("Too little to tell"), reason)
        reason = _("None of your choices gave away much of your chance.")
        if end is End.SURVIVED:
            return Verdict("good", _("You chose well, and it paid off"), reason)
        if end.is_loss:
            return Verdict("unlucky", _("You chose well and were unlucky"), f"{reason} {_bad_luck(end)}")
        return Verdict("unfinished", _("You chose well, as far as you got"), reason)

    @property
    def dodges(self) -> int:
        return sum(choice.dodged and not choice.automatic for choice in self.judgement.choices)

    @cached_property
    def charts(self) -> dict[str, Chart]:
        history = self.history
        return {
            "map": maps.journeys([history], _("Your path")),
            "calls": self._call_by_call(),
            "odds": maps.odds(history.land, self.judgement.starts, [history.start]),
        }

    def _told(self, choice: Weighed) -> str:
        """In percentages, and in habitats where those tell the two tiles apart."""
        land = next((s.land for s in self.history.steps if s.round == choice.round), self.history.land)
        tiles = [one.to if isinstance(one, Move) else one for one in (choice.chosen, choice.better) if one]
        if choice.stage is Stage.DESIGN or len({_missing(land, at) for at in tiles}) < 2:
            return _explain(choice)
        return " ".join([_explain(choice), *(_around(land, at) for at in tiles)])

    def _call_by_call(self) -> Chart:
        history, odds = self.history, self.judgement.odds
        events = graphs.events_met([history], max(odds))
        start = pgettext("square", "Start")
        rows: list[tuple[object, ...]] = [
            (start, "", "", history.start, history.course.settings.lives, percent(odds[min(odds)]))
        ]
        for step in history.steps:
            move = _move(Move(step.kind, step.to)) if step.kind and step.to else ""
            asked = words.HABITATS[history.course.deck[step.round - 1]]
            told = _("%(move)s (automatic)") % {"move": move} if step.auto else move
            rows.append(
                (
                    step.round,
                    events.get(step.round, ""),
                    asked,
                    told,
                    step.after.lives,
                    percent(odds[step.round]),
                )
            )
        series = Series("", tuple(odds), tuple(odds.values()))
        chance, marks = _("Chance to survive"), dict(events)
        if (worst := self.judgement.costliest()) and worst.stage is Stage.MOVE:
            marks[worst.round] = ", ".join(filter(None, (events.get(worst.round), _("Costly move"))))
        return Chart(
            "calls",
            _("Your odds, call by call"),
            _("They rise with a kind card, and fall with a hard card, bad luck or a costly move."),
            Curves(_("Call"), chance, history.course.settings.calls, (series,), tuple(marks.items()), False),
            [_("Call"), _("Events"), _("Habitat"), _("Move"), _("Lives"), chance],
            rows,
        )


def _chose_start(seat: Seat) -> bool:
    """The record doesn't say, but the log does: its first close ends placing."""
    placing = Entry.objects.filter(match=seat.match_id, kind=Logged.CLOSE).first()
    if placing is None or seat.joined_round:
        return True
    settled_later = Entry.objects.filter(match=seat.match_id, kind=Logged.ACT, number__gt=placing.number)
    chose = any(number == seat.number and move for number, move, _draft in placing.data["choices"])
    return chose or settled_later.filter(data__seat=seat.number).exists()


def _missing(land: Landscape, at: Square) -> tuple[Habitat, ...]:
    return tuple(habitat for habitat in Habitat if not safe_moves(land, at, habitat))


def _around(land: Landscape, at: Square) -> str:
    if missing := [str(words.HABITATS[habitat]) for habitat in _missing(land, at)]:
        listed = get_text_list(missing, _("or"))
        return _("There was no %(habitats)s beside %(square)s.") % {"habitats": listed, "square": at}
    return _("All four habitats were within one step of %(square)s.") % {"square": at}


def _explain(choice: Weighed) -> str:
    figures = {"odds": percent(choice.odds), "better_odds": percent(choice.better_odds), "call": choice.round}
    if isinstance(choice.chosen, Move) and isinstance(choice.better, Move):
        return _(
            "At call %(call)d, “%(move)s” left you a %(odds)s chance. "
            "“%(better)s” would have left %(better_odds)s."
        ) % {**figures, "move": _move(choice.chosen), "better": _move(choice.better)}
    if choice.stage is Stage.DESIGN:
        return (
            _(
                "It was the home range. It gave a %(odds)s chance at best, and a careful bot's gives about "
                "%(better_odds)s. Try to have all four habitats in reach of the same tiles."
            )
            % figures
        )
    return _(
        "It was the start. %(square)s gave you a %(odds)s chance, "
        "and %(better)s would have given %(better_odds)s."
    ) % {**figures, "square": choice.chosen, "better": choice.better}


def _move(move: Move) -> str:
    return {
        Kind.STAY: _("Stay on %(square)s"),
        Kind.STEP: _("Step to %(square)s"),
        Kind.CULVERT: _("Take the culvert to %(square)s"),
        Kind.CROSS: _("Cross the road to %(square)s"),
        Kind.DASH: _("Dash to %(square)s"),
        Kind.SEARCH: _("Search to %(square)s"),
        Kind.WAIT: _("Wait on %(square)s"),
    }[move.kind] % {"square": move.to}


def _after_all(end: End) -> str:
    """A costly choice need not be what ended the season."""
    if end is End.SURVIVED:
        return _("Your turtle survived all the same.")
    if end.is_loss and end not in (End.TRAPPED, End.ROAD):
        return _("In the end your turtle met a danger that these odds leave out.")
    return ""


def _bad_luck(end: End) -> str:
    if end is End.TRAPPED:
        return _("In the end a call came that your turtle could not answer.")
    if end is End.ROAD:
        return _("A crossing is always a gamble, and this one failed.")
    return _("Your turtle met a danger that these odds leave out.")
