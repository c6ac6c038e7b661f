"""The script in docs/hosting.md, line for line. Only its folders are others."""

import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from classrooms.data.backup import archive
from tests.server import MANAGE, environment, turtles

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for a Linux server")

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
BLOCKS = re.findall(r"```sh\n(.*?)```", PAGE, re.S)
(SCRIPT,) = [block for block in BLOCKS if block.startswith("#!/bin/sh")]
(WITHOUT_DOCKER,) = [block for block in BLOCKS if block.startswith("on_site()")]
REAL = shlex.join(map(str, MANAGE))
STAND_INS = {
    "docker": '[ "$1 $2 $3 $4 $6" = "compose exec -T -e app" ] || exit 2; e=$5; shift 6; env "$e" "$@"',
    "runuser": '[ "$1 $2 $3" = "-u turtles --" ] || exit 2; shift 3; exec "$@"',
    "turtles": f'exec {REAL} "$@"',
    "python3": f'[ "$1" = run.py ] || exit 2; shift; exec {REAL} "$@"',
}
# Quick, where the site itself is not what is tested.
SOME_BACKUP = 'seq 5000 | gzip > "$2"'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    folder.chmod(0o755)
    assert turtles("demo", env=environment(folder)).returncode == 0
    return folder


def night(place, site=None, script=SCRIPT, **commands):
    for name in ("bin", "tmp"):
        (place / name).mkdir(exist_ok=True)
    for name, body in (STAND_INS | commands).items():
        (place / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
        (place / "bin" / name).chmod(0o700)
    folders = {"/var/backups/turtles": place / "kept", "/opt/turtles": place, "/var/lib/turtles": site}
    script = re.sub("|".join(folders), lambda found: str(folders[found[0]]), script)
    env = environment(site or place) | {"PATH": f"{place}/bin:{os.environ['PATH']}", "TMPDIR": f"{place}/tmp"}
    return subprocess.run(["sh", "-c", script], env=env, umask=0, capture_output=True, text=True, timeout=120)


def earlier_nights(place, days_ago):
    (place / "kept").mkdir()
    for days in days_ago:
        (path := place / f"kept/site-{days}.turtles").write_text("good")
        os.utime(path, (time.time() - days * 86400 - 60,) * 2)


@pytest.mark.parametrize("docker", [True, False])
def test_a_night_leaves_one_whole_backup_that_only_its_owner_may_read(tmp_path, site, docker):
    script = SCRIPT if docker else re.sub(r"on_site\(\).*\n", lambda _: WITHOUT_DOCKER, SCRIPT)
    done = night(tmp_path, site, script, **{"runuser" if docker else "docker": "exit 2"})
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    (backup,) = (tmp_path / "kept").iterdir()
    assert "0001_initial" in archive.verified(backup).migrations
    assert [path.stat().st_mode & 0o777 for path in (backup, backup.parent)] == [0o600, 0o700]
    assert not list((tmp_path / "tmp").iterdir())


def test_the_database_is_private_even_in_a_folder_that_is_not(site):
    assert (site / "turtles.sqlite3").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "fault",
    [
        {"docker": "echo 'service app is not running' >&2; exit 1"},
        {"docker": "exit 0"},
        {"docker": "seq 5000 | gzip | head -c 1000"},
        {"turtles": f"{SOME_BACKUP}; echo 'the disk is full' >&2; exit 1"},
    ],
    ids=["no server", "nothing arrives", "cut short", "the command fails"],
)
def test_a_night_that_fails_says_so_and_changes_nothing(tmp_path, fault):
    earlier_nights(tmp_path, range(30))
    done = night(tmp_path, **fault)
    assert done.returncode
    assert done.stderr
    assert [path.read_text() for path in (tmp_path / "kept").iterdir()] == ["good"] * 30
    assert not list((tmp_path / "tmp").iterdir())


@pytest.mark.parametrize(
    ("days_ago", "kept"),
    [(range(1, 20), range(1, 14)), (range(40, 60), range(40, 53)), ([n / 4 for n in range(1, 20)], None)],
    ids=["every night", "after weeks of failures", "several times a day"],
)
def test_a_backup_goes_only_when_it_is_old_and_there_are_enough_newer_ones(tmp_path, days_ago, kept):
    earlier_nights(tmp_path, days_ago)
    assert night(tmp_path, turtles=SOME_BACKUP).returncode == 0
    earlier = {path.stem for path in (tmp_path / "kept").iterdir() if path.read_bytes() == b"good"}
    assert earlier == {f"site-{days}" for days in kept or days_ago}
