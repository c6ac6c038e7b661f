import json
import re
import socket

import httpx
import pytest

from tests.server import Server, environment, turtles


@pytest.fixture
def run(tmp_path):
    return lambda *arguments, **variables: turtles(*arguments, env=environment(tmp_path, **variables))


def test_simulate_prints_one_record_a_line_and_needs_no_database(run, tmp_path):
    done = run(
        "simulate", "--seed", "s", "--seasons", "2", "--turtles", "3", "--settings", '{"mode": "build"}'
    )
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(record["seed"], record["play_seed"]) for record in records] == [("s-1", "s-1"), ("s-2", "s-2")]
    assert all("landscape" in turtle for turtle in records[0]["turtles"])
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate"], "--seed"),
        (["simulate", "--seed", "s", "--settings", '{"calls": 5}'], "calls must be a multiple of 4"),
        (["demo", "--settings", "{road}"], "not JSON"),
        (["serve", "--workers", "2"], "need Redis"),
        (["frolic"], "unknown command"),
    ],
)
def test_bad_input_gives_one_line_that_names_the_cause(run, arguments, cause):
    done = run(*arguments)
    assert (done.returncode != 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)
    assert cause in done.stderr


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--host", "127.0.0.1", "--port", str(taken.getsockname()[1]))
    assert "the port is already in use" in done.stderr
    assert "try another --host or --port" in done.stderr


def test_only_the_printed_link_creates_the_first_account_and_only_once(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as browser:
        demo = server.demo("--bots", "2")
        dashboard = httpx.get(server.url + demo["teacher_path"], follow_redirects=True, trust_env=False)
        assert dashboard.url.path == f"/teach/seasons/{demo['code']}/"
        assert "Computer" in dashboard.text
        assert browser.get("/setup/guess/").status_code == 404
        link = re.search(r"/setup/\S+", server.output())[0]
        assert browser.get(link).status_code == 200
        password = "a long password"
        account = {"username": "first", "password1": password, "password2": password}
        assert browser.post(
            link, data={**account, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        ).is_redirect
        assert browser.get("/teach/").status_code == 200
        assert browser.get(link).status_code == 404
