#!/usr/bin/env python3
"""Start Turtle Seasons, after installing what it needs in a folder of its own.

    python3 run.py [--host H] [--port P]    serve the site
    python3 run.py test [PYTEST ARGUMENTS]  run the tests
    python3 run.py COMMAND ...              any other `turtles` command

This file uses only the standard library, and only syntax that an old Python can read far enough to say so.
"""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Turtle Seasons needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["--help"], ["-h"]):
        print((__doc__ or "").rpartition("\n\n")[0])
        return 0
    if arguments[:1] == ["test"]:
        install("test")
        return test(arguments[1:])
    install("run")
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if os.name != "nt":
        # The server takes this process's place, so that whatever stops this stops it.
        os.execv(PYTHON, command)
    return subprocess.call(command)


def install(name: str) -> None:
    """Again only when the locked versions have changed, so that a lesson can start offline."""
    locked, receipt = ROOT / "requirements" / f"{name}.txt", ENVIRONMENT / f"installed-{name}"
    wanted = hashlib.sha256(locked.read_bytes()).hexdigest()
    if not _environment_works():
        _make_environment()
    if receipt.is_file() and receipt.read_text() == wanted:
        return
    print("Installing what Turtle Seasons needs. This takes a minute, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(locked)]
    # The tests compile what they import, which is the smaller part.
    pip += ["--no-compile"] * (name == "test")
    done = subprocess.run(pip, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    sys.stderr.write(done.stdout)
    if done.returncode:
        sys.exit(f"The installation failed, as shown above. {_advice(done.stdout)}")
    receipt.write_text(wanted)
    if name == "test":
        # The tests' list holds the whole of the other.
        other = hashlib.sha256(locked.with_name("run.txt").read_bytes()).hexdigest()
        receipt.with_name("installed-run").write_text(other)


def _advice(said: str) -> str:
    """pip ends with the same words for a package that does not exist as for one that it could not reach."""
    if re.search("Errno 28|No space left|not enough space", said):
        return "The disk is full. Free 500 MB and try again."
    if re.search("Retrying|ConnectionError|SSLError|ProxyError|timed out|HTTP error", said):
        return "Check the internet connection and try again."
    if re.search("No matching distribution|Failed (building|to build)|subprocess-exited-with-error", said):
        python = f"Python {sys.version.split()[0]} on {sysconfig.get_platform()}"
        return f"A package is not available for {python}. Try a 64-bit Python 3.12."
    return "Delete the folder .venv and try again."


def test(arguments: list[str]) -> int:
    # The tests' files are UTF-8, which is not the default on Windows.
    os.environ["PYTHONUTF8"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # One more than there are cores, as many tests wait for a timer or a server.
    workers = min((os.cpu_count() or 1) + 1, 4)
    by_file = ["-q", "--dist", "loadfile", "--no-loadscope-reorder"]
    pytest, services = [str(PYTHON), "-m", "pytest"], [str(PYTHON), "-m", "tests.services"]
    if arguments:
        # The quick ones wait for nothing.
        quick = [*by_file, "--no-migrations", "-n", str(min(os.cpu_count() or 1, 4))]
        more = quick if "--quick" in arguments else []
        return subprocess.call([*pytest, *more, *arguments], cwd=ROOT)
    on_sqlite = [*pytest, *by_file, "-n", str(workers), "--share-of", "sqlite"]
    on_postgresql = [*services, "-q", "--share-of", "postgresql", "-p", "no:cacheprovider"]
    # Side by side, so that no core idles while one of them starts or finishes.
    with tempfile.TemporaryFile() as said:
        with subprocess.Popen(on_postgresql, cwd=ROOT, stdout=said, stderr=said) as second:
            failed = subprocess.call(on_sqlite, cwd=ROOT)
            print("\nOn PostgreSQL and Redis:", flush=True)
        said.seek(0)
        sys.stdout.buffer.write(said.read())
    return int(bool(failed or second.returncode))


def _environment_works() -> bool:
    """An upgrade of Python, or a first start that was cut short, leaves one that doesn't."""
    try:
        return subprocess.run([str(PYTHON), "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def _make_environment() -> None:
    try:
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
    except OSError as error:
        sys.exit(f"{ENVIRONMENT} can't be made: {error.strerror}. Move this folder to a place of your own.")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python can't make a virtual environment. On Debian or Ubuntu, install python3-venv.")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
