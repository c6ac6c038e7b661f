"""Marking one prompt across the class, and returning the marks."""

from hashlib import sha256

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classrooms.accounts.access import for_season, for_teacher, switch
from classrooms.common.refusals import Refused, Stale
from classrooms.common.sent import Number, checked, read
from classrooms.coursework import marks, prompts, words, writers
from classrooms.coursework.evidence import evidence_of
from classrooms.coursework.fields import Points
from classrooms.coursework.forms import PointsForm, change_in
from classrooms.coursework.marks import Paper
from classrooms.models import Season, Teacher
from classrooms.models.coursework import COMMENT_LENGTH, Prompt
from classrooms.roster import ordering

USUAL_COMMENTS = (
    gettext_lazy("Clear, and well supported."),
    gettext_lazy("Use a number from our class's data."),
    gettext_lazy("Say why that happens."),
)
OWN_COMMENTS = 20
KEYS = "abcdefghijklmnopqrstuvwxyz"
ONE_KEY = 9
"""Up to this maximum, one digit is the whole number."""


@require_safe
@for_season
def marking(request: HttpRequest, season: Season) -> HttpResponse:
    listed, wanted = prompts.to_mark(season), request.GET.get("prompt")
    if not (listed or wanted):
        return render(request, "coursework/marking.html", {"season": season})
    prompt = _among(listed, wanted or prompts.first_to_mark(listed).key)
    hidden, place = request.GET.get("names") == "hidden", ordering.of_class(season.classroom)

    def order(paper: Paper) -> tuple[object, ...]:
        """Without names, the usual order would give them away."""
        mixed = sha256(f"{season.play_seed} {prompt.key} {paper.player.pk}".encode()).hexdigest()
        return not paper.response.is_given, mixed if hidden else place(paper.player.real_name)

    assert isinstance(request.user, Teacher)
    papers = sorted(marks.papers(prompt), key=order)
    context = {
        **_around(season, prompt, papers, request.user),
        "prompts": [(one, prompts.question(one)) for one in listed],
        "question": prompts.question(prompt),
        "rubric": marks.rubric(prompt, prompt.most),
        "good": words.shown(prompt.details.get("good", "")),
        "papers": papers,
        "counted": set(writers.counted([season])[season.pk].values()),
        "hidden": hidden,
        "digits": range(prompt.most + 1) if prompt.most <= ONE_KEY else (),
        "points_form": PointsForm(initial={"counts": prompt.counts, "most": prompt.most}),
        "out_of": sum(one.most for one in listed if one.counts),
        "returning": marks.returning(season),
        **_comments(request.user),
    }
    return render(request, "coursework/marking.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@for_season
def paper(request: HttpRequest, season: Season, key: str, player: int) -> HttpResponse:
    """Saves a change, and tells the page what is stored."""
    assert isinstance(request.user, Teacher)
    prompt, status, why_not = _among(prompts.to_mark(season), key), 200, ""
    found = _paper(prompt, player)
    if request.method == "POST":
        change = change_in(request.POST, {"points": Points(prompt.most), "comment": marks.comment_box()})
        seen = read(request.POST, read=Number())["read"]
        try:
            why_not = marks.give(request.user, prompt, found.player, change, seen)
        except Stale:
            status = Stale.status
        found = _paper(prompt, player)
    context = {**_around(season, prompt, [found], request.user), "paper": found}
    state = {
        "revision": found.mark.revision,
        "values": {"points": found.points, "comment": found.mark.comment},
        "read": found.response.answer.revision,
        "answer": render_to_string("coursework/paper_answer.html", context),
        "tags": render_to_string("coursework/paper_tags.html", context),
        "why_not": why_not,
        "state": found.state,
    }
    return JsonResponse(state, status=status)


@require_safe
@for_season
def news(request: HttpRequest, season: Season, key: str) -> HttpResponse:
    """What an open marking page asks now and then. It fetches the papers whose state has changed."""
    papers = marks.papers(_among(prompts.to_mark(season), key))
    context = {"season": season, "returning": marks.returning(season)}
    return JsonResponse(
        {
            "papers": {one.player.pk: one.state for one in papers},
            "returning": render_to_string("coursework/handed_back.html", context),
        }
    )


@require_POST
@for_season
def set_points(request: HttpRequest, season: Season, key: str) -> HttpResponse:
    prompt = _among(prompts.to_mark(season), key)
    try:
        prompts.set_points(prompt, **checked(PointsForm(request.POST)))
    except Refused as refusal:
        messages.error(request, str(refusal))
    names = {"names": "hidden"} if request.GET.get("names") == "hidden" else {}
    return redirect(reverse("marking", args=[season.code], query={"prompt": key, **names}))


@require_POST
@for_season
def hand_back(request: HttpRequest, season: Season) -> HttpResponse:
    (marks.hand_back if switch(request) else marks.take_back)(season)
    context = {"season": season, "returning": marks.returning(season)}
    return render(request, "coursework/handed_back.html", context)


@require_POST
@for_teacher
def comments(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    if "drop" in request.POST:
        teacher.comments.filter(pk=read(request.POST, drop=Number())["drop"]).delete()
    else:
        box = forms.CharField(label=_("Comment"), max_length=COMMENT_LENGTH)
        typed = read(request.POST, text=box)["text"]
        if not teacher.comments.filter(text=typed).exists():
            if teacher.comments.count() >= OWN_COMMENTS:
                raise Refused(
                    _("You can keep %(count)d comments. Delete one first.") % {"count": OWN_COMMENTS}
                )
            teacher.comments.create(text=typed)
    return render(request, "coursework/comments.html", _comments(teacher))


def _among(listed: list[Prompt], key: str) -> Prompt:
    for prompt in listed:
        if prompt.key == key:
            return prompt
    raise Http404


def _paper(prompt: Prompt, player: int) -> Paper:
    for found in marks.papers(prompt, pk=player):
        return found
    raise Refused(_("That student is no longer in this season."))


def _around(season: Season, prompt: Prompt, papers: list[Paper], teacher: Teacher) -> dict[str, object]:
    attached = {paper.response.chart for paper in papers} - {""}
    charts = {name: evidence_of(season).chart(name) for name in attached}
    return {"season": season, "prompt": prompt, "charts": charts, "teacher": teacher}


def _comments(teacher: Teacher) -> dict[str, object]:
    listed = [(None, text) for text in USUAL_COMMENTS] + list(teacher.comments.values_list("pk", "text"))
    return {"comments": list(zip(KEYS, listed, strict=False)), "longest": COMMENT_LENGTH}
