"""Marking one prompt across the classes of an assignment, and returning the marks."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from classrooms.accounts.access import for_season, for_teacher, read_or_ask, switch
from classrooms.common.refusals import Refused, Stale
from classrooms.common.sent import Number, checked, read
from classrooms.coursework import assignments, marks, prompts, words, writers
from classrooms.coursework.evidence import attached
from classrooms.coursework.fields import Points
from classrooms.coursework.forms import PointsForm, change_in
from classrooms.coursework.marks import Paper
from classrooms.coursework.queue import Queue
from classrooms.coursework.steps import picture_address
from classrooms.models import Season, Teacher
from classrooms.models.coursework import COMMENT_LENGTH, Prompt
from classrooms.room import other_classes
from classrooms.roster import disputes

USUAL_COMMENTS = (
    gettext_lazy("Clear, and well supported."),
    gettext_lazy("Use a number from our class's data."),
    gettext_lazy("Say why that happens."),
)
OWN_COMMENTS = 20
KEYS = "abcdefghijklmnopqrstuvwxyz"
ONE_KEY = 9
"""Up to this maximum, one digit is the whole number."""
ONLY = ("classes", "one")
"""In an address, it keeps the teacher's other classes out of the queue, its points and its Return."""


@require_safe
@for_season
def marking(request: HttpRequest, season: Season) -> HttpResponse:
    assert isinstance(request.user, Teacher)
    queue, hidden = _queue(request, season), request.GET.get("names") == "hidden"
    context = {**_returning(request, queue), "classes": assignments.taught_by(request.user, season)}
    if not (queue.asked or request.GET.get("prompt")):
        return render(request, "coursework/marking.html", context)
    key = request.GET.get("prompt") or queue.first_key
    prompt = _asked(queue, key)[0]
    context |= {
        "prompt": prompt,
        "asking": season.in_all_classes().filter(prompts__key=key, prompts__asked=True).only("pk"),
        "prompts": _tabs(season, [own[0] for own in queue.asked.values()]),
        "picture": _picture(prompt),
        "question": prompts.question(prompt),
        "rubric": marks.rubric(prompt, prompt.most),
        "good": words.shown(prompt.details.get("good", "")),
        "papers": _drawn(queue, key, hidden, request.user),
        "hidden": hidden,
        "digits": _digits(prompt),
        "points_form": PointsForm(initial={name: getattr(prompt, name) for name in PointsForm.base_fields}),
        "out_of": queue.out_of[season],
        "out_of_others": {one: most for one, most in queue.out_of.items() if most != queue.out_of[season]},
        **_comments(request.user),
    }
    return render(request, "coursework/marking.html", context)


@read_or_ask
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
    queue = _queue(request, season)
    papers = [paper for prompt in _asked(queue, key) for paper in marks.papers(prompt)]
    return JsonResponse(
        {
            "papers": {one.player.pk: one.state for one in papers},
            "returning": render_to_string("coursework/handed_back.html", _returning(request, queue)),
        }
    )


@require_POST
@for_season
def set_points(request: HttpRequest, season: Season, key: str) -> HttpResponse:
    asked = _asked(_queue(request, season), key)
    try:
        prompts.set_points_of_all(asked, **checked(PointsForm(request.POST)))
    except Refused as refusal:
        messages.error(request, str(refusal))
    kept = {name: value for name, value in (("names", "hidden"), ONLY) if request.GET.get(name) == value}
    return redirect(reverse("marking", args=[season.code], query={"prompt": key, **kept}))


@require_POST
@for_season
def hand_back(request: HttpRequest, season: Season) -> HttpResponse:
    queue = _queue(request, season)
    for one in queue.seasons:
        (marks.hand_back if switch(request) else marks.take_back)(one)
    return render(request, "coursework/handed_back.html", _returning(request, queue))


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


def _queue(request: HttpRequest, season: Season) -> Queue:
    return Queue([season, *([] if _is_for_one(request) else other_classes.of(request, season))])


def _is_for_one(request: HttpRequest) -> bool:
    return request.GET.get(ONLY[0]) == ONLY[1]


def _asked(queue: Queue, key: str) -> list[Prompt]:
    if key not in queue.asked:
        raise Http404
    return queue.asked[key]


def _returning(request: HttpRequest, queue: Queue) -> dict[str, object]:
    only = "?" + "=".join(ONLY) if _is_for_one(request) else ""
    return {
        "season": queue.seasons[0],
        "seasons": queue.seasons,
        "only": only,
        "returning": queue.returning(),
    }


def _drawn(queue: Queue, key: str, hidden: bool, teacher: Teacher) -> list[str]:
    """Each paper saves itself to its own class's season."""
    papers, counted = queue.papers(key, hidden), writers.counted(queue.seasons)
    disputed = disputes.withheld(paper.player for _prompt, paper in papers)
    shared = {"hidden": hidden, "longest": COMMENT_LENGTH, "names_class": len(queue.seasons) > 1}
    around = {
        prompt: {
            **shared,
            **_around(prompt.season, prompt, [paper for own, paper in papers if own is prompt], teacher),
            "counted": set(counted[prompt.season_id].values()),
            "disputed": disputed[prompt.season_id],
            "digits": _digits(prompt),
        }
        for prompt in queue.asked[key]
    }
    return [
        render_to_string("coursework/paper.html", {**around[prompt], "paper": paper, "number": number})
        for number, (prompt, paper) in enumerate(papers, 1)
    ]


def _tabs(season: Season, asked: list[Prompt]) -> list[tuple[Prompt, int | None, str]]:
    """In a lesson each has its step's number, as on every other page."""
    keys = [step["id"] for step in season.steps_taught] or [prompt.key for prompt in asked]
    numbers = {key: number for number, key in enumerate(keys, 1)}
    return [(prompt, numbers.get(prompt.key), prompts.question(prompt)) for prompt in asked]


def _picture(prompt: Prompt) -> tuple[str, str] | None:
    """Its address, and what it shows."""
    for step in prompt.season.lesson.get("steps", ()):
        if step["id"] == prompt.key and step.get("picture"):
            return picture_address(step["picture"]), words.shown(step.get("picture_shows", ""))
    return None


def _digits(prompt: Prompt) -> range:
    return range(prompt.most + 1 if prompt.most <= ONE_KEY else 0)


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
    with_charts = {paper.response.chart: paper.response.answer for paper in papers if paper.response.chart}
    charts = {name: attached(season, answer) for name, answer in with_charts.items()}
    return {"season": season, "prompt": prompt, "charts": charts, "teacher": teacher}


def _comments(teacher: Teacher) -> dict[str, object]:
    listed = [(None, text) for text in USUAL_COMMENTS] + list(teacher.comments.values_list("pk", "text"))
    return {"comments": list(zip(KEYS, listed, strict=False))}
