"""Questions and answers, for any game: editing, answering and reading them."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from classrooms.catalogue import listing_of
from classrooms.forms.review import AnswersForm, QuestionsForm
from classrooms.lessons import responses
from classrooms.limits import Limit
from classrooms.models import Player, Season, Seat, Teacher
from classrooms.models.review import Answer
from classrooms.refusals import Malformed, Refused
from classrooms.review import answers, questions
from classrooms.review.charts import images
from classrooms.review.questions import Questions
from classrooms.sent import checked
from classrooms.sequences import kinds
from classrooms.views.access import asker, for_player, for_season
from classrooms.views.review import framing
from classrooms.views.review.debriefs import has_more_to_play
from classrooms.views.review.lab import read_or_ask
from games.contract import Phase

ANSWERS = Limit("answers", 60, 10_000, gettext_lazy("Too many answers at once. Try again in a minute."))


@read_or_ask
@for_season
def edit(request: HttpRequest, season: Season) -> HttpResponse:
    if season.lesson:
        raise Refused(_("A lesson's steps set this season up. Choose “Change the steps” on its dashboard."))
    if request.method == "POST":
        form = QuestionsForm(request.POST)
        as_default = checked(form)["as_default"]
        teacher = request.user if as_default and isinstance(request.user, Teacher) else None
        questions.edit(season, form.questions(), teacher)
        return HttpResponse(status=204)
    if season.self_paced or not season.started_at:
        images.prepare()
    form = QuestionsForm.of(questions.questions_of(season))
    return render(request, "review/questions_form.html", {"season": season, "form": form})


@require_safe
@for_season
def read_answers(request: HttpRequest, season: Season) -> HttpResponse:
    asked = answers.asked_in(season, by_name=framing.real_names(request))
    frame = listing_of(season).review_frame or framing.naming
    return render(request, "review/answers.html", {**frame(request, season), "asked": asked})


@require_safe
@for_player
def card(request: HttpRequest, player: Player) -> HttpResponse:
    """The student's one card: a prediction before play, and the way to look back after it.

    A page that holds an unsaved prediction asks with `begun`, and gets the form however late it is.
    """
    asked, context = questions.questions_of(player.season), {}
    if player.season.classroom_id and not player.season.started_at:
        # A class's lobby reaches every worker, where its teacher's dashboard reaches one.
        images.prepare()
    if ("begun" in request.GET or _may_predict(player)) and asked.prediction:
        context = {"form": _form(player, asked, Answer.Kind.PREDICTION), "choosing": bool(asked.choices)}
        context["writer"] = writer_of(player)
    elif "begun" not in request.GET and _phases(player)[-1:] == [Phase.OVER]:
        context = {"listing": listing_of(player.season), "asked": bool(asked.reflections)}
        context["to_answer"] = set(asked.reflections) - set(
            questions.answers_of(player, Answer.Kind.REFLECTION)
        )
    return render(request, "review/card.html", {"season": player.season, **context})


@require_POST
@for_player
def predict(request: HttpRequest, player: Player) -> HttpResponse:
    check_writer(request, player)
    if _may_predict(player) or ("begun" in request.POST and _may_finish_predicting(player)):
        return _save(request, player, Answer.Kind.PREDICTION)
    kind = Answer.Kind.PREDICTION
    if given := list(questions.answers_of(player, kind, _prompt(player, kind)).values()):
        stays = _("Play has begun, so your prediction stays as it was: “%(text)s”")
        raise Refused(stays % {"text": questions.shown(given[-1])})
    raise Refused(_("Play has begun, so it is too late for a prediction."))


@read_or_ask
@for_player
def reflect(request: HttpRequest, player: Player) -> HttpResponse:
    if Phase.OVER not in _phases(player):
        raise Refused(_("This opens when your season is over."))
    if request.method == "POST":
        check_writer(request, player)
        return _save(request, player, Answer.Kind.REFLECTION)
    predicted = player.answers.filter(kind=Answer.Kind.PREDICTION)
    context = {
        "season": player.season,
        "form": _form(player, questions.questions_of(player.season), Answer.Kind.REFLECTION),
        "predicted": [(questions.as_asked(one), questions.shown(one.text)) for one in predicted],
        "listing": listing_of(player.season),
        "name": player.name,
        "writer": writer_of(player),
    }
    return render(request, "review/reflect.html", context)


def _phases(player: Player) -> list[str]:
    """Of each of their seats that counts now, in order. Someone who was removed has none."""
    phases = list(_seats(player).values_list("match__phase", flat=True))
    return [phase for phase in phases if phase != Phase.OVER] if has_more_to_play(player) else phases


def _seats(player: Player) -> QuerySet[Seat]:
    """Each generation asks for a prediction of its own."""
    seats = Seat.objects.filter(player=player, player__removed=False)
    return (
        seats.filter(match__world__leg=_generation(player)) if kinds.is_generations(player.season) else seats
    )


def _generation(player: Player) -> int:
    if not kinds.is_generations(player.season):
        return 1
    return max(player.seats.values_list("match__world__leg", flat=True), default=1)


def _may_predict(player: Player) -> bool:
    phases = _seats(player).values_list("match__phase", flat=True)
    return bool(phases) and all(phase in (Phase.LOBBY, Phase.PLACE) for phase in phases)


def _may_finish_predicting(player: Player) -> bool:
    """Until the first round closes, nothing has happened that could give the outcome away."""
    return set(_seats(player).values_list("match__phase", "match__round")) == {(Phase.PLAY, 1)}


def _prompt(player: Player, kind: Answer.Kind) -> str:
    return questions.prompt_for(_generation(player)) if kind is Answer.Kind.PREDICTION else ""


def writer_of(player: Player) -> str:
    """Their first seat's number: theirs alone in this season, and for good."""
    return str(min(player.seats.values_list("number", flat=True), default=0))


def check_writer(request: HttpRequest, player: Player) -> None:
    """A tab may still be trying to save when the device has gone to a classmate."""
    if "writer" in request.POST and request.POST["writer"] != writer_of(player):
        raise Refused(_("Someone else is playing on this device now. Reload this page."))


def _form(player: Player, asked: Questions, kind: Answer.Kind, data: object = None) -> AnswersForm:
    given = questions.answers_of(player, kind, _prompt(player, kind))
    if kind is Answer.Kind.PREDICTION:
        return AnswersForm(tuple(filter(None, [asked.prediction])), asked.choices, given, data)
    form = AnswersForm(asked.reflections, (), given, data)
    for name in player.marks.filter(prompt__in=form.fields, points__isnull=False).values_list(
        "prompt", flat=True
    ):
        form.fields[name].widget.attrs["readonly"] = True
        form.fields[name].help_text = _("Your teacher has marked this answer, so it stays as it is.")
    return form


def _save(request: HttpRequest, player: Player, kind: Answer.Kind) -> HttpResponse:
    ANSWERS.spend(*asker(request))
    asked = questions.questions_of(player.season)
    form = _form(player, asked, kind, request.POST)
    if problems := form.non_field_errors():
        raise Malformed(problems[0])
    checked(form)
    if texts := form.texts():
        if marked := responses.marked_already(player, map(questions.field_name, texts)):
            raise Refused(marked)
        questions.answer(player, asked, kind, texts, _prompt(player, kind))
    return render(request, "review/saved.html")
