"""The system's Firefox, through its own Marionette protocol. Playwright drives only a build of its own."""

import base64
import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.browser.pages import HOST
from tests.conftest import lacking
from tests.server import eventually, free_port

# Everything but the test's own server goes to a proxy that nothing listens on.
PREFERENCES = {
    "network.dns.localDomains": HOST,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_remote_dns": True,
    "network.proxy.no_proxies_on": HOST,
    "dom.security.https_first": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, wire):
        self.wire = wire
        self._read()
        self.ask("NewSession")

    def ask(self, command, **details):
        sent = json.dumps([0, 1, command if ":" in command else f"WebDriver:{command}", details]).encode()
        self.wire.write(b"%d:%s" % (len(sent), sent))
        self.wire.flush()
        _kind, _number, error, answer = self._read()
        assert not error, error["message"]
        return answer.get("value", answer) if isinstance(answer, dict) else answer

    def evaluate(self, expression):
        return self.ask("ExecuteScript", script=f"return {expression}", args=[])

    def open(self, url, size):
        """In a window of its own, with that much room for the page. Gives the window."""
        window = self.ask("NewWindow", type="window")["handle"]
        self.turn_to(window)
        self.ask("Navigate", url=url)
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.ask("SetWindowRect", width=size[0] + frame[0], height=size[1] + frame[1])
        return window

    def turn_to(self, window):
        self.ask("SwitchToWindow", handle=window)

    def wait_for(self, selector):
        ready = f"document.readyState === 'complete' && document.querySelector({json.dumps(selector)})"
        with suppress(AssertionError):
            return next(iter(eventually(lambda: self.evaluate(ready), 30).values()))
        raise AssertionError(f"no {selector} in: {self.evaluate('document.body.innerText')}")

    def click(self, selector):
        self.ask("ElementClick", id=self.wait_for(selector))

    def type(self, selector, text):
        self.ask("ElementSendKeys", id=self.wait_for(selector), text=text)

    def expect_in_view(self, selector, name):
        """If TEST_SCREENSHOTS names a folder, this also saves the screen there."""
        self.wait_for(selector)
        box = f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()"
        fits = f"{box}.height && {box}.bottom <= innerHeight && {box}.right <= innerWidth"
        with suppress(AssertionError):
            eventually(lambda: self.evaluate(fits))
        if folder := os.environ.get("TEST_SCREENSHOTS"):
            picture = base64.b64decode(self.ask("TakeScreenshot", full=False))
            Path(folder, f"firefox-{name}.png").write_bytes(picture)
        assert self.evaluate(fits), f"{selector} is not in view on the {name}"

    def _read(self):
        length = b"".join(iter(lambda: self.wire.read(1) or b":", b":"))
        return json.loads(self.wire.read(int(length)))


@contextmanager
def firefox(profile):
    """TEST_FIREFOX may name another program, such as Firefox 100."""
    if not (
        program := os.environ.get("TEST_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    ):
        lacking("Firefox")
    port = free_port()
    chosen = {**PREFERENCES, "marionette.port": port, "network.proxy.socks_port": free_port()}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in chosen.items())
    )

    def connect():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), 120)

    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    env = os.environ | {"HOME": str(profile), "MOZ_HEADLESS_WIDTH": "2000", "MOZ_HEADLESS_HEIGHT": "1200"}
    with ExitStack() as stack:
        log = stack.enter_context((profile / "log").open("w"))
        stack.callback(
            stack.enter_context(subprocess.Popen(command, env=env, stdout=log, stderr=log)).terminate
        )
        browser = Firefox(stack.enter_context(stack.enter_context(eventually(connect, 120)).makefile("rwb")))
        # The program may be a script, whose end leaves the browser running.
        stack.callback(browser.ask, "Marionette:Quit", flags=["eForceQuit"])
        yield browser
