"""Sentences, sums and tables as the indented lines of an explanation."""

import textwrap
from collections.abc import Iterator, Sequence

from foldsheet.analysis.listing import ListedColumn, Listing
from foldsheet.analysis.wording.worked_sums import Sum
from foldsheet.documents.tables import listing_table
from foldsheet.render.terminal import LINE_LENGTH, TEXT, lines_of
from foldsheet.study.values.notation import Notation

INDENT = "  "


def wrapped(*sentences: str) -> list[str]:
    return [
        textwrap.fill(
            text,
            LINE_LENGTH,
            initial_indent=INDENT,
            subsequent_indent=INDENT,
            break_on_hyphens=False,
        )
        for text in sentences
    ]


def sum_lines(step: Sum) -> Iterator[str]:
    if len(whole := f"{INDENT}{step}") <= LINE_LENGTH:
        yield whole
    else:
        yield f"{INDENT}{step.label} = {step.words}"
        yield f"{INDENT}{' ' * len(step.label)} = {step.numbers} = {step.result}"


def indented_table(columns: Sequence[ListedColumn], notation: Notation) -> Iterator[str]:
    table = listing_table(Listing("", "", columns), notation)
    return (INDENT + line for line in "".join(lines_of(table, TEXT)).splitlines())
