"""Blocks that several documents share: a row of large figures, and a note with a bold lead."""

from collections.abc import Mapping

from foldsheet.printing.layout import BODY, HINT, Block, Panel, Row, Stack, Text, TextStyle, strong
from foldsheet.wording.note import Note

FIGURE = TextStyle(size=21, leading=1.15, strong=True, tone="lead", role="figure")
_MOST_LINES = 8  # only a very long range takes more


def tiles(figures: Mapping[str, str]) -> Block:
    """Each figure above the words that are its key."""
    stacks = [Stack([Text(n, FIGURE, 1), Text(words, HINT)], gap=0) for words, n in figures.items()]
    return Row([Panel(stack) for stack in stacks], gap=10)


def note_text(note: Note, style: TextStyle = BODY) -> Text:
    return Text([strong(f"{note.lead}: "), note.text], style, _MOST_LINES)
