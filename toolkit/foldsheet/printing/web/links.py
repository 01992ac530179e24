"""The bar of links at the top of a web page."""

from collections.abc import Sequence
from typing import NamedTuple

from foldsheet.printing.web.additions import Addition, script_of


class Link(NamedTuple):
    label: str
    page: int
    heading: str = ""  # on that page, to which it leads where scripts run


def links_bar(links: Sequence[Link]) -> Addition:
    return Addition("web/links.html", {"links": links}, script_of("links"))
