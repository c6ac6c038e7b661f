"""The Compose file, and the image's own commands. No Docker engine is used: they run here, on real servers.

`.ci/build-like-docker` installs as the image does. With TEST_IMAGE set to its folder, the commands use that.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import yaml
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from bench.district.sites import family
from tests.conftest import lacking
from tests.server import MANAGE, environment, eventually, free_port, in_own_loop, turtles

ROOT = Path(__file__).parents[2]
GIVEN = {"TURTLES_PUBLIC_URL": "https://turtles.test", "POSTGRES_PASSWORD": "p@ss/word#1"}
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def compose_config(folder, **variables):
    """Of a copy, so that no `.env` beside the file is read."""
    if not (program := shutil.which("docker-compose")):
        lacking("docker-compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    env = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run([program, "config"], cwd=folder, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    done = compose_config(tmp_path_factory.mktemp("compose"), **GIVEN)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@pytest.mark.parametrize("name", GIVEN)
def test_compose_has_no_default_secret_or_address(tmp_path, name):
    done = compose_config(tmp_path, **{key: value for key, value in GIVEN.items() if key != name})
    assert done.returncode != 0
    assert name in done.stderr


def test_only_the_app_is_reachable_and_only_from_this_machine(services):
    assert [name for name, service in services.items() if service.get("ports")] == ["app"]
    assert "127.0.0.1" in str(services["app"]["ports"])
    assert re.findall(r"^USER (.+)", DOCKERFILE, re.MULTILINE) == ["turtles"]


@pytest.mark.parametrize(
    ("peer", "counted_as"),
    [("172.30.87.1", "198.51.100.7"), ("172.30.87.9", "172.30.87.9"), ("10.1.2.3", "10.1.2.3")],
)
def test_only_the_proxy_is_believed_about_a_visitors_address(services, peer, counted_as):
    async def app(scope, receive, send):
        pass

    trusted = services["app"]["environment"]["FORWARDED_ALLOW_IPS"]
    scope = {
        "type": "http",
        "client": (peer, 1),
        "headers": [(b"x-forwarded-for", b"192.0.2.1, 198.51.100.7")],
    }
    in_own_loop(ProxyHeadersMiddleware(app, trusted)(scope, None, None))
    assert scope["client"][0] == counted_as


def test_the_health_checks_of_the_services_tell_up_from_down(services, postgresql, redis):
    for name, service, usual in [("postgres", postgresql, "5432"), ("redis", redis, "6379")]:
        for port, is_up in [(service.port, True), (free_port(), False)]:
            command = [word.replace(usual, str(port)) for word in services[name]["healthcheck"]["test"][1:]]
            assert (subprocess.run(command, capture_output=True).returncode == 0) == is_up


def test_the_image_takes_a_laptops_data_serves_it_and_replaces_a_dead_worker(
    services, postgresql, redis, tmp_path
):
    laptop = environment(tmp_path / "laptop")
    code = json.loads(turtles("demo", env=laptop).stdout)["code"]
    assert turtles("backup", str(tmp_path / "laptop.turtles"), env=laptop).returncode == 0

    port, url = str(free_port()), urlsplit(postgresql.new_database())
    variables = services["app"]["environment"]
    assert variables["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    env = environment(tmp_path / "data", **variables) | {
        "DATABASE_URL": variables["DATABASE_URL"].replace(
            "postgres:5432/turtles", f"127.0.0.1:{url.port}{url.path}"
        ),
        "PGPASSWORD": url.password,
        "REDIS_URL": variables["REDIS_URL"].replace("redis:6379", f"127.0.0.1:{redis.port}"),
    }
    programs = {"turtles": MANAGE, "python": [sys.executable]}
    if image := os.environ.get("TEST_IMAGE"):
        programs = {name: [f"{image}/bin/{name}"] for name in programs}

    def here(program, *words):
        return programs[program] + [
            word.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for word in words
        ]

    def is_healthy():
        check = json.loads(re.search(r"^HEALTHCHECK .* CMD (.+)", DOCKERFILE, re.MULTILINE)[1])
        return subprocess.run(here(*check), env=env, capture_output=True).returncode == 0

    def workers():
        lines = {}
        for pid in family(app.pid):
            # The one that was killed may go between the two looks.
            with suppress(FileNotFoundError, ProcessLookupError):
                lines[pid] = Path(f"/proc/{pid}/cmdline").read_text()
        return {pid for pid, line in lines.items() if "spawn_main" in line}

    subprocess.run(here("turtles", "restore", "laptop.turtles"), env=env, cwd=tmp_path, check=True)
    assert not is_healthy()
    with (log := tmp_path / "log").open("w") as output:
        app = subprocess.Popen(
            here(*services["app"]["command"]), env=env, cwd=tmp_path, stdout=output, stderr=output
        )
    try:
        eventually(is_healthy, 90)
        assert "https://turtles.test/setup/" in log.read_text()
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as proxy:
            assert proxy.get("/join/").headers["location"] == "https://turtles.test/join/"
            headers = {"X-Forwarded-Proto": "https", "Origin": "https://turtles.test"}
            cookies = proxy.get("/join/", headers=headers).cookies
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
            form = {"code": code, "name": "Ada", "csrfmiddlewaretoken": cookies["csrftoken"]}
            assert proxy.post("/join/", data=form, headers=headers).headers["location"] == f"/play/{code}/"
        killed, _survivor = workers()
        os.kill(killed, signal.SIGKILL)
        eventually(lambda: len(workers() - {killed}) == 2 and is_healthy(), 90)
        postgresql.stop()
        assert not is_healthy()
    finally:
        app.terminate()
        app.wait(60)
    assert "Traceback" not in log.read_text()
