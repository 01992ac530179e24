"""Our own CSV reads back as a spot list with the same results."""

import csv
import io

import pytest

from tests.sources.files import contents, labels, saved, some
from tests.support import reports
from tests.support.asking import STUDIES
from tests.support.command import succeed

STATION = ("[opponents.station]", 'fold = "20%"', 'equity_shift = "-5%"')


def columns(text):
    header, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""))
    return dict(zip(header, zip(*rows, strict=True), strict=True))


# The folds come back, and not their source.
FROM_CARDS_OR_OPPONENTS = ("opponent", "range_", "solved_", "exploitability")


def numbers(cells):
    return [float(cell) if cell[-1:].isdigit() and "," not in cell else cell for cell in cells]


def read_back(folder, *arguments):
    """Both tables, once it is checked that every figure is the same."""
    written = succeed("table --format csv", *arguments).out
    outcome = succeed("table --format csv", saved(folder / "ours.csv", written))
    assert outcome.err.count("arning") == 0
    first, second = columns(written), columns(outcome.out)
    names = list(first)
    for name in names[names.index("pot") :]:
        if not name.startswith(FROM_CARDS_OR_OPPONENTS):
            assert numbers(second[name]) == pytest.approx(numbers(first[name]), abs=1e-12), name
    return first, second


@pytest.mark.parametrize(
    "flags",
    [
        "--pot 100 --bet 1%",
        "--pot 1.125,1250 --equity 100% --fold 100%",
        "--equity 0.001% --fold balanced+10% --stack 80,none --rake 5% --rake-cap 3",
        "--pot 1.5 --facing 3 --invested 1 --bubble 1.5 --check-equity 1%",
        "--outs 0,9 --street flop,turn",
    ],
)
def test_a_grid(tmp_path, flags):
    first, second = read_back(tmp_path, *flags.split())
    assert list(first) == list(second)


@pytest.mark.parametrize("name", ["cash-game", "tournament-bubble"])
def test_a_study(tmp_path, name):
    read_back(tmp_path, STUDIES / f"{name}.toml")


def test_a_list_of_solved_exact_and_assumed_rows(tmp_path):
    read_back(tmp_path, reports.listed(tmp_path, reports.CARDS))


def test_a_shifted_equity_is_not_shifted_again(tmp_path, studied):
    first, _ = read_back(tmp_path, studied(*STATION, "[grid]", 'fold = "station"', "equity = 30"))
    again = succeed("table --format csv", studied('spots = "ours.csv"', *STATION))
    assert columns(again.out) == first


def test_labels_units_and_cards(tmp_path, listed):
    path = listed(
        "=who,pot,hand,board,range,street,outs,Bet size,ev",
        "=1+1,$10,AhKh,Qh7h2c,QQ,flop,,5,a",
        "'@x,20bb,,,,turn,9,5,b",
        "-Zoë,30,,,,river,,5,c",
    )
    first, second = read_back(tmp_path, path)
    assert first == second
    assert contents(tmp_path / "ours.csv")["=who"] == ["=1+1", "'@x", "-Zoë"]


def test_an_edited_equity_wins_over_the_outs_beside_it(listed):
    path = listed("pot,bet,equity,outs,street,mdf", "9,5,0.5,9,turn,0", "9,5,0,0,turn,0")
    assert some(path, "equity", "outs") == [[0.5, 0], [None, 0]]
    assert labels(path) == {}


def test_a_list_with_an_ev_of_its_own_is_not_taken_for_ours(listed):
    assert contents(listed("pot,bet,ev,note", "9,5,2,'=x"))["note"] == ["'=x"]
