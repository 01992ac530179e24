"""Keeps a user's text from acting on a terminal or a markdown viewer."""

import re

# Controls, and the marks that turn the rest of a line round.
_ACTIVE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$]")


def for_terminal(text: str) -> str:
    """Replaces the signs that would act on a terminal. Tabs and line ends stay."""
    return _ACTIVE.sub("\ufffd", text)


def on_one_line(text: str) -> str:
    return for_terminal(" ".join(text.split()))


def for_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", on_one_line(text))
