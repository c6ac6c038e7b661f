"""Nothing uses what Chrome 100, Firefox 100 or Safari 15.4 lacks, and /check/ names an older browser."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

STATIC = settings.ASSETS / "static"
LISTED = (Path(__file__).parent / "known-css.txt").read_text(encoding="utf-8")
KNOWN = {kind: set(words.split()) for kind, words in re.findall(r"^(\w+): (.*(?:\n .*)*)", LISTED, re.M)}
BLOCK = r"\{(?:[^{}]*\{[^{}]*\})*\s*\}"
NEWER_CSS = {
    "a newer value": r"\bsubgrid\b|overflow[\w-]*: clip|\((?:from|in) |(?:width|height): stretch",
    "nesting": r"&|(?:^|\})[^@{}]*\{[^{}]*;[^{}]*\{",
    "a range in a media query": r"@media[^{]*[<>]",
    "nth-child(… of …)": r":nth-[\w-]+\([^)]* of ",
    "a :has() of siblings, or too deep": r":has\( *[+~]|:has\([^(){}]*\([^(){}]*[(,]",
    "a container query that is not one min-width or min-height": (
        r"@container (?!\(min-(?:width|height): [\d.]+(?:px|rem)\) \{)"
    ),
    "a list of selectors in a container query": r"@container[^{]*\{(?:[^{}]*\{[^{}]*\})*[^{}(]*,",
}
NEWER_SCRIPT = re.compile(
    r":has\(|:modal|:popover-open|:user-|\(\?<[=!]|\bstatic \{|\b(?:await )?using \w+ =|\bwith \{ *type"
    r"|\.(?:findLast|findLastIndex|toSorted|toReversed|toSpliced|with|groupBy|fromAsync|withResolvers|canParse"
    r"|union|intersection|difference|isSubsetOf|isWellFormed|checkVisibility|showPicker|requestSubmit|randomUUID"
    r"|startViewTransition|(?:show|hide|toggle)Popover|requestFullscreen|roundRect|setHTMLUnsafe|moveBefore)\("
    r"|\.(?:keys|values|entries)\(\)\.(?:map|filter|find|some|every|forEach|toArray)\("
    r"|\.(?:inert|clipboard|adoptedStyleSheets|aria[A-Z]\w+)\b|AbortSignal\.(?:timeout|any)|Intl\.(?:Segmenter|Duration)"
    r"|\b(?:requestIdleCallback|OffscreenCanvas|Temporal|Iterator|scrollend)\b"
)
NEWER_HTML = re.compile(
    r"<search\b|<details[^>]* name=|<\w[^<>]* (?:inert|popover\w*|closedby|commandfor)[ =>]|:has\("
)


def lacking_in(css):
    css = re.sub(rf"@supports [^{{]*{BLOCK}", "", re.sub(r"/\*.*?\*/", "", css, flags=re.S))
    css = re.sub(r'"[^"]*"|#[0-9a-f]{3,8}\b', '""', css)
    declared = re.findall(r"(?<=[{;])\s*([\w-]+): ([^;{}]*)(?=[;}])", css)
    values, heads = " ".join(value for _name, value in declared), " ".join(re.findall(r"([^{}]*)\{", css))
    used = {
        "properties": [name for name, _value in declared if not name.startswith("--")],
        "functions": re.findall(r"([a-zA-Z][\w-]*)\(", values),
        "units": re.findall(r"(?<![\w-])-?[\d.]+([a-z]+)", values),
        "selectors": re.findall(r":([a-z-]+)", heads),
        "rules": re.findall(r"@([\w-]+)", css),
    }
    unknown = {word for kind, words in used.items() for word in words if word not in KNOWN[kind]}
    return sorted(unknown | {name for name, pattern in NEWER_CSS.items() if re.search(pattern, css)})


def found_in(files, find):
    return {path.name: found for path in files if (found := find(path.read_text(encoding="utf-8")))}


def test_style_sheets_use_only_what_old_browsers_know():
    assert found_in(STATIC.rglob("*.css"), lacking_in) == {}


def test_scripts_and_templates_use_nothing_newer():
    scripts = [path for path in STATIC.rglob("*.js") if path.name not in ("early.js", "old-browsers.js")]
    assert found_in(scripts, NEWER_SCRIPT.findall) == {}
    assert found_in((settings.ASSETS / "templates").rglob("*.html"), NEWER_HTML.findall) == {}


@pytest.mark.parametrize(
    "css",
    [
        "a { text-wrap: balance; }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a { height: 2lh; }",
        "a { color: red; b { color: blue; } }",
        "a:has(+ b) { color: red; }",
        "@media (width > 3rem) { a { color: red; } }",
        "@container (max-width: 3rem) { a { color: red; } }",
        "@starting-style { a { opacity: 0; } }",
    ],
)
def test_newer_css_is_found_unless_it_is_an_extra(css):
    assert lacking_in(css)
    assert lacking_in("@supports (text-wrap: balance) { a { text-wrap: balance; } }") == []


@pytest.mark.parametrize(
    ("agent", "said"),
    [
        ("(X11; CrOS x86_64 13597.105.0) Chrome/88.0.4324.208 Safari/537.36", "Chrome 88, which is too old"),
        ("(X11; CrOS x86_64) Chrome/100.0.4896.133 Safari/537.36", "Chrome 100, which is new enough"),
        ("(Windows NT 10.0; rv:99.0) Gecko/20100101 Firefox/99.0", "Firefox 99, which is too old"),
        ("(Macintosh) Version/15.3 Safari/605.1.15", "Safari 15.3, which is too old"),
        ("(Macintosh) Version/15.4 Safari/605.1.15", "Safari 15.4, which is new enough"),
        ("(iPad; CPU OS 12_5_7 like Mac OS X) CriOS/120.0 Safari/604.1", "iOS 12.5, which is too old"),
        ("(Windows NT 10.0) Chrome/70.0.3538.102 Safari/537.36 Edge/18.19041", "Edge 18, which is too old"),
        ("(Windows NT 10.0; Trident/7.0; rv:11.0) like Gecko", "Internet Explorer 11, which is too old"),
        ("", "The oldest that work are Chrome 100, Firefox 100, Safari 15.4."),
    ],
)
def test_the_check_names_the_browser(agent, said):
    assert said in Client().get("/check/", headers={"User-Agent": f"Mozilla/5.0 {agent}"}).text
