"""Runs sections down the pages. A long one begins in whatever room is left, and goes on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from foldsheet.printing.layout import GAP, HEADING, HINT, Block, Stack, Text
from foldsheet.printing.report.tables import ROW_HEIGHT

_FEWEST_ROWS = 3  # fewer are not worth starting a table for


@dataclass(frozen=True)
class Section:
    """`part` gives the block for a run of its rows."""

    title: str
    hint: str
    rows: int
    part: Callable[[slice], Block]
    columns: int = 1  # rows that stand side by side


def flow(items: Iterable[Block | Section], width: float, height: float) -> list[Stack]:
    pages: list[list[Block]] = [[]]

    def room() -> float:
        return height - sum(block.height(width) + GAP for block in pages[-1])

    def add(block: Block) -> None:
        if pages[-1] and block.height(width) > room():
            pages.append([])
        pages[-1].append(block)

    for item in items:
        if isinstance(item, Block):
            add(item)
            continue
        start = 0
        while start < item.rows:
            needed = _titled(item, start, start + _FEWEST_ROWS * item.columns).height(width)
            if needed > room():
                pages.append([])
            stop = start + item.columns * (_FEWEST_ROWS + int((room() - needed) / ROW_HEIGHT))
            while (block := _titled(item, start, stop)).height(width) > room():
                stop -= item.columns  # a wider figure has broken a heading in another place
            add(block)
            start = stop
    return [Stack(blocks) for blocks in pages if blocks]


def _titled(section: Section, start: int, stop: int) -> Block:
    if start:
        above = [Text(f"{section.title} (continued)", replace(HEADING, tag="p"))]
    else:
        above = [Text(section.title, HEADING), Text(section.hint, HINT)]
    return Stack([Stack(above, gap=1), section.part(slice(start, stop))], gap=5)
