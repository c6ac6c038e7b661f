"""The real server, as `turtles serve` starts it, in a process of its own on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=15):
    """Waits for something that another process does. The limit only keeps a failure from hanging."""
    limit = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.05)
    return value


def environment(data_dir, **variables):
    own = {"DJANGO_SETTINGS_MODULE": "turtlesite.settings", "TURTLES_DATA_DIR": str(data_dir)}
    unset = dict.fromkeys(
        ["DATABASE_URL", "REDIS_URL", "TURTLES_PUBLIC_URL", "DJANGO_ALLOW_ASYNC_UNSAFE"], ""
    )
    return {**os.environ, **unset, **own, **variables}


def turtles(*arguments, env):
    return subprocess.run([*MANAGE, *arguments], env=env, capture_output=True, text=True, timeout=120)


class Server:
    def __init__(self, data_dir, *arguments, **variables):
        self.port, self.arguments = free_port(), arguments
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = environment(data_dir, **variables)
        self.log = Path(data_dir) / f"server-{self.port}.log"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = [*MANAGE, "serve", "--host", "127.0.0.1", "--port", str(self.port), *self.arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        eventually(self._answers, 60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()

    def output(self):
        return self.log.read_text()

    def demo(self, *arguments):
        done = turtles("demo", *arguments, env=self.env)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def _answers(self):
        assert self.process.poll() is None, self.output()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).status_code == 200
        except httpx.TransportError:
            return False
