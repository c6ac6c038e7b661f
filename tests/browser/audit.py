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
# Contrast takes most of axe's time, so it measures one text of each paint: a colour, size and weight on the
# same backgrounds. A paint is settled only by a measured pass, or in a drawing, where axe can't tell.
ONCE_FOR_EACH_PAINT = """() => {
  const paintOf = one => {
    const {color, fill, fontSize, fontWeight, textShadow} = getComputedStyle(one), layers = [];
    for (let at = one; at; at = at.parentElement) {
      const {backgroundColor, opacity, position} = getComputedStyle(at);
      if (backgroundColor + opacity !== 'rgba(0, 0, 0, 0)1') layers.push(backgroundColor, opacity);
      if (['absolute', 'fixed'].includes(position)) layers.push(at.localName, at.getAttribute('class'));
    }
    const size = parseFloat(fontSize) < 18.6 || fontSize + fontWeight;
    return [one instanceof SVGElement, color, fill, size, textShadow, layers].join();
  };
  const check = axe._audit.checks['color-contrast'], rule = axe._audit.getRule('color-contrast');
  const {evaluate} = check, {matches} = rule;
  rule.matches = (one, ...rest) => !axe.settled.has(paintOf(one)) && matches.call(rule, one, ...rest);
  check.evaluate = function (one, ...rest) {
    const paint = paintOf(one);
    if (axe.settled.has(paint)) return true;
    let measured;
    const data = found => (measured = found?.contrastRatio, this.data(found));
    const passes = evaluate.call({...this, data}, one, ...rest);
    if (passes ? measured : passes === undefined && one instanceof SVGElement) axe.settled.add(paint);
    return passes;
  };
}"""
RUN = """async ([tags, settled]) => {
  axe.settled = new Set(settled);
  const {violations} = await axe.run({runOnly: tags, resultTypes: ['violations'], selectors: false});
  return JSON.stringify([violations, [...axe.settled]]);
}"""
_settled = []


def forget_paints():
    """Before each test, so that what it measures does not depend on the tests before it."""
    _settled.clear()


def violations(page, tags=WCAG):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(ONCE_FOR_EACH_PAINT)
    found, _settled[:] = json.loads(page.evaluate(RUN, [tags, _settled]))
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


def faults(page, name, full_page=False, tags=WCAG):
    photograph(page, name, full_page)
    repeated = [f"the id {id} is used twice" for id in page.evaluate(REPEATED)]
    wide = ["it scrolls sideways"] * (page.evaluate(TOO_WIDE) > 0)
    return violations(page, tags) + repeated + wide + page.evaluate(SPLIT)


def audit(page, name, full_page=False, tags=WCAG):
    found = faults(page, name, full_page, tags)
    assert not found, "\n".join([name, *found])
