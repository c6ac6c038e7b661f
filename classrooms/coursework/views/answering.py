"""A student's side: saving an answer, the pages that ask a plain season's questions, and their marks."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from classrooms.accounts.access import asker, for_player, read_or_ask
from classrooms.common.charts import images
from classrooms.common.limits import WRONG_KEYS, Limit
from classrooms.common.refusals import Refused, Stale
from classrooms.common.sent import Number, read
from classrooms.coursework import answers, boxes, marks, questions, writers
from classrooms.coursework.answers import Response
from classrooms.coursework.catalogue import listing_of
from classrooms.coursework.forms import change_in
from classrooms.coursework.kinds import PREDICTION, REFLECTION, kind_of
from classrooms.live import pace, seating, sql
from classrooms.models import Player
from classrooms.models.coursework import Prompt
from classrooms.roster import devices, keys
from classrooms.roster.joining import WrongKey
from games.contract import Phase

ANSWERS = Limit("answers", 60, 10_000, gettext_lazy("Too many answers at once. Try again in a minute."))
_ON_THE_CARD = {"kind": PREDICTION.name, "in_lesson": False}
_prompt = sql.prepared(lambda season, key: Prompt.objects.filter(season=season, key=key))


@read_or_ask
@for_player
def answer(request: HttpRequest, player: Player, key: str) -> HttpResponse:
    """Saves a change, and tells the page what is stored. In any step, as the class may have moved on."""
    found = _prompt(player.season_id, key)
    if not found:
        raise Http404
    [prompt], status, saved = found, 200, None
    prompt.season = player.season
    sent = request.POST if request.method == "POST" else request.GET
    player = writers.quoted_by(player, sent.get("writer"))
    seen = read(sent, wording=Number(required=False))["wording"]
    seen = prompt.wording if seen is None else min(seen, prompt.wording)
    if request.method == "POST":
        ANSWERS.spend(*asker(request))
        if not (prompt.in_lesson or kind_of(prompt).is_prediction):
            _check_finished(player)
        is_overdue = _is_overdue(player, prompt)
        try:
            saved = answers.save(player, prompt, change_in(sent, kind_of(prompt).parts(prompt)), seen)
            if is_overdue:
                pace.mark_late(player)
        except Stale:
            status = Stale.status
    own = boxes.Boxes(saved or answers.own(player, prompt))
    state = {"revision": own.answer.revision, "values": own.answer.value, "closed": own.closed}
    if seen != prompt.wording:
        changed = _("Your teacher has changed the question to: “%(question)s”") % {"question": own.question}
        state |= {"wording": prompt.wording, "reworded": changed}
    return JsonResponse(state, status=status)


@require_safe
@for_player
def card(request: HttpRequest, player: Player) -> HttpResponse:
    """The student's one card: a prediction before play, and the way to look back after it.

    A page that holds an unsaved prediction names it in `begun`, and gets its box however late it is.
    """
    season, context = player.season, dict[str, object]()
    if season.classroom_id and not season.started_at:
        # A class's lobby reaches every worker, where its teacher's dashboard reaches one.
        images.prepare()
    if "begun" in request.GET:
        key = read(request.GET, begun=forms.SlugField())["begun"]
        context = {"boxes": boxes.of(player, get_object_or_404(season.prompts, key=key, **_ON_THE_CARD))}
    elif prediction := _to_predict(player):
        context = {"boxes": boxes.of(player, prediction)}
    elif _has_finished(player):
        asked = _after_play(player)
        context = {"listing": listing_of(season), "asked": bool(asked)}
        partners = devices.held_with(player).filter(removed=False).exclude(pk=player.pk)
        all_boxes = [*asked, *(one for partner in partners for one in _after_play(partner))]
        context["to_answer"] = any(not (one.answer.value or one.closed) for one in all_boxes)
    return render(request, "coursework/card.html", {"season": season, **context})


@require_safe
@for_player
def reflect(request: HttpRequest, player: Player) -> HttpResponse:
    _check_finished(player)
    predicted = player.answers.filter(prompt__kind=PREDICTION.name).exclude(value={}).select_related("prompt")
    context = {
        "season": player.season,
        "asked": _after_play(player),
        "predicted": [*map(Response, predicted)],
        "listing": listing_of(player.season),
        "name": player.name,
    }
    return render(request, "coursework/reflect.html", context)


@read_or_ask
@for_player
def own_marks(request: HttpRequest, player: Player) -> HttpResponse:
    """Where partners have shared the device, only for a key, and only in the answer to it."""
    if player.removed:
        return redirect("play", player.season.code)
    if "still" in request.GET:
        return HttpResponse(status=204 if request.GET["still"] == str(player.pk) else 410)
    holder = player.pk
    if devices.is_shared(player):
        if request.method != "POST":
            return render(request, "coursework/own_marks.html", {"season": player.season, "locked": True})
        player = _with_key(request, player)
    rows = [(paper.response, paper.mark, _meaning(paper)) for paper in marks.returned_to(player)]
    counted = writers.counted([player.season])[player.season_id].get(player.student_id or 0, player.pk)
    context = {"season": player.season, "rows": rows, "name": player.name}
    context |= {"shown_to": holder, "joined_twice": counted != player.pk}
    return render(request, "coursework/own_marks.html", {**context, "by_key": request.method == "POST"})


def _with_key(request: HttpRequest, player: Player) -> Player:
    WRONG_KEYS.check(*asker(request))
    typed = read(request.POST, key=forms.CharField(label=_("Your key"), max_length=30))["key"]
    for one in devices.held_with(player).filter(removed=False):
        if keys.opens(typed, one):
            return one
    WRONG_KEYS.count(*asker(request))
    raise WrongKey(
        _("That is not the key of anyone on this device. Check it, or ask your teacher for yours.")
    )


def _is_overdue(player: Player, prompt: Prompt) -> bool:
    """A lesson's writing is a part of its homework. An answer that was begun in time may be improved."""
    season = player.season
    if player.late or not prompt.in_lesson or not (season.overdue or season.closed_on_time):
        return False
    return not (kind_of(prompt).is_prediction or Response(answers.own(player, prompt)).is_given)


def _meaning(paper: marks.Paper) -> str:
    """The highest line of the rubric that their points reach."""
    given = paper.mark.returned or {}
    if given["points"] is None:
        return ""
    lines = marks.rubric(paper.mark.prompt, given["most"])
    return str([line for points, line in lines if points <= given["points"]][-1])


def _after_play(player: Player) -> list[boxes.Boxes]:
    """A question that has been taken out stays for those who answered it."""
    asked = player.season.prompts.filter(kind=REFLECTION.name, in_lesson=False)
    found = (boxes.of(player, prompt) for prompt in asked)
    return [one for one in found if one.prompt.asked or one.answer.value]


def _to_predict(player: Player) -> Prompt | None:
    """Each generation asks for a prediction of its own."""
    seats = list(player.team_seats.values_list("match__world__leg", "match__phase"))
    for prompt in questions.asked_in(player.season, PREDICTION.name) if seats and not player.removed else ():
        if prompt.leg in (0, max(seats)[0]):
            phases = {phase for leg, phase in seats if prompt.leg in (0, leg)}
            return prompt if phases <= {Phase.LOBBY, Phase.PLACE} else None
    return None


def _has_finished(player: Player) -> bool:
    """Their latest game is over, and is their last."""
    latest = player.team_seats.values_list("match__phase", flat=True).last()
    return latest == Phase.OVER and not (player.removed or seating.has_legs_left(player))


def _check_finished(player: Player) -> None:
    """A further try does not close the questions again."""
    finished = player.team_seats.filter(match__phase=Phase.OVER)
    if player.removed or seating.has_legs_left(player) or not finished:
        raise Refused(_("This opens when your season is over."))
