"""The blocks that pages are made of. They are measured here, so no engine decides a break.

All lengths are in points. A block knows its least `height(width)`, and how much more it could
put to use. `Stack` and `Row` arrange blocks, and share out the room that is left over:

    table = TableBlock([Column("Bet", ["½ pot", "Pot"], left=True), Column("MDF", ["67%", "50%"])])
    body = Row(
        [
            titled("How much must you defend?", "A hint on how to read it.", table),
            Panel(Text([strong("A baseline: "), "it guards against pure bluffs."])),
        ],
        shares=[2, 1],
    )

A table that is too large gives `parts` that fit. `paginate` fills pages with blocks, and with
each `Section` of rows that may run on from page to page.
A new picture subclasses `Drawing`, and gives the marks of `foldsheet.printing.layout.marks`.
See `foldsheet.printing.document` for the pages that hold them.
"""

from foldsheet.printing.layout.blocks import (
    GAP,
    Block,
    Drawing,
    Panel,
    Placed,
    Row,
    Stack,
    TwoColumns,
)
from foldsheet.printing.layout.box import Box
from foldsheet.printing.layout.paging import Section, fill_pages, paginate
from foldsheet.printing.layout.plot import Plot, Ring, Series
from foldsheet.printing.layout.scales import Scale, round_scale
from foldsheet.printing.layout.table import Cell, Column, TableBlock
from foldsheet.printing.layout.text import BODY, HEADING, HINT, Run, Text, TextStyle, strong, titled

__all__ = [
    "BODY",
    "GAP",
    "HEADING",
    "HINT",
    "Block",
    "Box",
    "Cell",
    "Column",
    "Drawing",
    "Panel",
    "Placed",
    "Plot",
    "Ring",
    "Row",
    "Run",
    "Scale",
    "Section",
    "Series",
    "Stack",
    "TableBlock",
    "Text",
    "TextStyle",
    "TwoColumns",
    "fill_pages",
    "paginate",
    "round_scale",
    "strong",
    "titled",
]
