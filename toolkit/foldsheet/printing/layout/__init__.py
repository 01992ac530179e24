"""The blocks that pages are made of. They are measured here, so no engine decides a break.

All lengths are in points. A block knows its least `height(width)`, and how much more it could
put to use. `Stack` and `Row` arrange blocks, and share out the room that is left over:

    table = Table([Column("Bet size", ["½ pot", "Pot"], left=True), Column("MDF", ["67%", "50%"])])
    body = Row(
        [
            titled("How much must you defend?", "A hint on how to read it.", table),
            Panel(Text([strong("A baseline: "), "it guards against pure bluffs."])),
        ],
        shares=[2, 1],
    )

A `Table` that is too large gives `parts` that fit, and `paginate` deals blocks out to pages.
A new kind of block subclasses `Block`, and names a template that sees `block`, `box` and `theme`.
See `foldsheet.printing.document` for the pages that hold them.
"""

from foldsheet.printing.layout.blocks import (
    GAP,
    Block,
    Box,
    Columns,
    Panel,
    Placed,
    Row,
    Stack,
    paginate,
)
from foldsheet.printing.layout.plot import Line, Mark, Plot
from foldsheet.printing.layout.scales import Scale, round_scale
from foldsheet.printing.layout.table import Cell, Column, Table
from foldsheet.printing.layout.text import BODY, HEADING, HINT, Run, Style, Text, strong, titled

__all__ = [
    "BODY",
    "GAP",
    "HEADING",
    "HINT",
    "Block",
    "Box",
    "Cell",
    "Column",
    "Columns",
    "Line",
    "Mark",
    "Panel",
    "Placed",
    "Plot",
    "Row",
    "Run",
    "Scale",
    "Stack",
    "Style",
    "Table",
    "Text",
    "paginate",
    "round_scale",
    "strong",
    "titled",
]
