"""Which spots and sizes a report has, and how it ranks and divides them."""

import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from scripts.made_up_hands import SAMPLE
from tests.support.command import succeed
from tests.support.reports import (
    CARDS,
    RIVER,
    THEIRS,
    column,
    csv_rows,
    grades,
    listed,
    sheet_of,
    written,
)

CALLS = """Note,Member,Street,Pot,Their bet,Bet,Equity,Opponent
a,Player 1,river,1000,500,call,15%,station
,Player 2,river,10,5,fold,75%,station
,,turn,10,5,call,0%,nit
,Player 1,river,10,5,call,24%,"""


def bets(folder, *lines, **settings):
    return column(sheet_of("Sizes", folder, *lines, **settings), "Bet")


def test_a_grid_has_a_spot_for_all_but_the_bet_and_expects_folds_at_mdf(tmp_path):
    inputs = {"pot": "60,100", "bet": "1/2,pot", "equity": "0%,20%,30%"}
    assert column(grades(tmp_path, **inputs), "basis") == ["assumed"] * 6
    sizes = sheet_of("Sizes", tmp_path, **inputs)
    assert column(sizes, "Folds expected") == pytest.approx([1 / 3, 1 / 2] * 6)
    assert not any(size.get("EV") for size in sizes)


@pytest.mark.parametrize("money", [{"stack": 14}, {"stacks": "14,39,25", "payouts": "70,30"}])
def test_an_all_in_faced_has_a_best_play_in_chips_and_in_prize_money(tmp_path, money):
    rows = grades(tmp_path, "Pot,Their bet,Equity", "4,14,10%", "4,14,90%", **money)
    assert column(rows, "best") == ["fold", "call"]


def test_a_fold_from_a_flag_holds_at_every_size(tmp_path):
    lines = "Pot,Bet,Fold", "100,pot,", "100,pot,40%"
    sizes = sheet_of("Sizes", tmp_path, *lines, bet="1/3", fold="40%")
    assert column(sizes, "Folds expected") == pytest.approx([0.4, 0.4, 0.15, 0.4])


def test_sizes_at_or_above_the_stack_are_one_all_in(tmp_path):
    lines = "Pot,Bet,Stack", "100,,100", "100,300,100"
    assert bets(tmp_path, *lines, bet="1/2,pot,2x,500") == [50, 100, 50, 100]


def test_all_in_is_tried_unless_it_is_far_too_deep(tmp_path):
    assert bets(tmp_path, "Pot,Stack", "20,100", "20,101", bet="pot") == [20, 100, 20]


def test_a_solved_row_tries_three_sizes_the_one_played_and_a_short_all_in(tmp_path):
    header, row = CARDS.splitlines()[:2]
    found = bets(tmp_path, header, row, row.replace(",80,", ",40,"))
    assert found == pytest.approx([20 / 3, 10, 15, 30, 20 / 3, 10, 15, 30, 40])


@pytest.mark.parametrize(
    ("row", "smallest"),
    [
        ("preflop,2.5,,,14", 3.75),  # the blind is unknown, and at most ⅔ of the pot
        ("preflop,2.5bb,,,14bb", 2.5),
        ("flop,2.5bb,,,14bb", 1.25),
        ("preflop,0bb,1bb,0.5bb,10bb", 2),
        ("river,20,10,,100", 10 + 40 / 3),
        ("river,2,30,,100", 30 + 31),
        ("flop,2bb,,,0.5bb", 0.5),  # all-in for less
    ],
)
def test_no_size_under_the_legal_minimum_is_tried(tmp_path, row, smallest):
    header = "Street,Pot,Their bet,Already in,Stack"
    found = bets(tmp_path, header, row, bet="1/3,1/2,3/4,pot,150%")
    assert min(found) == pytest.approx(smallest)


def test_a_spot_with_no_legal_size_is_kept(tmp_path):
    lines = "Pot,Their bet", "100,50", "100,20"
    assert len(grades(tmp_path, *lines, bet="80")) == 2
    assert column(sheet_of("Sizes", tmp_path, *lines, bet="80"), "Spot") == [2]


def test_sizes_that_cannot_exist_are_counted_and_left_out(tmp_path):
    lines = "Pot,Their bet,Stack", "100,,", "100,50,", "100,,90"
    with pytest.warns(FoldsheetWarning, match="3 combinations cannot exist.*left of row 3 "):
        assert bets(tmp_path, *lines, bet="40,all-in") == [40, 40, 90]
    with pytest.raises(FoldsheetError, match="A raise must be to more than their bet"):
        written(tmp_path, facing="50", bet="40")


@pytest.mark.parametrize(
    ("cells", "asked"),
    [
        (",nit,", [{"fold": "60%"}, {"fold": "70%"}]),
        (",sticky,", [{"range": "any pair"}, {"range": "top pair+"}]),
        ("pot,nit,52%", [{"fold": "42%"}, {"fold": "52%"}]),
    ],
)
def test_each_size_is_counted_as_a_single_spot_would_be(tmp_path, cells, asked):
    lines = "Hand,Board,Pot,Bet,Opponent,Fold,Their range", f'KcTc,{RIVER},90,{cells},"{THEIRS}"'
    spot = {"hand": "KcTc", "board": RIVER, "their_range": THEIRS, "pot": 90}
    alone = [foldsheet.spot(**spot, bet=b, **more) for b, more in zip((30, 90), asked, strict=True)]
    sizes = sheet_of("Sizes", tmp_path, *lines, bet="1/3,pot")
    assert column(sizes, "EV") == pytest.approx(column(alone, "ev"))


def test_a_tournament_is_valued_in_prize_money_and_has_its_all_in(tmp_path):
    table = {"stacks": "14.5,39,25,20", "payouts": "50,30,20", "pot": 4, "equity": "35%"}
    sizes = sheet_of("Sizes", tmp_path, **table, fold="40%", bet="pot")
    alone = [foldsheet.spot(**table, fold="40%", bet=bet) for bet in (4, 14.5)]
    assert column(sizes, "EV") == pytest.approx(column(alone, "ev"))


def test_spots_and_members_are_ranked_by_pots_lost(tmp_path):
    summary = sheet_of("Summary", tmp_path, CALLS)
    assert column(summary, "Spot") == [2, 1, 4, 3]
    assert column(summary, "Verdict") == ["mistake", "mistake", "near tie", ""]
    headers = "Member", "Spots", "Graded", "Played well", "Mistakes", "Mistakes cost, in pots"
    assert [[row[each] for each in headers] for row in sheet_of("Totals", tmp_path, CALLS)] == [
        ["Player 2", 1, 1, 0, 1, pytest.approx(0.5)],
        ["Player 1", 2, 2, 1, 1, pytest.approx(0.1)],  # without the near tie
        ["(no member)", 1, 0, 0, 0, 0],
    ]


@pytest.mark.parametrize(
    ("by", "spots"),
    [(" MEMBER", ["14", "2", "3"]), ("opponent", ["12", "3", "4"]), ("street", ["124", "3"])],
)
def test_a_part_has_its_own_rows_under_the_groups_numbers(tmp_path, by, spots):
    _, *parts = foldsheet.report(listed(tmp_path, CALLS), by=by, format="csv", out=tmp_path)
    assert ["".join(column(csv_rows(each), "spot")) for each in parts] == spots


def test_a_member_who_has_no_size_to_try_still_gets_a_workbook(tmp_path):
    lines = "Member,Pot,Their bet,Bet", "Player 1,20,,pot", "Player 2,20,10,fold"
    paths = foldsheet.report(listed(tmp_path, *lines), by="member", format="xlsx", out=tmp_path)
    assert [foldsheet.verify(path) for path in paths] == [[], [], []]


def test_what_cannot_be_divided_or_is_too_large_is_refused(tmp_path):
    with pytest.raises(FoldsheetError, match=r'no text column "membr"\. Did you mean member\?'):
        written(tmp_path, CALLS, by="membr")
    with pytest.raises(FoldsheetError, match="needs a spot list"):
        written(tmp_path, by="member")
    with pytest.raises(
        FoldsheetError, match='"Member" has 1,001 different values, and may have 1,000'
    ):
        written(tmp_path, "Member,Pot", *(f"Player {n},60" for n in range(1001)), by="member")
    with pytest.raises(FoldsheetError, match="1,800,000 rows"):
        written(tmp_path, pot="1..2000:1", equity="1%..100%:1%")


def test_the_spots_from_hand_histories_can_be_reported(tmp_path):
    succeed("hands --name mine --format csv --out", tmp_path, SAMPLE)
    book, table = foldsheet.report(tmp_path / "mine.toml", format="xlsx,csv", out=tmp_path)
    spots = csv_rows(tmp_path / "mine-spots.csv")
    assert column(csv_rows(table), "Hand") == column(spots, "Hand")
    assert set(column(csv_rows(table), "basis")) == {"assumed"}
    assert foldsheet.verify(book) == []
