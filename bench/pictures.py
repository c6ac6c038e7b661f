"""Remakes the pictures in docs/pictures: python -m bench.pictures

Careful bots play as the students, on a server that is thrown away. A word fixes each deck.
"""

import io
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

import django
from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from bench.classroom.chromium import QUIET, find_chromium
from bench.classroom.server import Server, throwaway_server
from games.home_range import bots
from games.home_range.presets import PRESETS

if TYPE_CHECKING:
    pass

FOLDER = Path(__file__).parents[1] / "docs/pictures"
ADDRESS, WORD, STUDENTS = "turtles.example.org", "meadow", 28
EXPLANATIONS = (
    ("The road will harm them.", "They were trapped more often with it.", "They can't reach the other side."),
    ("It cuts their homes in two.", "Tiles beside the road lost the most.", "A step away is now too far."),
    ("The road is bad.", "My turtle was hit.", ""),
)


class Classroom:
    def __init__(self, browser: Browser, server: Server, *demo: str) -> None:
        from classrooms.coursework import seasons
        from classrooms.models import Season
        from classrooms.roster import joining

        made = server.demo("--seed", WORD, *demo)
        self.season: Season = Season.objects.get(code=made["code"])
        seasons.change(self.season.pk, self.season.settings, WORD, play_seed=WORD)
        self.desk, self.student = (
            browser.new_page(
                base_url=server.url, viewport={"width": 1366, "height": 657}, reduced_motion="reduce"
            )
            for _page in range(2)
        )
        self.desk.goto(made["teacher_path"])
        self.path = f"/teach/seasons/{self.season.code}/"
        self.student.goto(f"/join/{self.season.code}/")
        self.student.fill("[name=name]", "Student 1")
        self.student.keyboard.press("Enter")
        expect(self.student.locator("[data-phase]")).to_be_visible()
        for number in range(2, STUDENTS + 1):
            joining.join(self.season, joining.Arrival(f"browser {number}", f"Student {number}"))

    def play(self, rounds: int) -> None:
        from classrooms.live import moves, pace
        from classrooms.live.reading import scene_of

        pace.start(self.season.pk)
        for _round in range(rounds):
            stage = scene_of(self.season.pk).stage
            chosen = [
                (
                    stage.players[playing.seats[seat].player_id or 0].browser,
                    moves.Submission(
                        seat, playing.match.round, 1, bots.choose("careful", playing.state, seat)
                    ),
                )
                for playing in stage.together
                for seat in playing.status.actors
            ]
            moves.submit_all(self.season.pk, chosen)

    def go(self, to: str) -> None:
        from classrooms.lessons import pacing
        from classrooms.lessons.document import Lesson

        self.season.refresh_from_db()
        pacing.go(self.season.pk, Lesson.of(self.season).at(self.season.step).id, to)

    def answer(self, step: str, texts: list[dict[str, str]]) -> None:
        from classrooms.coursework import answers

        for player, own in zip(self.season.players.all(), texts, strict=False):
            answers.save(player, self.season.prompts.get(key=step), answers.Change(own, revision=0))


def take(name: str, page: Page, path: str, shows: str) -> None:
    page.goto(path)
    expect(page.locator(shows).first).to_be_visible()
    page.wait_for_load_state("networkidle")
    # A laptop's own address, and the warning that goes with this one, would only puzzle a reader.
    page.evaluate(
        """address => {
          for (const one of document.querySelectorAll(".address")) one.textContent = address;
          for (const one of document.querySelectorAll(".invite + .note")) one.remove();
        }""",
        ADDRESS,
    )
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def a_season(browser: Browser, server: Server) -> None:
    room = Classroom(browser, server, "--settings", json.dumps(PRESETS["predators"].to_json()))
    take("season-form", room.desk, "/teach/seasons/new/", "#preview .board")
    room.play(4)
    take("student", room.student, f"/play/{room.season.code}/", "[data-round]")
    take("projector", room.desk, f"{room.path}projector/", "[data-round]")
    room.play(PRESETS["predators"].calls)
    take("review", room.desk, f"{room.path}review/", ".opening")


def a_lesson(browser: Browser, server: Server) -> None:
    from classrooms.lessons.document import Lesson

    room = Classroom(browser, server, "--lesson", "road")
    choices = [one["built_in"] for one in room.season.lesson["steps"][1]["choices"]]
    room.answer("road-predict", [{"prediction": choices[min(n % 5, 2)]} for n in range(STUDENTS)])
    room.go("road-play")
    for _half in range(2):
        room.play(Lesson.of(room.season).settings["calls"] + 1)
    take("fair-test", room.desk, f"{room.path}review/", ".chart img")
    room.go("road-write")
    boxes = ("claim", "evidence", "reasoning")
    room.answer("road-write", [dict(zip(boxes, own, strict=True)) for own in EXPLANATIONS])
    take("writing", room.student, f"/play/{room.season.code}/", "rect.dot")
    take("lesson", room.desk, room.path, "[data-response]")
    take("marking", room.desk, f"{room.path}marks/", ".paper")


def main() -> None:
    if not (chromium := find_chromium()):
        raise SystemExit("this needs Chromium or Chrome")
    with throwaway_server() as server, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for a mistake.
        os.environ.update(server.env, DJANGO_ALLOW_ASYNC_UNSAFE="1")
        django.setup()
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        a_season(browser, server)
        a_lesson(browser, server)


if __name__ == "__main__":
    main()
