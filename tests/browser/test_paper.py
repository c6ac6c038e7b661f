"""Everything made for paper, printed to PDF on both common sizes and in every language."""

import os
import re
from pathlib import Path

import pytest
from django.conf import settings

from games.home_range.presets import LESSON_SETTINGS
from tests.classroom import EVERYTHING, new_season


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
def test_each_sheet_fits_its_page_on_a4_and_on_letter(device, language):
    usual = new_season({"road": True, "foxes": 2, "events": ["wildfire", "drought"]})
    longest = new_season({**EVERYTHING, "calls": 40, "badgers": 4, "foxes": 4}, classroom=usual.classroom)
    lesson = new_season({**LESSON_SETTINGS["generations"].to_json(), "foxes": 3}, classroom=usual.classroom)
    page = device(teacher=usual.classroom.teachers.first(), locale=language)
    pages = {
        "cut-outs": ("/paper/cut-outs/", 2),
        "season": (f"/teach/seasons/{usual.code}/paper/", 3),
        "longest": (f"/teach/seasons/{longest.code}/paper/", 4),
        "lesson": (f"/teach/seasons/{lesson.code}/paper/", 3),
        "rules": ("/rules/", 2),
        "race-rules": ("/rules/race/", 1),
        "race-board": ("/paper/race-board/", 1),
    }
    printed = {}
    for name, (path, _) in pages.items():
        page.goto(path)
        for size in ("A4", "Letter"):
            pdf = page.pdf(format=size)
            printed[name, size] = len(re.findall(rb"/Type /Page\b", pdf))
            if folder := os.environ.get("TEST_SCREENSHOTS"):
                Path(folder, f"{name}-{language}-{size}.pdf").write_bytes(pdf)
    assert printed == {(name, size): pages[name][1] for name, size in printed}
