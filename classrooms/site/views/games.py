"""Setting up a season of any game, from the form in its listing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from classrooms.accounts.access import for_teacher, posted
from classrooms.coursework import seasons
from classrooms.coursework.catalogue import listings
from classrooms.models import Teacher
from classrooms.roster import sizes


@for_teacher
def set_up(request: HttpRequest, teacher: Teacher, pk: int, game: str) -> HttpResponse:
    """For a game that has no such page of its own."""
    classroom, listing = get_object_or_404(teacher.classrooms, pk=pk, archived=False), listings().get(game)
    if not (listing and listing.form):
        raise Http404
    form = listing.form(posted(request))
    if not form.is_valid():
        return render(request, "site/game_form.html", {"form": form, "listing": listing})
    sizes.check_room_for_season(classroom)
    season = seasons.create(classroom, game, form.cleaned_data, "", seasons.secret_seed())
    return redirect("dashboard", season.code)
