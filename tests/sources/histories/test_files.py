"""Histories as rooms and people save them, and files that are something else."""

import csv
import io
import zipfile

import pytest

import foldsheet
from foldsheet import FoldsheetError
from foldsheet.base import limits
from tests.support.hands import (
    ROOM_FILES,
    fixture,
    measured,
    read,
)
from tests.support.internals import read_histories_in_pieces

TEXTS = [name for name in ROOM_FILES if name.endswith(".txt")]


@pytest.mark.parametrize(
    ("encoding", "ending"),
    [
        *((each, "\r\n") for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        *((each, ending) for each in ("utf-8", "utf-16") for ending in ("\r", " \n", "\r\r\n")),
    ],
)
def test_encodings_and_line_ends_change_nothing(encoding, ending):
    text = "\n".join(map(fixture, TEXTS))
    assert read(text.replace("\n", ending).encode(encoding)) == read(text)


@pytest.mark.parametrize("size", [61, 200, 1000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_hand_may_straddle_two_pieces(monkeypatch, size, encoding):
    data = "\n".join(map(fixture, TEXTS)).replace("\n", "\r\n").encode(encoding)
    whole = read(data)
    read_histories_in_pieces(monkeypatch, size - size % 2 * (encoding == "utf-16"))
    assert (read(data), whole.hands, whole.left_out) == (whole, 11, {})


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("step", [1, -1])
def test_a_pokernow_log_survives_a_spreadsheet(separator, step):
    header, *rows = csv.reader(fixture("pokernow.csv").splitlines())
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(
        [["Tuesday"], [], *(["", *row[::-1]] for row in [header, *rows[::step]])]
    )
    assert read(saved.getvalue()) == read(fixture("pokernow.csv"))


def test_files_that_were_joined_without_a_break_are_all_read():
    joined = b"".join(fixture(name).rstrip().encode("utf-8-sig") for name in TEXTS)
    assert read(joined).hands == 11


def test_folders_and_zips_are_searched_without_their_clutter(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/a.txt").write_text(fixture("acr.txt"), encoding="utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "summary.txt").write_text("Tournament #5, Hold'em No Limit", encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "more.ZIP", "w") as archive:
        archive.writestr("../../b.csv", fixture("pokernow.csv"))
        archive.writestr("__MACOSX/._b.csv", b"\0\5")
    before = sorted(tmp_path.rglob("*"))
    found = measured(tmp_path)
    assert (found.hands, sorted(found.ids), found.left_out) == (4, ["1", "2", "401"], {})
    assert sorted(tmp_path.rglob("*")) == before


def test_a_zip_that_unpacks_beyond_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_ZIP_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / "large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", " " * 3 * 2**20)
    with pytest.raises(FoldsheetError, match="unpacks to 3 MB, and the limit is 1 MB"):
        foldsheet.hands(tmp_path / "large.zip", out=tmp_path / "out")


def test_a_damaged_part_of_a_zip_is_named_and_the_others_are_read(tmp_path):
    path = tmp_path / "hands.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", fixture("acr.txt"))
        archive.writestr("b.txt", fixture("ggpoker.txt"))
    path.write_bytes(path.read_bytes().replace(b"[Js Jc]", b"[Js Jd]"))
    found = measured(path)
    assert (found.hands, set(found.column("room"))) == (2, {"GGPoker"})
    assert [*found.left_out.values()] == [1]
    assert f"a.txt in {path}" in found.said


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("#Game No : 1\n***** 888poker Hand History for Game 1 *****\n", "from 888poker"),
        ("***** Hand History for Game 1 *****\nSeat 1: A ( $5 USD )\n", "from partypoker"),
        ('<?xml version="1.0"?>\n<session sessioncode="1">\n', "from iPoker"),
        ("CoinPoker Hand #1: Hold'em No Limit (1/2)\nSeat 1: A (9 in chips)\n", "from CoinPoker"),
        ("Some Hand #1: NLH\nSeat 1: A (9 in chips)\n*** HOLE CARDS ***\n", "from an unknown room"),
        ("PokerStars Hand Nr. 1: Hold'em No Limit\nPlatz 1: A (9 in Chips)\n", "in German"),
        ("Раздача PokerStars №1: Холдем\nМесто 1: A (9 фишек)\n", "in Russian"),
        ("PokerStars 1\nIstuin 1: A\n*** FLOPPI ***\n", "in another language than English"),
        ("variant = 'NT'\nantes = [0, 0]\nactions = []\n", "in the PHH format"),
        ('[1]\nvariant = "NT"\nstarting_stacks = [9, 9]\n', "in the PHH format"),
        ("pot,bet\n100,50\n", "without hands"),
    ],
)
def test_what_is_not_read_is_named(text, named):
    found = read(text)
    assert (found.hands, found.left_out) == (0, {named: 1})
    assert "0.txt" in found.said


def test_a_player_may_be_named_after_another_room():
    assert read(fixture("pokerstars.txt").replace("Late", "888poker")).hands == 3
