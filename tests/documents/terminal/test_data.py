import codecs
import csv
import io
import json
import math

import numpy as np
import pytest
from foldsheet.documents.terminal.data import as_csv, as_json, write_csv
from foldsheet.documents.terminal.table import DataColumn, FlatTable
from hypothesis import given
from hypothesis import strategies as st

from foldsheet.poker.quantity import Unit

NOTE, POT, EV = (
    DataColumn("note", ""),
    DataColumn("pot", "", Unit.AMOUNT),
    DataColumn("ev", "", Unit.GAIN),
)
numbers = st.floats(allow_infinity=False)
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"))


def table_of(columns, rows, size=2):
    chunks = [rows[start : start + size] for start in range(0, len(rows), size)]
    return FlatTable(columns, lambda: [list(map(np.array, zip(*c, strict=True))) for c in chunks])


def csv_rows(table):
    return list(csv.reader(io.StringIO(b"".join(as_csv(table)).decode(), newline="")))


@given(st.lists(st.tuples(numbers, texts, numbers), min_size=1, max_size=5))
def test_every_number_and_text_reads_back_exactly(rows):
    table = table_of([POT, NOTE, EV], rows)
    wanted = [[None if each != each else each for each in row] for row in rows]
    assert [list(row.values()) for row in json.loads(b"".join(as_json(table)))] == wanted
    header, *written = csv_rows(table)
    assert header == ["pot", "note", "ev"]
    assert wanted == [
        [float(pot) if pot else None, note.removeprefix("'"), float(ev) if ev else None]
        for pot, note, ev in written
    ]


def test_zero_has_no_sign_and_a_blank_is_empty():
    table = table_of([POT, EV], [(math.nan, -0.0)])
    assert b"".join(as_csv(table)) == b"pot,ev\n,0.0\n"
    assert b"".join(as_json(table)) == b'[\n{"pot": null, "ev": 0.0}\n]\n'


def test_a_row_of_one_blank_is_still_a_row():
    assert csv_rows(table_of([POT], [(math.nan,), (1.0,)])) == [["pot"], [""], ["1.0"]]


@pytest.mark.parametrize("text", ["=1+1", "+1+A1", "-1-A1", "@x", "'a", "\tx", "\rx"])
def test_text_that_a_spreadsheet_would_run_is_marked_as_text(text):
    table = table_of([DataColumn(text, "")], [(text,)])
    assert csv_rows(table) == [["'" + text]] * 2


def test_a_header_is_no_template():
    table = table_of([DataColumn("100%b {x}", "")], [("null",)])
    assert json.loads(b"".join(as_json(table))) == [{"100%b {x}": "null"}]


@pytest.mark.parametrize(("last", "mark"), [("plain", b""), ("Zoë", codecs.BOM_UTF8)])
def test_only_a_file_that_needs_a_byte_order_mark_has_one(tmp_path, last, mark):
    table = table_of([NOTE], [("a",), ("b",), (last,)])
    write_csv(table, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == mark + f"note\na\nb\n{last}\n".encode()
