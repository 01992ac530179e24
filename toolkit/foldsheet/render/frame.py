"""The paper, and all that stands in the same place on every page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from foldsheet.base.files.paths import CREATOR
from foldsheet.render.layout.blocks import GAP, Block, Placed, Stack, rule
from foldsheet.render.layout.marks import Box
from foldsheet.render.layout.paging import Section, paginate
from foldsheet.render.layout.text import Run, Text, TextStyle, strong
from foldsheet.study.branding import PrintSettings

MARGIN = 32.0  # 11 mm, which home printers reach
PREFACE_GAP = 12.0
_PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_HEADING = TextStyle(size=23, leading=1.2, tag="h1", role="page-heading")
_LEAST_HEADING_SIZE = 11
_TITLE = TextStyle(size=11.5, leading=1.2, strong=True, align="right", role="mark")
_AUTHOR = TextStyle(size=9.5, leading=1.2, tone="muted", align="right", role="mark")
_LONG_BRANDING = TextStyle(size=9, leading=1.25, role="mark")
_FOOT = TextStyle(size=8, leading=1.25, tone="muted", role="foot")
_FOOT_LINES = 2
_NUMBER_WIDTH = 90
_LOGO_HEIGHT, _WIDEST_LOGO = 30.0, 100.0


@dataclass(frozen=True)
class Page:
    heading: str
    subheading: str
    body: Block
    footnote: str = ""  # what the figures assume
    preface: Block | None = None  # stands above the body, but is read before the heading


@dataclass(frozen=True)
class LogoPicture(Block):
    template = "pages/logo.html"
    aspect: float

    def height(self, width: float) -> float:
        return width / self.aspect


@dataclass(frozen=True)
class Frame:
    """A page's body must fit `width` and `height`, which are the same on every page."""

    look: PrintSettings
    portrait: bool = False

    @property
    def paper(self) -> Box:
        short, long = _PAPERS[self.look.paper]
        return Box(0, 0, short, long) if self.portrait else Box(0, 0, long, short)

    @property
    def width(self) -> float:
        return self.paper.width - 2 * MARGIN

    @property
    def height(self) -> float:
        return self._foot_top - 10 - self._body_top

    def pages(
        self,
        heading: str,
        subheading: str,
        items: Iterable[Block | Section],
        footnote: str = "",
        gap: float = GAP,
    ) -> list[Page]:
        """As many pages as the items fill, one below another."""
        bodies = paginate(items, self.width, self.height, gap)
        return [Page(heading, subheading, body, footnote) for body in bodies]

    def placed(self, page: Page, number: int, pages: int) -> dict[str, list[Placed]]:
        """The blocks of a page's header, body and footer."""
        room, preface = Box(MARGIN, self._body_top, self.width, self.height), []
        if page.preface:
            preface = list(page.preface.place(room))
            used = page.preface.height(self.width) + PREFACE_GAP
            room = room._replace(top=room.top + used, height=room.height - used)
        return {
            "header": [*preface, *self._header(page)],
            "body": list(page.body.place(room)),
            "footer": list(self._footer(page.footnote, f"{CREATOR} · {number} of {pages}")),
        }

    def _header(self, page: Page) -> Iterator[Placed]:
        right = MARGIN + self.width
        if self._long_branding:
            yield from self._long_branding.place(Box(MARGIN, MARGIN, self.width, self._head_top))
        if logo := self.look.logo:
            width = min(_WIDEST_LOGO, _LOGO_HEIGHT * logo.aspect)
            yield from self._in_head(LogoPicture(logo.aspect), right - width, width)
            right -= width + 10
        if self._corner_branding and not self._long_branding:
            width = max(text.width() for text in self._corner_branding) + 1
            yield from self._in_head(Stack(self._corner_branding, gap=0), right - width, width)
            right -= width + 14
        yield from self._in_head(_heading(page, right - MARGIN), MARGIN, right - MARGIN)
        yield from rule("accent", 1.6).place(Box(MARGIN, self._body_top - 13, self.width, 2))

    def _in_head(self, block: Block, left: float, width: float) -> Iterator[Placed]:
        height = block.height(width)
        return block.place(Box(left, self._head_top + (_LOGO_HEIGHT - height) / 2, width, height))

    def _footer(self, footnote: str, number: str) -> Iterator[Placed]:
        room = Box(MARGIN, self._foot_top + 4, self.width, _FOOT_LINES * _FOOT.line_height)
        yield from rule().place(room._replace(top=self._foot_top))
        if footnote:
            note = Text(footnote, _FOOT, _FOOT_LINES)
            yield from note.place(room._replace(width=self.width - _NUMBER_WIDTH))
        corner = room._replace(left=MARGIN + self.width - _NUMBER_WIDTH, width=_NUMBER_WIDTH)
        yield from Text(number, replace(_FOOT, align="right")).place(corner)

    @cached_property
    def _corner_branding(self) -> list[Text]:
        texts = (Text(self.look.title, _TITLE), Text(self.look.author, _AUTHOR))
        return [text for text in texts if text.content]

    @cached_property
    def _long_branding(self) -> Text | None:
        """A title and an author that are too long for the corner go above the heading."""
        if all(text.width() <= self.width * 0.3 for text in self._corner_branding):
            return None
        title, author = self.look.title, self.look.author
        by = Run(f" · {author}" if title and author else author, tone="muted")
        return Text([strong(title), by], _LONG_BRANDING)

    @cached_property
    def _head_top(self) -> float:
        return MARGIN + (self._long_branding.height(self.width) + 2 if self._long_branding else 0)

    @property
    def _body_top(self) -> float:
        return self._head_top + _LOGO_HEIGHT + 17

    @property
    def _foot_top(self) -> float:
        return self.paper.height - MARGIN - _FOOT_LINES * _FOOT.line_height - 4


def _heading(page: Page, width: float) -> Text:
    """The page's heading, as large as fits on one line, or else small on two."""
    runs = [strong(page.heading, "lead"), Run(f" · {page.subheading}" if page.subheading else "")]
    size = min(_HEADING.size, _HEADING.size * (width - 1) / max(1, Text(runs, _HEADING).width()))
    return Text(runs, replace(_HEADING, size=max(size, _LEAST_HEADING_SIZE)), most_lines=2)
