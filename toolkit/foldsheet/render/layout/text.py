"""Text, broken into lines here so that it is the same height in every engine."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from foldsheet.render.fonts import characters_within, text_width
from foldsheet.render.layout.blocks import Block, Placed, Stack
from foldsheet.render.layout.marks import Box

# A number stays with a short unit after it, such as "bb", and "=" with what follows it.
_WORD = re.compile(r"(?:= )?[^ ]+(?:(?<=\d) [^\W\d]{1,2}\b[^ ]*)? *| +")


class Run(NamedTuple):
    """Some words that differ from their paragraph. A tone is the name of a theme's colour."""

    text: str
    strong: bool = False
    tone: str = ""
    whole: bool = False  # starts a new line rather than break, if a line can hold it


def strong(text: str, tone: str = "") -> Run:
    return Run(text, True, tone)


@dataclass(frozen=True)
class TextStyle:
    size: float = 10
    leading: float = 1.3
    strong: bool = False
    tone: str = "ink"
    align: str = "left"
    tag: str = "p"  # h1, h2 and h3 become bookmarks
    role: str = "body"  # its class in the style sheets

    @property
    def line_height(self) -> float:
        return self.size * self.leading

    @property
    def heading_level(self) -> int | None:
        return int(self.tag[1]) if self.tag.startswith("h") else None


BODY = TextStyle()
HINT = TextStyle(size=9, tone="muted", role="hint")
HEADING = TextStyle(size=13, leading=1.2, strong=True, tone="lead", tag="h2", role="heading")


@dataclass(frozen=True)
class Text(Block):
    """A paragraph. Beyond `most_lines` it ends in an ellipsis. Suit signs are drawn."""

    template = "pages/text.html"
    content: str | Sequence[str | Run]
    style: TextStyle = BODY
    most_lines: int | None = None
    link: int | None = None  # the number of a page that it leads to
    rest: Sequence[Run] = ()  # what runs on in the next column, and on a phone follows at once

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        pieces = [self.content] if isinstance(self.content, str) else self.content
        runs = (Run(piece) if isinstance(piece, str) else piece for piece in pieces)
        return tuple(r if r.text.isprintable() else _on_one_line(r) for r in runs)

    def width(self) -> float:
        """The paragraph's width on a single line."""
        return sum(_width(run, self.style) for run in self.runs)

    def height(self, width: float) -> float:
        return len(self.lines(width)) * self.style.line_height

    def place(self, box: Box) -> Iterator[Placed]:
        return super().place(box) if self.lines(box.width) else iter(())

    def lines(self, width: float) -> list[list[Run]]:
        lines = _wrapped(self.runs, self.style, width)
        if self.most_lines is None or len(lines) <= self.most_lines:
            return lines
        *whole, last = lines[: self.most_lines]
        room = width - _width(Run("…"), self.style)
        *start, end = _wrapped(tuple(last), self.style, room)[0]
        return [*whole, [*start, end._replace(text=end.text.rstrip() + "…")]]


def titled(title: str, hint: str, block: Block) -> Stack:
    """A block under a heading, and a line on how to read it."""
    above = [Text(title, HEADING), *([Text(hint, HINT)] if hint else [])]
    return Stack([Stack(above, gap=1), block], gap=5)


def _on_one_line(run: Run) -> Run:
    """Typst would obey a line break, where HTML shows a space."""
    return run._replace(text=re.sub(r"[\t-\r\x85\u2028\u2029]", " ", run.text))


def _width(run: Run, style: TextStyle) -> float:
    return text_width(run.text, style.size, strong=run.strong or style.strong)


@lru_cache(maxsize=4096)
def _wrapped(runs: tuple[Run, ...], style: TextStyle, width: float) -> list[list[Run]]:
    """A line keeps its last space, so that the lines still read as one where they flow."""
    lines: list[list[Run]] = []
    used = 0.0
    for word in _words(runs, style, width):
        visible = word._replace(text=word.text.rstrip(" "))
        if not lines or (visible.text and used + _width(visible, style) > width + 0.01):
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += _width(word, style)
    return [_joined(line) for line in lines]


def _words(runs: tuple[Run, ...], style: TextStyle, width: float) -> Iterator[Run]:
    """A word that is longer than a line comes in pieces."""
    for run in runs:
        is_strong = run.strong or style.strong
        is_kept = run.whole and _width(run, style) <= width
        for word in [run.text] if is_kept else _WORD.findall(run.text):
            while word:
                fitting = characters_within(word, width + 0.01, style.size, strong=is_strong)
                count = len(word) if fitting >= len(word.rstrip(" ")) else max(1, fitting)
                yield run._replace(text=word[:count])
                word = word[count:]


def _joined(words: list[Run]) -> list[Run]:
    alike = groupby(words, key=lambda word: (word.strong, word.tone))
    return [Run("".join(word.text for word in group), *look) for look, group in alike]
