"""A browser's context for each device. The usual kinds are wiped and lent again.

A new one starts a process, loads fonts, and fetches and compiles every script, which is a quarter of what
opening and auditing a page costs.
"""

import re
from collections import defaultdict
from contextlib import closing, contextmanager

USUAL = {"viewport", "has_touch", "is_mobile"}
"""A context with any other option, such as a language, serves only once."""
# The policy's refusals, and a number in SVG that a language has given a decimal comma.
REFUSED = re.compile(r"Content Security|Error: <\w+> attribute")


class Contexts:
    def __init__(self, browser, site):
        self.browser, self.site, self._spare = browser, site, defaultdict(list)
        self.faults = []
        """Of any page's scripts."""

    def lend(self, **options):
        return self._wiped(options) if options.keys() <= USUAL else closing(self._new(options))

    def _new(self, options):
        context = self.browser.new_context(**{"base_url": self.site, "reduced_motion": "reduce", **options})
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", lambda said: REFUSED.search(said.text) and self.faults.append(said.text))
        return context

    def _keeper(self, options):
        """An empty tab on the site, which keeps alive the process that all its tabs share."""
        keeper = self._new(options).new_page()
        with keeper.route("**", lambda route: route.fulfill(content_type="text/html")):
            keeper.goto("/")
        return keeper

    @contextmanager
    def _wiped(self, options):
        spare = self._spare[repr(sorted(options.items()))]
        keeper = spare.pop() if spare else self._keeper(options)
        context = keeper.context
        context.clear_cookies()
        keeper.evaluate("localStorage.clear()")
        yield context
        for page in set(context.pages) - {keeper}:
            page.close()
        context.set_offline(False)
        context.unroute_all()
        context.clear_permissions()
        # A false clock can't be taken out again.
        if keeper.evaluate("!('__pwClock' in window)"):
            spare.append(keeper)
        else:
            context.close()
