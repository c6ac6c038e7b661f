"""What differs on Windows, as far as any system can show it. `bench/wine` runs this on Windows' Python."""

import asyncio
import re
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import run
from tests.server import environment, in_own_loop, turtles
from turtlesite import accepting

ROOT = Path(__file__).parents[2]


def test_a_client_that_vanishes_does_not_stop_the_accepting():
    answers = [ConnectionResetError(64, "The specified network name is no longer available")] * 2 + ["client"]

    async def accept():
        if isinstance(answer := answers.pop(0), OSError):
            raise answer
        return answer

    with socket.socket() as listener:
        assert in_own_loop(accepting.next_client(accept, listener)) == "client"
    answers.append(OSError("closed"))
    with pytest.raises(OSError, match="closed"):
        in_own_loop(accepting.next_client(accept, listener))


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("linux", "aarch64", True)],
)
def test_only_windows_on_arm_goes_without_the_postgresql_driver(system, machine, wanted):
    lines = (ROOT / "requirements/run.txt").read_text().splitlines()
    (driver,) = [Requirement(line) for line in lines if line.startswith("psycopg-binary")]
    assert driver.marker.evaluate({"sys_platform": system, "platform_machine": machine}) is wanted


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("ERROR: No matching distribution found for numpy==2", "not available for Python 3."),
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found", "internet connection"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28]", "disk is full"),
    ],
)
def test_a_failed_install_names_its_cause(said, advice):
    assert advice in run._advice(said)


def test_any_path_can_be_printed_into_a_pipe(tmp_path):
    env = environment(tmp_path / "Łukasz", PYTHONIOENCODING="cp1252")
    assert turtles("demo", env=env).returncode == 0
    done = turtles("backup", str(tmp_path / "Łukasz.turtles"), env=env)
    assert (done.stderr, "Łukasz.turtles" in done.stdout) == ("", True)


def test_what_the_tests_share_imports_without_the_modules_that_only_unix_has():
    hidden = "import sys; sys.modules.update(dict.fromkeys(['resource', 'pwd', 'grp', 'termios', 'uvloop']))"
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("*.py"))
    shared = sorted(set(re.findall(r"^from (bench[\w.]+) import", sources, re.M)))
    code = f"{hidden}; import django; django.setup(); import {', '.join(shared)}"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr == ""


if sys.platform == "win32":

    def test_windows_own_loop_serves_the_client_after_one_that_vanished(monkeypatch):
        real, failures = (
            asyncio.IocpProactor.accept,
            [OSError(22, "The name is no longer available", None, 64)],
        )

        def accept(proactor, listener):
            if not failures:
                return real(proactor, listener)
            failed = asyncio.get_running_loop().create_future()
            failed.set_exception(failures.pop())
            return failed

        def greet(reader, writer):
            writer.write(b"hello")
            writer.close()

        async def visit():
            async with await asyncio.start_server(greet, "127.0.0.1") as server:
                await asyncio.sleep(0.1)
                reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
                with closing(writer):
                    return await reader.read()

        monkeypatch.setattr(asyncio.IocpProactor, "accept", accept)
        with asyncio.Runner(loop_factory=accepting.WindowsLoop) as runner:
            assert runner.run(visit()) == b"hello"
