import re

import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.asking import (
    heard,
    shown_chart,
)
from tests.support.command import succeed
from tests.support.web_pages import (
    box_faults,
    pages_of,
)

BUBBLE = {"stacks": "14.5,39,25,20", "payouts": "50,30,20"}
TOPICS = {"icm": "Prize money", "shove": "Shove or fold"}
FINAL_TABLE = {
    "stacks": "1.2m,840k,3.1m,450k,2m,975k,610k,1.5m,220k,1.1m",
    "payouts": "$120k,$85k,$60k,$44k,$33k,$25k,$19k,$15k,$12k,$10k",
}


def test_the_icm_chart_has_a_row_for_each_pair():
    chart = foldsheet.table(chart="icm", stacks=[50, 30, 20], payouts=[70, 30])
    assert chart["worth"][::2].tolist() == pytest.approx([45.18, 32.25, 22.57], abs=0.005)
    last_against_first = chart.query("player == 3 and against == 1").iloc[0]
    won = 0.4 * 70 + 2 * 0.3 * 40 / 70 * 30
    now = last_against_first["worth"]
    assert last_against_first["bubble_factor"] == pytest.approx(now / (won - now))
    assert last_against_first["risk_premium"] == pytest.approx(now / won - 0.5)


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ({"charts": "all"}, []),
        ({"charts": "all,shove", "stack": 10, "range": "AA"}, ["shove"]),
        ({"charts": "all", **BUBBLE}, ["icm"]),
        (BUBBLE, ["icm"]),
        ({"charts": "mdf", **BUBBLE}, []),
        ({"stacks": "10,0,10", "payouts": "2,1", "facing": 3}, []),
    ],
)
def test_a_counted_chart_comes_unasked_only_with_its_inputs(given, names):
    pages, _ = heard(pages_of, foldsheet.build, **given)
    headings = " ".join(page.find("h1")[0].text for page in pages)
    assert [name for name, topic in TOPICS.items() if topic in headings] == names


def test_the_first_page_gives_the_largest_stacks_and_marks_the_hands_with_gaps():
    tables, notes, _ = shown_chart("shove", stack="5bb,8bb")
    shoves, calls = (
        {row[0] + h: x for row in t.rows for h, x in zip(t.header, row, strict=True)}
        for t in tables[:2]
    )
    # As HoldemResources publishes them. A suited hand has its higher card on the left.
    assert (shoves["T3"], calls["2Q"], shoves["AA"]) == ("7.7", "5.6", "20+")
    assert {hand for hand, figure in shoves.items() if "*" in figure} == {"63", "53", "43"}
    gap = re.search(r"63s between ([\d.]+) and ([\d.]+);", " ".join(notes)).groups()
    ends = [*map(float, gap), float(shoves["63"].rstrip("*"))]
    assert ends == pytest.approx([2.3, 5.1, 7.1], abs=0.15)
    gains = [table.caption for table in tables if table.caption.startswith("At ")][::2]
    assert (len(gains), gains[0].splitlines()[0]) == (2, "At 5 bb, shove 71.5% of hands")


@pytest.mark.parametrize("layout", ["page", "cards"])
@pytest.mark.parametrize(
    ("given", "pages"),
    [
        ({"charts": "icm,shove", **FINAL_TABLE, "facing": "100k", "invested": "50k"}, 2),
        ({"charts": "icm", "stacks": "1,1", "payouts": "2,1"}, 1),
        ({"charts": "shove", "stack": 15, "facing": 2.2, "their_range": "40%", "range": "9%"}, 2),
    ],
)
def test_everything_stays_in_its_box(given, pages, layout):
    document = pages_of(foldsheet.build, **given, layout=layout, paper="letter")
    assert box_faults(document) == []
    assert layout == "cards" or len(document) == pages


def test_the_command_gives_a_row_for_each_stack_and_hand():
    rows = succeed("table --chart shove --stack 5,10 --format json").json
    assert len(rows) == 2 * 169
    assert {"stack": 5, "hand": "AA", "shove": 1, "call": 1}.items() <= rows[0].items()
    assert rows[-2]["hand"] == "32o"
    assert rows[-2]["gain"] < 0 == rows[-2]["shove"]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"chart": "icm"}, "stacks"),
        ({"chart": "shove", "pot": "0,1"}, "pot has 2 values"),
        ({"chart": "shove", "stack": "2..99:1"}, "98 values"),
        ({"chart": "shove", "range": "AA", "board": "Kh7h2c"}, "before the flop"),
        ({"chart": "shove", "pot": 3, "facing": 0}, "facing above 0"),
    ],
)
def test_inputs_that_make_no_chart_are_refused(given, said):
    with pytest.raises(FoldsheetError, match=said):
        foldsheet.table(**given)


def test_a_stack_in_chips_without_its_blinds_is_questioned():
    with pytest.warns(FoldsheetWarning, match="in chips"):
        foldsheet.table(chart="shove", stack=12_000)


def test_a_pot_from_after_the_flop_is_questioned():
    with pytest.warns(FoldsheetWarning, match="as antes"):
        foldsheet.table(chart="shove", stack=10, pot=60)


@pytest.mark.parametrize("kind", ["text", "markdown"])
def test_a_satellites_small_gains_can_be_read_in_the_terminal(kind):
    table = {"stacks": "9.5,30,12,3", "payouts": "1,1,1"}
    best = foldsheet.table(chart="shove", **table)["gain"][0]
    shown = succeed(f"table --chart shove --stacks 9.5,30,12,3 --payouts 1,1,1 --format {kind}").out
    aces = next(
        line.strip("| ")
        for line in shown.splitlines()
        if line.strip("| ")[:2] == "A " and "+" in line
    )
    assert float(aces.replace("|", " ").split()[1]) == pytest.approx(best, abs=0.005)
    assert kind == "markdown" or max(map(len, shown.splitlines())) < 80
