"""Answers and marks for tests. They go through the real views, as from a page that is up to date."""

from classrooms.coursework import prompts
from classrooms.models.coursework import Prompt

HX = {"HX-Request": "true"}


def key_of(season, question, leg=0):
    [key] = [
        prompt.key
        for prompt in Prompt.objects.filter(season=season, asked=True)
        if prompts.question(prompt).endswith(question) and prompt.leg == leg
    ]
    return key


def keys(season, kind="reflection"):
    return list(Prompt.objects.filter(season=season, asked=True, kind=kind).values_list("key", flat=True))


def stored(pupil, key, **quoted):
    return pupil.client.get(f"{pupil.path}answers/{key}/", quoted, headers=HX).json()


def write(pupil, key, **sent):
    latest = pupil.player.answers.filter(prompt__key=key).values_list("revision", flat=True).first()
    return pupil.client.post(f"{pupil.path}answers/{key}/", {"revision": latest or 0, **sent}, headers=HX)


def marking(desk, key="", query=""):
    return desk.client.get(f"{desk.path}marks/?prompt={key}{query}").text


def paper(desk, key, pupil):
    return desk.client.get(f"{desk.path}marks/{key}/{pupil.player.pk}/").json()


def mark(desk, key, pupil, seen=None, **given):
    """`points`, a `comment`, or both. `seen` is the paper as an older page has it."""
    seen = seen or paper(desk, key, pupil)
    sent = {"revision": seen["revision"], "read": seen["read"], **given}
    return desk.client.post(f"{desk.path}marks/{key}/{pupil.player.pk}/", sent, headers=HX)


def set_points(desk, key, most=4, counts=True, **more):
    sent = {"most": most, **({"counts": "on"} if counts else {}), **more}
    return desk.client.post(f"{desk.path}marks/{key}/points/", sent, follow=True)


def put_answer(player, text, kind="reflection"):
    """Straight into the database, under the season's first prompt of that kind."""
    prompt = Prompt.objects.filter(season=player.season_id, kind=kind)[0]
    part = "claim" if kind == "explanation" else kind
    return player.answers.create(prompt=prompt, value={part: text}, revision=1)
