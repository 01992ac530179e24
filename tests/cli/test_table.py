import csv
import io
from pathlib import Path

import pytest

from tests.support.asking import shown_chart
from tests.support.command import attempt, succeed
from tests.support.group import write_group

AWKWARD_LIST = """Member,note,Pot,Bet,Equity,Fold
=1+1,"a, ""b""\",$20,1/2,25%,40%
Zoë,\x1b[31m<b>,12bb,3bb,0%,100%
"""


def rows_of(outcome):
    return list(csv.DictReader(io.StringIO(outcome.out)))


def test_text_shows_the_inputs_in_play_and_the_main_results():
    outcome = succeed("table --bet 1/3 --equity 0 --rake 0")
    assert outcome.out.splitlines()[-1].split() == [
        "100.00",
        "33.33",
        "0.0%",
        "50.0%",
        "0.0%",
        "33.3%",
        "75.0%",
        "25.0%",
        "20.0%",
        "25.0%",
        "none",
        "+33.33",
        "+33.33",
        "profitable",
        "33.3%",
    ]
    assert outcome.err == "Assumed: pot 100; fold 50%.\n"


def test_no_limit_is_said_in_words():
    shown = succeed("table --bet pot --equity 0 --stack none,50 --columns stack").prose
    assert shown.endswith("no limit 50.00")


def test_csv_and_json_agree_over_several_chunks():
    grid = "table --pot 1..300:1 --columns pot,ev,verdict --format"
    as_json, as_csv = succeed(grid, "json").json, rows_of(succeed(grid, "csv"))
    assert len(as_json) == 300 * 81
    assert [{name: str(cell) for name, cell in row.items()} for row in as_json] == as_csv


def test_a_flag_may_be_repeated():
    rows = succeed("table --bet 10 --bet 20,30 --equity 0 --columns bet --format json").json
    assert rows == [{"bet": 10}, {"bet": 20}, {"bet": 30}]


@pytest.mark.parametrize(
    ("name", "figure", "hint"),
    [
        ("mdf", "mdf", "Defend less than this"),
        ("fold-equity", "breakeven_fold", "“none”"),
        ("equity-needed", "required_equity", "“none”"),
        ("ev", "ev", "Against giving up."),
        ("raises", "bluff_fold", "with no equity if you are called"),
        ("rake", "bluff_fold", "The first column has no rake."),
        ("bubble", "bluff_fold", "values all chips alike"),
        ("draws", "breakeven_fold", "Folds needed are for betting the draw."),
        ("calls", "facing_call_ev", "what a call gains against folding"),
        ("streets", "geometric_size", "Bet this share"),
        ("multiway", "each_defends", "With more defenders"),
    ],
)
def test_each_chart_shows_the_same_cells_to_people_and_programs(name, figure, hint):
    cells = succeed(f"table --chart {name} --format json").json
    assert figure in cells[0]
    assert hint in succeed(f"table --chart {name}").prose
    _, header, rows = shown_chart(name).tables[0]
    assert len(cells) == len(rows) * max(1, sum(": " in each for each in header))


def test_a_chart_is_repeated_for_each_other_value():
    text = succeed("table --chart fold-equity --bet 1/2,pot --equity 0,20% --rake 0,10%").prose
    assert text.index("ake 0%") < text.index("Pot 50.0%") < text.index("ake 10%")
    assert "Pot 52.6%" in text


def test_caveats_follow_the_figures_everywhere():
    caveat = "For pure bluffs only."
    assert caveat in succeed("table --chart multiway").prose
    assert caveat in succeed("table --chart multiway --format csv").err
    assert "as if all-in" in succeed("table --chart draws --format json").err
    assert "as if all-in" in succeed("table --outs 9").err
    assert "as if all-in" not in succeed("table --outs 9 --street turn").err
    assert "calling counts one" in succeed("table --outs 9 --facing 50").err
    assert "calling counts one" not in succeed("table --outs 9").err


def test_an_input_of_another_chart_is_not_ignored_silently():
    assert "--defenders does nothing without --chart multiway" in succeed("table --defenders 2").err
    assert "Warning" not in succeed("table --defenders 2 --chart multiway").err
    assert "--street does nothing without --outs" in succeed("table --street turn").err
    assert "Warning" not in succeed("table --street turn --chart draws").err
    said = succeed("table --chart streets --rake 10%").err
    assert "--rake does nothing in the streets chart" in said
    said = succeed("table --chart shove --stack 10bb --fold 70% --format csv").err
    assert "--fold does nothing in the shove chart" in said
    assert "Warning" not in succeed("table --chart calls --bet 1/2").err


def test_only_a_row_with_outs_has_a_street():
    Path("spots.csv").write_text("pot,bet,equity,outs\n20,10,,9\n20,10,25%,\n", encoding="utf-8")
    assert [row["street"] for row in succeed("table spots.csv --format json").json] == ["flop", ""]


def test_a_lists_street_is_shown_once():
    Path("spots.csv").write_text("Pot,Bet,Outs,Street\n20,10,9,turn\n", encoding="utf-8")
    assert succeed("table spots.csv").out.count("turn") == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--format cvs", '--format: "cvs" is not known. Did you mean csv?'),
        ("--chart mfd", '--chart: "mfd" is not known. Did you mean mdf?'),
        ("--columns pot,gian", '--columns: "gian" is not a column. Did you mean gain?'),
        ("--columns ev --chart mdf", "Give --chart or --columns, not both"),
    ],
)
def test_a_bad_choice(flags, message):
    outcome = attempt(f"table {flags}")
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_lists_own_columns_come_first_and_stay_text():
    Path("spots.csv").write_text(AWKWARD_LIST, encoding="utf-8")
    first, second = rows_of(succeed("table spots.csv --format csv"))
    assert list(first.items())[:4] == [
        *{"Member": "'=1+1", "note": 'a, "b"', "unit": "$", "pot": "20.0"}.items()
    ]
    assert (second["Member"], second["unit"]) == ("Zoë", "bb")
    assert "\x1b" not in succeed("table spots.csv").out


def test_a_label_never_hides_a_result():
    Path("spots.csv").write_text("pot,bet,Street,EV\n20,10,turn,good\n", encoding="utf-8")
    [row] = succeed("table spots.csv --format json").json
    assert (row["Street"], row["EV (label)"], row["ev"]) == ("turn", "good", 5)


def results_again(source):
    first = succeed(f"table {source} --format json").json
    succeed(f"build {source} --format csv --name ours")
    return first, succeed("table outputs/ours.csv --format json").json


@pytest.mark.parametrize(
    "source",
    [
        "",
        "spots.csv",
        "--equity 100% --fold 100% --bet 0.5x",
        "--pot 0.02,25000000 --equity 0.00001% --rake 1% --rake-cap 3,none",
        "--facing 0,50 --invested 0 --stack 120,none --bubble 1,1.5 --fold balanced",
        "--outs 4,9 --street flop,turn --check-equity 50%",
    ],
)
def test_our_csv_reads_back_with_the_same_results(source):
    Path("spots.csv").write_text(AWKWARD_LIST, encoding="utf-8")
    first, again = results_again(source)
    names = first[0].keys() - {"outs"}  # beside an equity, they come back as a label
    assert [{name: row[name] for name in names} for row in again] == [
        {name: row[name] for name in names} for row in first
    ]


def test_a_csv_of_named_opponents_reads_back_without_their_curves(tmp_path):
    first, again = results_again(write_group(tmp_path, spots=30).name)
    assert [row["gain"] for row in again] == pytest.approx([row["gain"] for row in first])


def test_unit_labels_only_the_rows_that_have_none():
    Path("spots.csv").write_text("pot,bet\n$18,6\n24,12\n", encoding="utf-8")
    rows = rows_of(succeed("table spots.csv --unit bb --format csv"))
    assert [row["unit"] for row in rows] == ["$", "bb"]
