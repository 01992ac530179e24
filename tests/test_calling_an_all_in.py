"""Calling an all-in gets every document, and each agrees with a count of the chips."""

import re
import shlex
from fractions import Fraction

import openpyxl
import pypdfium2
import pytest

import foldsheet
from tests.support.command import attempt, succeed
from tests.support.spreadsheets import (
    differences,
    edited,
    formula_cells,
    ironcalc_values,
    named,
    spoiled,
    stored_values,
)

DRAW = {"pot": 120, "facing": 80, "stack": 80, "outs": 9}
BUBBLE = {
    "stacks": "14,0,25,40",
    "payouts": "50,30,20",
    "pot": 0,
    "facing": 20,
    "invested": 1,
    "equity": "55%",
}
CARDS = {"pot": 60, "facing": 90, "stack": 70, "hand": "9h8h", "board": "Kh7h2c"}
CARDS["their_range"] = "KQ,KJ,77,22,AK"
RAKED = {"pot": 30, "facing": 25, "stack": 25, "equity": "42%", "rake": "10%", "rake_cap": 5}
TURN = DRAW | {"outs": 7, "street": "turn"}
SPOTS = pytest.mark.parametrize("spot", [DRAW, TURN, BUBBLE, CARDS, RAKED])


def flags(spot):
    return shlex.join(f"--{name.replace('_', '-')}={each}" for name, each in spot.items())


def text_of(pdf):
    pages = pypdfium2.PdfDocument(pdf.read_bytes())
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def signed(gain):
    return f"{gain:+.2f}".replace("-", "−")


def hits_by_the_river(outs):
    return 1 - Fraction(47 - outs, 47) * Fraction(46 - outs, 46)


@SPOTS
def test_the_table_has_the_one_row_that_spot_gives(spot):
    (row,) = foldsheet.table(**spot).to_dict("records")
    alone = foldsheet.spot(**spot)
    for name in ("facing_call_ev", "facing_call_equity", "facing_verdict"):
        assert row[name] == alone[name]
    outcome = succeed(f"table {flags(spot)}")
    assert signed(alone["facing_call_ev"]) in outcome.out
    assert "Assumed" not in outcome.err
    assert "MDF" not in outcome.out


def test_every_cell_of_the_chart_counts_both_cards():
    chart = foldsheet.table(chart="all-in", **DRAW)
    assert len(chart) == 49
    assert {(80, 9)} <= set(zip(chart["facing"], chart["outs"], strict=True))
    for cell in chart.itertuples():
        hits = hits_by_the_river(int(cell.outs))
        expected = hits * (120 + cell.facing) - (1 - hits) * cell.facing
        assert cell.facing_call_ev == pytest.approx(expected)


def test_a_tournament_s_chart_has_only_amounts_that_are_all_in():
    assert set(foldsheet.table(chart="all-in", **BUBBLE)["facing"]) == {5, 10, 15, 20}
    covered = BUBBLE | {"stacks": "14,30,25,40"}
    assert set(foldsheet.table(chart="all-in", **covered)["facing"]) == {20}


@SPOTS
def test_the_sheet_is_one_page_that_works_out_the_call(spot, tmp_path):
    (pdf,) = foldsheet.build(out=tmp_path, format="pdf", **spot)
    text, alone = text_of(pdf), foldsheet.spot(**spot)
    assert "1 of 1" in text
    assert f"Worked example: {alone['facing_verdict']}" in text
    assert text.count(signed(alone["facing_call_ev"])) >= 2  # in the table, and in the sum
    assert "raise" not in text.lower()


@SPOTS
def test_the_workbook_is_live_and_reads_back(spot, tmp_path):
    (path,) = foldsheet.build(out=tmp_path, format="xlsx", **spot)
    gain = pytest.approx(foldsheet.spot(**spot)["facing_call_ev"])
    book = openpyxl.load_workbook(path, data_only=True)
    ((sheet, cell),) = book.defined_names["out_facing_call_ev"].destinations
    assert book[sheet][cell].value == gain
    assert not {"Fold", "Bet"} & {each.value for each in book["Results"][1]}
    recalculated = ironcalc_values(spoiled(path))
    assert not differences(stored_values(path), recalculated, formula_cells(path))
    assert foldsheet.verify(path) == []
    assert foldsheet.table(path)["facing_call_ev"].tolist() == [gain]
    (pdf,) = foldsheet.build(path, out=tmp_path, format="pdf")
    assert "Calling an all-in" in text_of(pdf)


@SPOTS
def test_the_web_page_answers_only_the_call(spot, phone, tmp_path):
    (path,) = foldsheet.build(out=tmp_path, format="html", **spot)
    page, alone = phone(path.read_text("utf-8")), foldsheet.spot(**spot)
    assert page.locator(".answer").count() == 1
    assert page.locator("[name=fold]").count() == 0
    assert page.text_content("[data-say=call_verdict]") == alone["facing_verdict"]
    shown = page.text_content("[data-say=facing_call_ev]").replace("−", "-")
    assert float(shown) == pytest.approx(alone["facing_call_ev"], abs=0.006)


def test_another_amount_on_the_web_page_is_an_all_in_too(phone, tmp_path):
    (path,) = foldsheet.build(out=tmp_path, format="html", **DRAW)
    page = phone(path.read_text("utf-8"))
    page.get_by_label("Their all-in").fill("50")
    hits = hits_by_the_river(9)
    assert page.text_content("[data-say=facing_call_ev]") == signed(float(hits * 220 - 50))


def test_the_drill_asks_for_prices_and_plays_with_the_right_answers(tmp_path):
    _, key = foldsheet.drill(out=tmp_path, seed=1, format="html", **DRAW)
    text = " ".join(re.sub(r"<[^>]+>", " ", key.read_text("utf-8").partition("<body")[2]).split())
    told = r"all-in for (\d+) into 120\. You have (\d+) outs on the flop\..*? (Call|Fold) "
    plays = re.findall(told, text)
    assert {answer for *_, answer in plays} == {"Call", "Fold"}
    for amount, outs, answer in plays:
        price = Fraction(int(amount), 120 + 2 * int(amount))
        assert answer == ("Call" if hits_by_the_river(int(outs)) > price else "Fold")
    assert "How much equity does a call need?" in text


def test_a_tournament_s_drill_tells_the_prize_money_at_stake(tmp_path):
    worksheet, _ = foldsheet.drill(out=tmp_path, seed=1, questions=8, **BUBBLE)
    assert "your call wins 13.30 or loses 17.20" in text_of(worksheet)


def test_a_grid_of_raises_and_all_ins_gets_both_kinds_of_row():
    grid = foldsheet.table(pot=100, facing=[40, 80], stack=80, equity="30%")
    calls = grid[grid["facing"] == 80]
    assert (len(calls), calls["ev"].isna().all()) == (1, True)
    assert grid[grid["facing"] == 40]["ev"].notna().all()


def test_a_raise_of_an_all_in_is_refused_with_the_way_to_call():
    outcome = attempt(f"table --bet 3x {flags(DRAW)}")
    assert outcome.code == 2
    assert "To call or fold, leave --bet out." in outcome.err


def test_folds_beside_an_all_in_are_named_as_unused():
    assert "--fold does nothing" in succeed(f"table --fold 40% {flags(DRAW)}").err


def sheet_of(folder, source=None, **settings):
    (pdf,) = foldsheet.build(source, out=folder, format="pdf", **settings)
    return text_of(pdf)


def test_the_sheet_shows_the_cards_and_is_silent_on_rake_that_changes_nothing(tmp_path):
    text = sheet_of(tmp_path, rake="5%", **CARDS)
    assert "against KQ, KJ, 77, 22, AK" in text
    assert "on a fold too" not in text


def test_with_no_hand_the_sheet_gives_the_price_and_no_verdict(tmp_path):
    text = sheet_of(tmp_path, pot=120, facing=80, stack=80)
    assert "Worked example Facing an all-in of 80 into 120; stack 80." in text
    assert "60.0%" in text
    assert "your hand" not in text


def test_a_whole_range_gets_its_solved_defence(tmp_path):
    ranges = {"board": "Ks9h5h4c2d", "my_range": "AA,QQ", "their_range": "KK,JJ"}
    text = sheet_of(tmp_path, pot=120, facing=80, stack=80, **ranges)
    assert "Solved: of your 12 combinations" in text
    assert "Worked example:" not in text


def test_a_spot_typed_on_the_calculator_is_the_one_that_is_printed(tmp_path):
    def type_a_spot(book):
        for name, value in {"pot": 200, "stack": 150, "facing": 150, "outs": 4}.items():
            named(book, f"in_{name}").value = value

    (path,) = foldsheet.build(out=tmp_path, format="xlsx", **DRAW)
    text = sheet_of(tmp_path, edited(path, type_a_spot))
    assert "Worked example: fold Facing an all-in of 150 into 200; 4 outs" in text


def test_a_chart_of_bets_shows_no_raise_of_the_all_in(tmp_path):
    with pytest.warns(foldsheet.FoldsheetWarning) as said:
        text = sheet_of(tmp_path, charts="mdf", **DRAW)
    assert any("leaves the stacks out" in str(each.message) for each in said)
    assert "Facing a bet" in text
    assert "⅔ pot 80.00 60.0%" in text


def test_a_list_of_all_ins_says_that_its_chart_is_of_the_first(tmp_path):
    (spots := tmp_path / "spots.csv").write_text(
        "pot,facing,stack,outs\n120,80,80,9\n30,20,15,4\n", encoding="utf-8"
    )
    with pytest.warns(foldsheet.FoldsheetWarning, match="is for the first all-in of"):
        assert "+17.91" in sheet_of(tmp_path, spots)


def test_a_raise_with_a_draw_says_that_it_turns_on_the_second_card():
    said = succeed("spot --pot 100 --facing 50 --bet 3x --outs 9 --fold 15% --stack 500").prose
    assert (
        "It beats a call that buys one card. One that sees both, with no more bet, makes +19.94"
        in said
    )


def test_the_table_does_not_speak_of_being_called():
    assert "called" not in succeed(f"table {flags(DRAW)}").out
