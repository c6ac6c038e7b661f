"""Seasons on boards drawn as text, played through the real views, whose results are worked out by hand."""

import csv
import html
import io
import re

from classrooms.live.log import Ledger
from games.home_range.landscape import HABITATS
from tests.classroom import Desk, Pupil, new_season


def drawn_season(rows, deck, rules=None, *, plan=None, terrain=None, **details):
    season = new_season({"calls": len(deck), **(rules or {})}, **{"auto_close": False, **details})
    world = season.first_world
    world.plan["terrain"].update(rows=rows, **(terrain or {}))
    world.plan.update(deck=[HABITATS[letter].value for letter in deck], **(plan or {}))
    world.save()
    if not season.self_paced:
        season.matches.all().delete()
        Ledger.new(season)
    return season


def play(season, scripts, rounds=None):
    """Each script is a start and then moves. `-` sends nothing, and `remove` has the teacher step in."""
    desk, pupils = Desk(season), {name: Pupil(season, name) for name in scripts}
    desk.press("start")
    for round in range(1 + (season.settings["calls"] if rounds is None else rounds)):
        for seat, (name, pupil) in enumerate(pupils.items(), 1):
            move = [*scripts[name].split(), *"-" * 41][round]
            if move == "remove":
                desk.press(f"people/{pupil.player.pk}/remove", on="on")
                assert pupil.player.removed
            elif move != "-":
                chosen = move if round else f"settle:{move}"
                response = pupil.press("move", seat=seat, round=round, sequence=1, move=chosen)
                assert response.status_code == 200, (name, move, response.text)
        desk.next_call()
    return desk, pupils


def play_alone(season, name, script, **answers):
    pupil = Pupil(season)
    assert pupil.join(name, **answers).url == pupil.path
    for move in f"settle:{script}".split():
        response = pupil.send(move)
        assert response.status_code == 200, (name, move, response.text)
    return pupil


# Calls: Food, Mates, Refuge, Basking. One life. b2 reaches everything that it needs.
ROWS = ["F F B", "F M R", "B F B"]
SCRIPTS = {
    "Zoë": "b2 step:b1 step:b2 step:c2 step:c1",  # survives with 4 eggs, on 4 tiles
    "=Ben": "a1 stay:a1 wait:a1",  # trapped at call 2, though a2 was beside a mate
    "#Cem <b>": "a2 stay:a2 step:b2 remove",  # removed after 2 calls, with 4 eggs
    "Dee": "b1 - - - -",  # survives on four automatic moves
    "Eva": "c1 step:b1 step:b2 step:c2 step:c3",  # survives
    "Fay": "c2 wait:c2",  # trapped at call 1
}


def known_season(rounds=None, scripts=SCRIPTS, **details):
    return play(drawn_season(ROWS, "FMRB", {"lives": 1}, **details), scripts, rounds)


def results_saved(desk):
    """The files that Downloads gives of an experiment's own result."""
    links = re.findall(r'href="([^"]*image=[^"]*)"', review(desk, "downloads/").text)
    saved = [desk.client.get(html.unescape(link)) for link in links]
    assert all(one.content.startswith(b"\x89PNG") for one in saved)
    return [re.search(r"\w+\.png", one["Content-Disposition"])[0] for one in saved]


def review(desk, path=""):
    response = desk.client.get(f"{desk.path}review/{path}")
    assert response.status_code == 200, response.content[:500]
    return response


def own_page(pupil, path):
    response = pupil.client.get(pupil.path + path)
    assert response.status_code == 200, response.content[:500]
    return response


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def table_after(markup, mark):
    """The body of the first table after this piece of markup."""
    body = re.search(r"<tbody>(.*?)</tbody>", markup[markup.index(mark) :], re.S)[1]
    rows = re.findall(r"<tr.*?</tr>", body, re.S)
    return [[plain(cell) for cell in re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.S)] for row in rows]


def totals(markup):
    return {key: int(number) for key, number in re.findall(r'data-total="(\w+)".*?<b>(\d+)', markup)}


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
