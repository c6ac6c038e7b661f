"""Practice: Home Range with no account and no teacher."""

import json
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from classrooms.accounts.access import asker, browser_in, for_player, with_browser
from classrooms.common import address
from classrooms.common.limits import NEW_GAMES, PREVIEWS
from classrooms.common.refusals import Malformed, Refused
from classrooms.coursework import seasons
from classrooms.home_range import HOME_RANGE
from classrooms.home_range.forms.preview import preview_of
from classrooms.home_range.forms.settings import PracticeForm, new_seed
from classrooms.home_range.rescue.lesson import PRACTICE
from classrooms.live import seating
from classrooms.live.practice import make_room
from classrooms.live.writing import writing
from classrooms.models import Player, Season
from classrooms.roster.finding import season_with
from games.contract import Json
from games.home_range.presets import RESCUE
from games.home_range.settings import Settings


@with_browser
def start(request: HttpRequest) -> HttpResponse:
    form = PracticeForm(request.POST) if request.method == "POST" else PracticeForm(initial=_shared(request))
    if not form.is_valid():
        return render(request, "home_range/practice.html", {"form": form})
    word = form.cleaned_data["seed"]
    NEW_GAMES.spend(*asker(request))
    if class_season := season_with(request, word):
        return redirect("join", class_season.code)
    return redirect("play", practise(browser_in(request.COOKIES), form.settings_json(), word, word).code)


@require_POST
@with_browser
def rescue(request: HttpRequest) -> HttpResponse:
    """Always on a new landscape. On one that could be chosen, it would score a class's proposals for free."""
    NEW_GAMES.spend(*asker(request))
    seeds = seasons.secret_seed(), seasons.secret_seed()
    season = practise(browser_in(request.COOKIES), RESCUE.to_json(), *seeds, lesson=PRACTICE)
    return redirect("play", season.code)


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    PREVIEWS.spend(*asker(request))
    form = PracticeForm(request.POST)
    form.is_valid()
    return render(request, "home_range/preview.html", {"form": form, **preview_of(form)})


@require_POST
@for_player
def another_deck(request: HttpRequest, player: Player) -> HttpResponse:
    """The landscape of a season that this player has finished. Its seeds stay on the server."""
    season = player.season
    played = player.seats.filter(match__phase="over", match__season__game=HOME_RANGE).last()
    if played is None:
        raise Refused(_("You can practise on this landscape once your season is over."))
    NEW_GAMES.spend(*asker(request))
    again = practise(player.browser, played.match.world.settings, season.seed, seasons.secret_seed())
    return HttpResponseClientRedirect(reverse("play", args=[again.code]))


def share_link(request: HttpRequest, season: Season) -> dict[str, str] | None:
    """Only a game whose word fixes all of it can be shared, and its player typed that word."""
    if season.classroom_id or season.seed != season.play_seed:
        return None
    defaults = Settings().to_json()
    changed = {key: value for key, value in season.settings.items() if value != defaults[key]}
    query = {
        "word": season.seed,
        **({"settings": json.dumps(changed, separators=(",", ":"))} if changed else {}),
    }
    return {
        "word": season.seed,
        "url": f"{address.for_request(request).url}{reverse('practice')}?{urlencode(query)}",
    }


def _shared(request: HttpRequest) -> Json:
    try:
        settings = Settings.from_json(json.loads(request.GET.get("settings", "{}")[:2000]))
    except (ValueError, RecursionError) as error:
        raise Malformed(_("This link's settings are damaged. Ask for the link again.")) from error
    return {**settings.to_json(), "seed": request.GET.get("word") or new_seed()}


def practise(browser: str, settings: Json, seed: str, play_seed: str, **details: object) -> Season:
    make_room(browser)
    season = seasons.create(None, HOME_RANGE, settings, seed, play_seed, pace=Season.Pace.OWN, **details)
    with writing(season.pk) as write:
        seating.seat_player(write, season.players.create(browser=browser, is_host=True))
    return season
