"""Inputs that would otherwise be guessed at, ignored, or counted in vain."""

import itertools

import pytest

import foldsheet
from foldsheet.poker.cards.showdown import Showdown
from tests.support.command import attempt, succeed


def test_an_empty_pot_is_refused_unless_a_flag_fills_it(tmp_path):
    (spots := tmp_path / "spots.csv").write_text("pot,bet\n60,1/2\n,1/2\n", encoding="utf-8")
    refused = attempt("table", spots)
    assert refused.code == 1
    assert "row 3, pot (cell A3): The pot is empty. Fill it in, or give" in refused.err
    assert foldsheet.table(spots, pot=20)["bet"].tolist() == [30, 10]


def test_a_flag_that_no_printed_chart_uses_is_named(tmp_path):
    line = "build --charts streets,multiway --check-equity 40% --format pdf --out"
    said = succeed(line, tmp_path).err
    assert "--check-equity does nothing in the streets and multiway charts." in said
    assert "does nothing" not in succeed(line.replace("pdf", "pdf,csv"), tmp_path).err


def test_a_range_report_that_is_too_long_is_refused_before_any_count(tmp_path, monkeypatch):
    boards = itertools.combinations([rank + suit for rank in "3456789TJQK" for suit in "cd"], 3)
    rows = [f"20,1/2,AhKh,{''.join(board)},22+" for board in itertools.islice(boards, 1200)]
    (spots := tmp_path / "spots.csv").write_text(
        "\n".join(["pot,bet,hand,board,their range", *rows, *rows]), encoding="utf-8"
    )
    for counted in ("won", "defence_by_strength"):
        monkeypatch.setattr(Showdown, counted, property(lambda _: pytest.fail("It was counted.")))
    assert "pages, and may have 500" in attempt("report --out", tmp_path, spots).err


def test_a_pot_of_nothing_stands_where_a_flag_gives_their_bet(tmp_path):
    (spots := tmp_path / "spots.csv").write_text("pot,bet\n0,3x\n", encoding="utf-8")
    assert foldsheet.table(spots, facing=2)["bet"].tolist() == [6]


def test_a_table_of_raises_beside_one_of_bets_states_their_bet():
    assert "Their bet 50" in succeed("table --chart mdf --facing 0,50").out


def test_only_an_opponent_who_shifts_your_equity_is_said_to(tmp_path):
    (study := tmp_path / "study.toml").write_text(
        '[opponents.plain]\nfold = "30%"\n[opponents.sticky]\nfold = "20%"\nequity_shift = "5%"',
        encoding="utf-8",
    )
    said = {name: succeed(f"table --chart ev --fold {name}", study) for name in ("plain", "sticky")}
    assert [name for name in said if "shifts your equity" in said[name].prose] == ["sticky"]
