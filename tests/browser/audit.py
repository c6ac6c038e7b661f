"""What every screen must pass: axe at WCAG 2.2 AA, no sideways scrolling, split sentence or id twice."""

import json
import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SIZES = [(360, 640), (1024, 768), (1366, 657), (1920, 1080)]
TOO_WIDE = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# The focus finds its control again by id after each push.
REPEATED = "[...document.querySelectorAll('[id]')].map(e => e.id).filter((id, n, all) => all.indexOf(id) < n)"
# In a flex box, a name and the rest of its sentence would wrap as two columns.
SPLIT = """[...document.querySelectorAll('bdi, [translate=no]')].map(name => name.parentElement).filter(box =>
  box.offsetWidth && getComputedStyle(box).display.includes('flex')
  && [...box.childNodes].some(node => node.nodeType === Node.TEXT_NODE && /\\p{L}/u.test(node.data))
).map(box => `a sentence is split: ${box.innerText}`)"""
# For each text: its colour, size and weight, and every background and opacity behind it.
PAINTS = """JSON.stringify([...document.body.querySelectorAll('*')]
  .filter(one => (one.value || [...one.childNodes].some(node => node.data?.trim())) && one.checkVisibility())
  .map(one => {
    const {color, fill, fontSize, fontWeight} = getComputedStyle(one), layers = [];
    for (let at = one; at; at = at.parentElement) {
      const {backgroundColor, opacity} = getComputedStyle(at);
      if (backgroundColor + opacity !== 'rgba(0, 0, 0, 0)1') layers.push(backgroundColor, opacity);
    }
    return [color, fill, parseFloat(fontSize) < 18.7 || fontSize + fontWeight, layers].join();
  }))"""
_legible = set()


def violations(page):
    """Contrast takes most of axe's time, so it is left out of a screen whose paints have all passed."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    options = {"runOnly": WCAG, "resultTypes": ["violations"], "selectors": False}
    if _legible >= (paints := set(json.loads(page.evaluate(PAINTS)))):
        options["rules"] = {"color-contrast": {"enabled": False}}
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    if not found:
        _legible.update(paints)
    return [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]


def photograph(page, name, full_page=False):
    """If TEST_SCREENSHOTS names a folder, this saves the screen there at each size."""
    if folder := os.environ.get("TEST_SCREENSHOTS"):
        own = page.viewport_size
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=full_page)
        page.set_viewport_size(own)


def faults(page, name, full_page=False):
    photograph(page, name, full_page)
    repeated = [f"the id {id} is used twice" for id in page.evaluate(REPEATED)]
    wide = ["it scrolls sideways"] * (page.evaluate(TOO_WIDE) > 0)
    return violations(page) + repeated + wide + page.evaluate(SPLIT)


def audit(page, name, full_page=False):
    found = faults(page, name, full_page)
    assert not found, "\n".join([name, *found])
