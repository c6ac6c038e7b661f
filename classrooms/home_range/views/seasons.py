"""The form that sets a season up: a new one, one that has not started, or one again with a change."""

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.accounts.access import (
    button,
    for_teacher,
    only_of,
    own_season,
    posted,
    switch,
    use_browser_zone,
)
from classrooms.common import address
from classrooms.common.refusals import Malformed, Refused
from classrooms.common.sent import checked, read
from classrooms.coursework import assignments, seasons
from classrooms.coursework.setting import assign
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.forms.experiments import ForecastForm
from classrooms.home_range.forms.preview import preview_of
from classrooms.home_range.forms.seasons import (
    PresetForm,
    SeasonForm,
    first_values,
    minutes,
    own_presets,
    values_of,
)
from classrooms.home_range.review.lab import forecasts, trials
from classrooms.home_range.review.lab.forecasts import Forecast
from classrooms.home_range.screens import titles, worlds
from classrooms.home_range.sequences import generations
from classrooms.models import Classroom, Season, Teacher
from classrooms.room import other_classes
from classrooms.roster import sizes
from games.contract import Json
from games.home_range.settings import Settings
from games.home_range.worlds import CHANGED


@for_teacher
def new(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    chosen = request.GET.getlist("class")
    form = _form(request, teacher, {**first_values(request.GET.get("preset", "")), "classes": chosen})
    return _create(request, form, None) if form.is_valid() else _page(request, form)


@for_teacher
def again(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    parent = _own_home_range(teacher, code)
    form = _form(request, teacher, {**values_of(parent), "title": ""})
    return _create(request, form, parent) if form.is_valid() else _page(request, form, parent=parent)


@for_teacher
def edit(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    season = _own_home_range(teacher, code)
    if season.lesson:
        return redirect("edit-lesson", code)
    if season.started_at or season.ended_at:
        raise Refused(_("This season has started, so its settings are frozen."))
    form = _form(request, teacher, {**values_of(season), "closes_at": season.closes_at})
    form.offer(teacher.classrooms.filter(Q(archived=False) | Q(pk=season.classroom_id)))
    form.fields["classes"].disabled = form.fields["pace"].disabled = True
    if not form.is_valid():
        others = other_classes.not_started(other_classes.of(request, season))
        return _page(request, form, editing=season, season=season, others=others)
    others = other_classes.not_started(other_classes.following(request, season))
    settings, seed = form.settings_json(), form.cleaned_data["seed"]
    before = Settings.from_json(season.settings), season.seed, season.sequence
    changed = seasons.change_all(season, others, settings, seed, **form.details())
    if before != (Settings.from_json(settings), seed, form.sequence()):
        assignments.set_apart(changed)
    return redirect("dashboard", code)


@require_POST
@for_teacher
def preview(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = _form(request, teacher, {})
    for name in ("classes", "first_class", "pace"):
        form.fields[name].required = False
    form.is_valid()
    context = {"form": form, "minutes": minutes(form.cleaned_data), "with_odds": "odds" in request.POST}
    return render(request, "home_range/preview.html", {**context, **preview_of(form)})


def _own_home_range(teacher: Teacher, code: str) -> Season:
    return only_of(HOME_RANGE, own_season(teacher, code))


def _form(request: HttpRequest, teacher: Teacher, initial: Json) -> SeasonForm:
    use_browser_zone(request)
    return SeasonForm(teacher, posted(request), initial=initial)


def _page(request: HttpRequest, form: SeasonForm, **context: object) -> HttpResponse:
    context |= {"address": address.for_request(request), "own_presets": own_presets(form.teacher)}
    return render(request, "home_range/season_form.html", {"form": form, **context})


def _create(request: HttpRequest, form: SeasonForm, parent: Season | None) -> HttpResponse:
    data, details, settings = form.cleaned_data, form.details(), form.settings_json()
    fresh_deck = seasons.secret_seed()
    # Each class goes on from its own season, whose last screen leads its students here.
    before = {one.classroom_id: one for one in assignments.taught_by(form.teacher, parent)} if parent else {}

    def create(room: Classroom, **together: object) -> Season:
        own = before.get(room.pk, parent)
        if details["sequence"] and not data["title"]:
            details["title"] = titles.told_apart(room, _title(form))
        elif own and not data["title"]:
            details["title"] = titles.of_rerun(room, own, Settings.from_json(settings), data["seed"])
        deck = own.play_seed if own and data["keep_deck"] else fresh_deck
        return seasons.create(
            room, HOME_RANGE, settings, data["seed"], deck, parent=own, **details, **together
        )

    return assign(request, form, create)


def _title(form: SeasonForm) -> str:
    both = form.both_worlds()
    if both and "generations" not in form.sequence():
        return _("Fair test: %(change)s") % {"change": worlds.pair_names(*both)[CHANGED]}
    return _("Generations")


@button
def predators(request: HttpRequest, season: Season) -> None:
    world = read(request.POST, world=forms.CharField(max_length=10, required=False))["world"]
    generations.set_predators(season.pk, world, switch(request))


@require_POST
@for_teacher
def forecast(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    """How often a class sees the change. While bots play, the form sends back the key that it waits for."""
    awaited = read(request.POST, awaited=forms.CharField(max_length=64, required=False))["awaited"]
    test = ForecastForm(teacher, request.POST).rehearsals()
    key = trials.key_of(test.to_json()) if test else ""
    if awaited and awaited != key:
        forecasts.withdraw(awaited)
    if test is None:
        return HttpResponse()
    trial = forecasts.ask(test, again=awaited != key)
    context: dict[str, object] = {"test": test}
    if trial and trial.finished:
        context["forecast"] = Forecast(test, [one["gap"] for one in trial.decks]) if trial.decks else None
    elif awaited == key:
        # Nothing is swapped, so a screen reader is not told the same again.
        return HttpResponse(status=204)
    else:
        context["awaited"] = key
    return render(request, "home_range/worlds/forecast.html", context)


@require_POST
@for_teacher
def save_preset(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    form = PresetForm(request.POST)
    if conflicts := form.non_field_errors():
        raise Malformed(conflicts[0])
    name = checked(form)["preset_name"]
    sizes.check_room_for_preset(teacher, name)
    teacher.presets.update_or_create(name=name, defaults={"values": form.values()})
    return _presets(request, teacher)


@require_POST
@for_teacher
def delete_preset(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    get_object_or_404(teacher.presets, pk=pk).delete()
    return _presets(request, teacher)


def _presets(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    """The new list, after one was saved or deleted."""
    return render(request, "home_range/own_presets.html", {"own_presets": own_presets(teacher)})
