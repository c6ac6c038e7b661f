"""A teacher's questions for a plain season, reading any season's answers, and the way into its review."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.accounts.access import for_season, read_or_ask
from classrooms.common.charts import images
from classrooms.common.refusals import Refused
from classrooms.common.sent import checked
from classrooms.coursework import questions, replies
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.forms import QuestionsForm
from classrooms.coursework.naming import naming, real_names
from classrooms.models import Season, Teacher
from classrooms.room import other_classes


@read_or_ask
@for_season
def edit(request: HttpRequest, season: Season) -> HttpResponse:
    if season.lesson:
        raise Refused(_("A lesson's steps set this season up. Choose “Change the steps” on its dashboard."))
    if request.method == "POST":
        form = QuestionsForm(request.POST)
        as_default = checked(form)["as_default"]
        questions.edit(season, form.questions())
        for other in other_classes.following(request, season):
            questions.edit_along(other, form.questions())
        if as_default and isinstance(request.user, Teacher):
            questions.keep_as_default(request.user, season.game, form.questions())
        return HttpResponse(status=204)
    if season.self_paced or not season.started_at:
        images.prepare()
    form = QuestionsForm.of(questions.questions_of(season))
    context = {"season": season, "form": form, "others": other_classes.of(request, season)}
    return render(request, "coursework/questions_form.html", context)


@require_safe
@for_season
def read_answers(request: HttpRequest, season: Season) -> HttpResponse:
    asked = replies.asked_in(season, by_name=real_names(request))
    return render(request, "coursework/answers.html", {**naming(request, season), "asked": asked})


@require_safe
@for_season
def summary(request: HttpRequest, season: Season) -> HttpResponse:
    review = listing_of(season).review
    return review(request, season) if review else redirect("review-answers", season.code)
