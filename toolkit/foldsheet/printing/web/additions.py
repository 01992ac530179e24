"""Puts markup, styles and scripts into a finished web page."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from foldsheet.printing.frame import Frame
from foldsheet.printing.templating import render
from foldsheet.printing.theme import Theme


class Addition(NamedTuple):
    template: str
    context: Mapping[str, Any]
    script: str


def script_of(*names: str) -> str:
    """The scripts of these names, from this folder."""
    return "".join((files(__package__) / f"{name}.js").read_text("utf-8") for name in names)


def with_additions(page: str, additions: Sequence[Addition], frame: Frame) -> str:
    """Their styles go before the page's own, so that a user's `own.css` has the last word."""
    if not additions:
        return page
    look = frame.look
    common = {"theme": Theme.of(look), "look": look, "paper": frame.paper}
    styles = render("web/additions.css", look.templates, **common)
    markup = "".join(render(a.template, look.templates, **common, **a.context) for a in additions)
    # The braces keep each script's names to itself.
    scripts = "".join(
        f'<script>\n"use strict";\n{{\n{a.script}\n}}\n</script>\n' for a in additions
    )
    page = _inserted(page, r"<body[^>]*>", f"\n{markup}")
    page = _inserted(page, r"(?=</body>)", scripts)
    return _inserted(page, r"(?=<style|</head>)", f"<style>\n{styles}\n</style>\n")


def _inserted(page: str, after: str, text: str) -> str:
    """HTML may leave out any of these tags, and then the text goes at the end."""
    found = re.search(after, page, re.IGNORECASE)
    place = found.end() if found else len(page)
    return page[:place] + text + page[place:]
