"""Setting a season of any game, and an assignment's own page: its classes' codes and days."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from classrooms.accounts.access import for_teacher, own_classroom, own_season, posted
from classrooms.coursework import assignments, seasons
from classrooms.coursework.catalogue import listings
from classrooms.coursework.setting import AssignmentForm
from classrooms.data.privacy import deleting
from classrooms.models import Teacher
from classrooms.room import other_classes
from classrooms.roster import sizes


@for_teacher
def page(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    season = own_season(teacher, code)
    own = assignments.taught_by(teacher, season)
    same_day = [one.classroom_id for one in own if one.day == season.day]
    form = AssignmentForm(teacher, posted(request), initial={"day": season.day, "classes": same_day})
    form.offer(teacher.classrooms.filter(pk__in=[one.classroom_id for one in own]))
    if form.is_valid():
        ticked = [one for one in own if one.classroom in form.cleaned_data["classes"]]
        assignments.set_day(teacher, ticked, form.cleaned_data["day"])
        messages.success(request, _("Saved."))
        return redirect("classes")
    context = {"season": season, "seasons": own, "form": form}
    context["not_started"] = other_classes.not_started([season, *own])
    return render(request, "site/assignment.html", context)


@for_teacher
def delete(request: HttpRequest, teacher: Teacher, code: str) -> HttpResponse:
    """In other classes too only if that is ticked, and only where nobody has joined."""
    season = own_season(teacher, code)
    unused = [one for one in other_classes.of(request, season) if not one.players.exists()]
    if request.method != "POST":
        context = {"classroom": season.classroom, "season": season, "unused": unused}
        return render(request, "data/delete_season.html", context)
    others = unused if request.POST.get("unused") else []
    for one in (season, *others):
        deleting.delete_season(own_classroom(teacher, one.classroom_id or 0), one)
    messages.success(request, _("The season has been deleted."))
    return redirect("classes") if others else redirect("class", season.classroom_id)


@for_teacher
def set_up(request: HttpRequest, teacher: Teacher, pk: int, game: str) -> HttpResponse:
    """From the form in its listing, for a game that has no such page of its own."""
    classroom, listing = get_object_or_404(teacher.classrooms, pk=pk, archived=False), listings().get(game)
    if not (listing and listing.form):
        raise Http404
    form = listing.form(posted(request))
    if not form.is_valid():
        return render(request, "site/game_form.html", {"form": form, "listing": listing})
    sizes.check_room_for_season(classroom)
    season = seasons.create(classroom, game, form.cleaned_data, "", seasons.secret_seed())
    return redirect("dashboard", season.code)
