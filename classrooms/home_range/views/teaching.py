"""The rules of Home Range, its tutorial, and everything made for paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.common.sent import Number, read
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.screens import board, words, worlds
from classrooms.home_range.screens import tutorial as lessons
from classrooms.home_range.screens.event_words import EVENTS
from classrooms.home_range.screens.setting_words import RULES
from classrooms.home_range.teaching import sheets
from classrooms.home_range.teaching.rules import in_force
from classrooms.models import Season
from classrooms.room.rules import rules_page
from games.home_range import design
from games.home_range.game import load_plan
from games.home_range.settings import RANGES, Settings

_EVERY_RULE = ("settling", "building", "has_culverts", "disease")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    every = {**dict.fromkeys(_EVERY_RULE, True), "sections": RULES, "events": EVENTS.items()}
    return rules_page(request, HOME_RANGE, **(Settings().to_json() | every))


@require_safe
def cut_outs(request: HttpRequest) -> HttpResponse:
    asked = read(request.GET, calls=Number(required=False))["calls"]
    calls = asked if asked in RANGES["calls"] else Settings().calls
    habitats = [(habitat, name, words.CALLS[habitat]) for habitat, name in words.HABITATS.items()]
    context = {
        "tiles": [habitat for habitat in habitats for _ in range(design.TILES_OF_EACH)],
        "cards": habitats * (calls // len(habitats)),
    }
    return render(request, "home_range/paper/cut_outs.html", context)


def home_range_on_paper(request: HttpRequest, season: Season) -> HttpResponse:
    every = list(season.worlds.defer("plan"))
    shown = next((world for world in every if str(world.pk) == request.GET.get("world")), every[0])
    plan, names = load_plan(shown.plan), worlds.names(season, every)
    land = plan.landscape or design.EMPTY
    context = {
        **in_force(plan.settings),
        "on_paper": True,
        "season": season,
        "worlds": [
            (world, worlds.leg_name(season, world.leg), names[world.pk]) for world in every if season.sequence
        ],
        "shown": shown,
        "rules": plan.settings,
        "land": board.ground(land),
        "habitats": words.HABITATS.items(),
        "predators": [(predator, words.SPECIES[predator.kind]) for predator in plan.predators],
        "calling": sheets.calls(plan),
    }
    return render(request, "home_range/paper/season.html", context)


@require_safe
def tutorial(request: HttpRequest) -> HttpResponse:
    """Anyone may play it, and it stores nothing."""
    step = min(read(request.GET, step=Number(required=False))["step"] or 1, len(lessons.LESSONS))
    scene = lessons.scene(lessons.LESSONS[step - 1], request.GET.get("move", ""))
    template = "home_range/lesson.html" if request.headers.get("HX-Request") else "home_range/tutorial.html"
    response = render(request, template, {**scene, "step": step, "steps": len(lessons.LESSONS)})
    response["Vary"] = "HX-Request"
    return response
