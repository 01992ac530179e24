import numpy as np
from foldsheet.documents.terminal.table import DataColumn, FlatTable

from foldsheet.poker.quantity import Unit
from foldsheet.render.terminal import MARKDOWN, TEXT, table_lines
from foldsheet.study.values.notation import Notation

COLUMNS = [DataColumn("who", "Who"), DataColumn("gain", "Net gain", Unit.GAIN)]


def lines(style, *chunks, unit=""):
    table = FlatTable(COLUMNS, lambda: [list(map(np.array, chunk)) for chunk in chunks])
    return "".join(table_lines(table.for_people(Notation(unit)), style)).splitlines()


def test_text_lines_up_under_a_header_that_wraps():
    assert lines(TEXT, (["日本語", "Zoe\u0308"], [1.005, -20])) == [
        "           Net",
        "Who       gain",
        "------  ------",
        "日本語   +1.01",
        "Zoe\u0308     −20.00",
    ]


def test_markdown_has_one_header_line_with_the_unit():
    assert lines(MARKDOWN, (["a"], [0]), unit="bb") == [
        "| Who | Net gain (bb) |",
        "| --- | ------------: |",
        "| a   |          0.00 |",
    ]


def test_a_later_chunk_is_never_cut_to_fit():
    assert lines(TEXT, (["a"], [1]), (["a longer one"], [1e6]))[-1] == "a longer one  +1,000,000.00"


def test_text_cannot_act_on_a_terminal():
    [*_, line] = lines(TEXT, (["\x1b[2Ja\nb\x9b\u202e"], [1]))
    assert line == "\ufffd[2Ja b\ufffd\ufffd  +1.00"


def test_text_is_not_markup():
    [*_, line] = lines(MARKDOWN, (["<b>a|*b*[c](d)"], [1]))
    assert line.startswith(r"| \<b\>a\|\*b\*\[c\](d) |")
