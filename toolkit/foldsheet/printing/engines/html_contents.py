"""Reads from the HTML what a browser leaves out of its PDF."""

import re
from html.parser import HTMLParser

from foldsheet.printing.engines.printout import Bookmark

_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_UNSEEN = {"desc", "script", "style", "title"}
_PAGE_ID = re.compile(r"page-\d+")


class HtmlContents(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.authors: list[str] = []
        self.language = ""
        self.bookmarks: list[Bookmark] = []
        self.first_page_of: dict[str, int] = {}  # for each character
        self._pages_begun = 0
        self._heading = ""
        self._seen = True
        self.feed(html)
        self.close()

    @property
    def _page(self) -> int:
        return max(self._pages_begun - 1, 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if _PAGE_ID.fullmatch(attributes.get("id", "")):
            self._pages_begun += 1
        if tag == "html":
            self.language = attributes.get("lang", "")
        elif tag == "meta" and attributes.get("name") == "author":
            self.authors.append(attributes.get("content", ""))
        elif tag in _HEADING_LEVELS:
            self._heading = ""
        elif tag == "br":
            self._heading += " "
        self._seen = tag not in _UNSEEN

    def handle_endtag(self, tag: str) -> None:
        self._seen = True
        if tag in _HEADING_LEVELS and (label := " ".join(self._heading.split())):
            self.bookmarks.append(Bookmark(_HEADING_LEVELS[tag], label, self._page))

    def handle_data(self, data: str) -> None:
        if self._seen:
            self._heading += data
            for character in data:
                self.first_page_of.setdefault(character, self._page)
