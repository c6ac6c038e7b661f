"""Marking one prompt across the class, and a student's own marks."""

import re
from collections import defaultdict

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from classrooms.coursework.evidence import evidence_of
from classrooms.forms.review import Writing
from classrooms.models import Player, Season, Teacher
from classrooms.models.lessons import COMMENT_LENGTH, MOST_POINTS
from classrooms.refusals import Malformed, Refused
from classrooms.review import marks
from classrooms.review.marks import Paper
from classrooms.roster import ordering
from classrooms.sent import Number, read
from classrooms.views.access import for_player, for_season, for_teacher, switch
from classrooms.views.review.lab import read_or_ask

USUAL_COMMENTS = (
    gettext_lazy("Clear, and well supported."),
    gettext_lazy("Use a number from our class's data."),
    gettext_lazy("Say why that happens."),
)
OWN_COMMENTS = 20
KEYS = "abcdefghijklmnopqrstuvwxyz"
_FIELD = re.compile(r"(points|comment)-(\d{1,15})-(\w{12})", re.ASCII)


@read_or_ask
@for_season
def marking(request: HttpRequest, season: Season) -> HttpResponse:
    prompts, wanted = marks.prompts_of(season), request.GET.get("prompt")
    usual = prompts[-1 if season.lesson else 0] if prompts else None
    prompt = next((one for one in prompts if one.id == wanted), None if wanted else usual)
    if prompt is None and (wanted or request.method == "POST"):
        raise Http404
    if prompt and request.method == "POST":
        marks.give(season, prompt.id, _changes(request))
        return render(request, "review/saved.html")
    hidden, papers = request.GET.get("names") == "hidden", marks.papers(season, prompt.id) if prompt else []
    place = ordering.of_class(season.classroom)

    def order(paper: Paper) -> tuple[object, ...]:
        """Without names, the usual order would give them away."""
        return not paper.response.written, paper.response.digest if hidden else place(paper.player.real_name)

    attached = {paper.response.chart for paper in papers} - {""}
    assert isinstance(request.user, Teacher)
    context = {
        "season": season,
        "prompts": prompts,
        "prompt": prompt,
        "papers": sorted(papers, key=order),
        "hidden": hidden,
        "charts": {name: evidence_of(season).chart(name) for name in attached},
        "points": range(MOST_POINTS + 1),
        "longest": COMMENT_LENGTH,
        "writer": request.user.pk,
        "returned": marks.count_returned(season),
        **_comments(request.user),
    }
    return render(request, "marks/marking.html", context)


@require_POST
@for_season
def hand_back(request: HttpRequest, season: Season) -> HttpResponse:
    marks.hand_back(season, switch(request))
    return render(
        request, "marks/handed_back.html", {"season": season, "returned": marks.count_returned(season)}
    )


@require_POST
@for_teacher
def comments(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    if "drop" in request.POST:
        teacher.comments.filter(pk=read(request.POST, drop=Number())["drop"]).delete()
    else:
        typed = read(request.POST, text=forms.CharField(label=_("Comment"), max_length=COMMENT_LENGTH))[
            "text"
        ]
        if not teacher.comments.filter(text=typed).exists():
            if teacher.comments.count() >= OWN_COMMENTS:
                raise Refused(
                    _("You can keep %(count)d comments. Delete one first.") % {"count": OWN_COMMENTS}
                )
            teacher.comments.create(text=typed)
    return render(request, "marks/comments.html", _comments(teacher))


@require_safe
@for_player
def own(request: HttpRequest, player: Player) -> HttpResponse:
    if player.removed:
        return redirect("play", player.season.code)
    rows = [
        (prompt, response, mark, "" if mark.points is None else prompt.rubric[mark.points])
        for prompt, response, mark in marks.returned_to(player)
    ]
    context = {"season": player.season, "rows": rows, "name": player.name, "most": MOST_POINTS}
    return render(request, "marks/own.html", context)


def _comments(teacher: Teacher) -> dict[str, object]:
    listed = [(None, text) for text in USUAL_COMMENTS] + list(teacher.comments.values_list("pk", "text"))
    return {"comments": list(zip(KEYS, listed, strict=False)), "longest": COMMENT_LENGTH}


def _changes(request: HttpRequest) -> dict[int, dict[str, object]]:
    """A field's name holds its player, and the digest of the answer that the teacher was reading."""
    found: dict[int, dict[str, object]] = defaultdict(dict)
    for name in request.POST.keys() - {"writer", "csrfmiddlewaretoken"}:
        if not (named := _FIELD.fullmatch(name)):
            raise Malformed(_("This page is out of date. Reload it and try again."))
        field: forms.Field = Writing(label=_("Comment"), max_length=COMMENT_LENGTH, required=False)
        if named[1] == "points":
            field = forms.IntegerField(label=_("Points"), min_value=0, max_value=MOST_POINTS, required=False)
            found[int(named[2])]["read"] = named[3]
        found[int(named[2])][named[1]] = read(request.POST, **{name: field})[name]
    return found
