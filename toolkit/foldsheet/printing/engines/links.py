"""Carries links between pages through batching.

An engine drops a link whose target is in another batch. So each travels as a link to a web
address that cannot exist, and is pointed at its page when the batches are joined.
"""

import re

STAND_IN = "https://foldsheet.invalid/page/"
_LINK_TO_PAGE = re.compile(r"""(<a\s[^<>]*?href=["'])#page-(?=\d+["'])""")


def with_links_set_aside(html: str) -> str:
    return _LINK_TO_PAGE.sub(rf"\1{STAND_IN}", html)


def page_meant_by(address: str) -> int | None:
    """The zero-based page for which an address stands in, if it does."""
    return int(address.removeprefix(STAND_IN)) - 1 if address.startswith(STAND_IN) else None
