"""Tables for programs: CSV and JSON."""

import codecs
import csv
import io
from random import Random

import pytest

import foldsheet
from tests.support.command import succeed

SIGNS = "ab1 ,;\"'\t\n\\=+-@%{}[]é日\N{GRINNING FACE}\N{LINE SEPARATOR}\x1b"


@pytest.fixture
def listed(tmp_path):
    def write(*rows):
        with (spots := tmp_path / "spots.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return spots

    return write


def csv_rows(flags, *source):
    shown = succeed(f"table --format csv {flags}", *source).out
    return list(csv.reader(io.StringIO(shown, newline="")))


def test_every_number_and_text_reads_back_exactly(listed):
    dice = Random(1)
    notes = ["a" + "".join(dice.choices(SIGNS, k=dice.randrange(9))) + "z" for _ in range(250)]
    notes = [note.replace(",", "") if "\n" in note else note for note in notes]  # or it is two rows
    pots = [f"{10 ** dice.uniform(-3, 9):.12f}" for _ in notes]
    stacks = [dice.choice(["", pot]) for pot in pots]
    spots = listed(("Note", "Pot", "Stack"), *zip(notes, pots, stacks, strict=True))
    frame = foldsheet.table(spots, bet="1/3", equity=0.1, columns="pot,stack,called_ev")
    assert frame.Note.tolist() == notes
    wanted = [[None if each != each else each for each in row] for row in frame.to_numpy().tolist()]
    flags = "--bet 1/3 --equity 10% --columns pot,stack,called_ev"
    assert [
        [*row.values()] for row in succeed(f"table --format json {flags}", spots).json
    ] == wanted
    header, *rows = csv_rows(flags, spots)
    assert header == ["Note", "pot", "stack", "called_ev"]
    assert [[note, *(float(n) if n else None for n in row)] for note, *row in rows] == wanted


def test_zero_has_no_sign_and_a_blank_is_empty():
    line = "table --bet pot --equity 0% --fold 50% --columns stack,ev --format"
    assert succeed(f"{line} csv").out == "stack,ev\n,0.0\n"
    assert succeed(f"{line} json").out == '[\n{"stack": null, "ev": 0.0}\n]\n'


def test_a_row_of_one_blank_is_still_a_row():
    rows = csv_rows("--bet pot --equity 0% --stack none,1 --columns stack")
    assert rows == [["stack"], [""], ["1.0"]]


@pytest.mark.parametrize("text", ["=A1+1", "+1+A1", "-1-A1", "@x", "'a"])
def test_text_that_a_spreadsheet_would_run_is_marked_as_text(listed, text):
    rows = csv_rows("--bet pot --columns pot", listed(("Pot", text), (1, text)))
    assert [row[0] for row in rows] == ["'" + text] * 2


@pytest.mark.parametrize("space", ["\t", "\r"])
def test_white_space_hides_no_formula(listed, space):
    _, (note, _) = csv_rows("--bet pot --columns pot", listed(("Note", "Pot"), (space + "=1", 1)))
    assert note.startswith("'")


def test_a_header_is_no_template(listed):
    spots = listed(("100%b {x}", "Pot"), ("null", 1))
    shown = succeed("table --bet pot --columns pot --format json", spots)
    assert shown.json == [{"100%b {x}": "null", "pot": 1}]


@pytest.mark.parametrize(("last", "mark"), [("plain", b""), ("Zoë", codecs.BOM_UTF8)])
def test_only_a_file_that_needs_a_byte_order_mark_has_one(listed, tmp_path, last, mark):
    spots = listed(("Note", "Pot"), ("a", 1), (last, 2))
    [path] = foldsheet.build(spots, bet="pot", columns="pot", format="csv", out=tmp_path / "out")
    assert path.read_bytes() == mark + f"Note,pot\na,1.0\n{last},2.0\n".encode()
