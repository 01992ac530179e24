"""Tables for people: as text, and as markdown."""

import csv

import pytest

from tests.support.command import succeed


@pytest.fixture
def lines(tmp_path):
    """With the whole pot as a bet that is always folded to, the EV is the pot."""

    def shown(rows, flags="--columns ev"):
        with (spots := tmp_path / "spots.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("Who", "Pot", "Fold"), *rows])
        return succeed(f"table --bet pot --equity 0% {flags}", spots).out.splitlines()

    return shown


def test_text_lines_up_under_a_header_that_wraps(lines):
    assert lines([("日本語", "1.0050", "100%"), ("Zoq\u0308", 20, "0%")], "--columns gain") == [
        "            Gain",
        "            over",
        "Who     checking",
        "------  --------",
        "日本語     +1.01",
        "Zoq\u0308       −20.00",
    ]


def test_markdown_has_one_header_line_with_the_unit(lines):
    assert lines([("a", 10, "50%")], "--columns gain --format markdown --unit bb") == [
        "| Who | Gain over checking (bb) |",
        "| --- | ----------------------: |",
        "| a   |                    0.00 |",
    ]


def test_a_row_far_down_a_streamed_table_is_never_cut_to_fit(lines):
    rows = [("a", 1, "100%")] * 17_000 + [("a longer one", 1_000_000, "100%")]
    assert lines(rows)[-1] == "a longer one  +1,000,000.00"


def test_text_cannot_act_on_a_terminal(lines):
    [*_, line] = lines([("\x1b[2Ja\nb\x9b\u202e", 1, "100%")])
    assert line == "\ufffd[2Ja b\ufffd\ufffd  +1.00"


def test_text_is_not_markup(lines):
    [*_, line] = lines([("<b>a|*b*[c](d)", 1, "100%")], "--columns ev --format markdown")
    assert line.startswith(r"| \<b\>a\|\*b\*\[c\](d) |")
