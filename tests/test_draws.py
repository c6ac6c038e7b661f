"""No test hangs on chance, and no site can be seeded."""

import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from classrooms.common import codes
from classrooms.coursework import seasons
from classrooms.home_range.forms.settings import new_seed
from classrooms.live.turtle_names import unused_name
from classrooms.models import Season
from tests import draws
from tests.server import environment

ROOT = Path(__file__).parents[1]


def test_a_test_gets_the_same_draws_in_every_run_and_another_test_gets_others():
    def drawn(test):
        draws.begin(test)
        return [seasons.secret_seed(), seasons.secret_seed(), codes.new_code(), new_seed(), unused_name(())]

    first, other, again = drawn("one"), drawn("two"), drawn("one")
    assert first == again
    assert len({*first, *other}) >= 8


def test_the_real_server_follows_the_test(server):
    def drawn(test):
        draws.begin(test)
        with httpx.Client(base_url=server.url, trust_env=False) as browser:
            browser.get("/race/")
            browser.post("/race/friends/", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        found = Season.objects.values_list("code", "play_seed").get()
        Season.objects.all().delete()
        return found

    first, other, again = drawn("one"), drawn("two"), drawn("one")
    assert first == again != other


@pytest.mark.parametrize("package", ["classrooms", "turtlesite"])
def test_every_module_that_picks_by_chance_is_seeded(package):
    picking = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for file in (ROOT / package).rglob("*.py")
        if re.search(
            r"secrets\.(choice|randbelow)|import random|from (random|secrets) ", file.read_text("utf-8")
        )
    }
    # Keys only have to differ.
    assert picking - {"classrooms.migrations._defaults"} <= set(draws.DRAWING), (
        "draw with `secrets`, and add the module to DRAWING in tests/draws.py"
    )


def test_a_real_site_draws_afresh_whatever_lies_in_its_folder(tmp_path):
    (tmp_path / "draws").write_text("one")
    script = "import django; django.setup(); from classrooms.coursework import seasons"
    script += "; print(seasons.secrets.__name__)"
    env = environment(tmp_path, TEST_DRAWS="one")
    done = subprocess.run([sys.executable, "-c", script], env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "secrets\n", done.stderr
