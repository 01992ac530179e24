"""The report, printed and read back."""

import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from foldsheet.errors import InputError
from foldsheet.poker.inputs import INPUTS
from foldsheet.poker.opponents import Opponent
from foldsheet.poker.sizing import tried
from foldsheet.printing.report import report_document
from foldsheet.sizing import Sizing
from foldsheet.sources import read_source
from foldsheet.study.study import Study
from foldsheet.style.print_settings import PrintSettings
from tests.support.group import sizing_of, write_group
from tests.support.needs import require_pango
from tests.support.pdf_layout import layout_faults, printed
from tests.support.reports import sizes
from tests.support.spots import STATION, with_inputs


def grid(*opponents, look=None, **inputs):
    return Sizing(with_inputs(Study(opponents=opponents, look=look or PrintSettings()), inputs))


def markup(sizing):
    document = report_document(sizing)
    return document.printout().html(range(len(document.pages)))


def words(sizing):
    """All that the pages say, without printing them."""
    body = re.sub(r"</?(span|a|br)\b[^>]*>", "", markup(sizing).partition("<body>")[2])
    return " ".join(re.sub(r"<[^>]*>", " ", body).split())


def three_spots():
    return sizing_of(
        {"bet": "1/3,2x"},
        {"Member": ["Player 1", "Player 2", "Player 1"], "Note": ["Thin?", "", ""]},
        ["$", "bb", "bb"],
        pot=[1000, 10, 10],
        bet_share=[0.5, 2, 1],
        equity_given=[0, 0, 0.2],
        opponent=["station", "station", None],
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    require_pango()
    return tmp_path_factory.mktemp("report")


@pytest.fixture(scope="module")
def pages(folder):
    return printed(report_document(three_spots()), folder, "three.pdf")


def test_it_opens_with_findings_the_costliest_in_pots_first(pages):
    text = pages[0].text
    costliest = "2 Player 2 2× pot Check should check 7.40 bb ≥ 0.74 3"
    next_one = "1 Player 1 ½ pot Check should check $218.75 ≥ 0.22 3"
    unjudged = "3 Player 1 Pot 28.6% 50.0% +1 bb +0.10 range or opponent 3"
    totals = "Player 2 1 1 0 1 should check 0.74 Player 1 2 1 0 1 should check 0.22"
    places = [text.index(each) for each in (totals, costliest, next_one, unjudged)]
    assert places == sorted(places)
    assert "in 1 spot the opponent is assumed to be balanced" in text
    assert "a named opponent (an opponent column)" in text


def test_each_spot_has_its_sizes_and_plots(pages):
    text = pages[2].text
    assert "at least $218.75 more" in text
    assert "only if checking wins less than 30%" in text
    assert "Note: Thin?" in text
    assert pages[2].words.count("Needed") == 3
    assert layout_faults(pages) == []


def test_a_row_of_a_spots_table_is_level(pages):
    top = next(box["top"] for box in pages[2].boxes if box["text"] == "played")
    level = [box for box in pages[2].boxes if abs(box["top"] - top) < 0.5 and box["x1"] < 355]
    row = " ".join(box["text"] for box in sorted(level, key=lambda box: box["x0"]))
    assert row == "½ pot 500.00 33.3% 18.8% 0.0% −218.75 −218.75 played"


def test_bookmarks_and_links_lead_to_the_spots(pages, folder):
    reader = PdfReader(folder / "three.pdf")
    spots = {each.title: reader.get_destination_page_number(each) for each in reader.outline[-1]}
    assert spots == {"Spot 1 · Player 1": 2, "Spot 2 · Player 2": 2, "Spot 3 · Player 1": 2}
    assert len(reader.pages[1].annotations) == 3


def test_every_page_number_is_right_in_a_long_report(tmp_path):
    html = markup(Sizing(read_source(write_group(tmp_path, spots=70))))
    sheets = html.split('<section class="page"')[1:]
    begins = {n: i for i, each in enumerate(sheets, 1) for n in re.findall(r">Spot (\d+)<", each)}
    listed = re.findall(r'scope="row"[^>]*>(\d+)</th>.*?href="#page-(\d+)">(\d+)<', html, re.S)
    assert len(listed) == 2 * 70  # once among the findings, and once in the contents
    assert all(begins[spot] == int(link) == int(page) for spot, link, page in listed)


def awkward():
    long = "Wide WWW " * 33
    labels = {
        "Member": [long, "Игрок <b>2</b>", ""],
        "Hand": ["W" * 40, "A♠K♥", "x"],
        "Note": ["word " * 3000, "W" * 500, "two\nlines\x07"],
    }
    vast = sizing_of(
        {"bet": "1/3,900x"},
        labels,
        ["chips", "$", "bb"],
        pot=[10**12, 0.02, 25_000_000],
        bet_share=[1000, 0.001, None],
        equity_given=[0.1, 1, None],
        opponent=["station", "nit", None],
    )
    vast.study = replace(
        vast.study, look=PrintSettings(title=long, author=long[:200], paper="letter")
    )
    return {
        "vast": vast,
        "forty": grid(STATION, bet="5%..200%:5%", equity="25%", fold="station"),
        "ninety": grid(look=PrintSettings(mono=True), bet="2%..180%:2%", equity="0%"),
        "one": grid(Opponent(long.strip(), ((1, 0.5),)), bet="pot", equity="100%", fold=long),
    }


@pytest.mark.parametrize("name", ["vast", "forty", "ninety", "one"])
def test_awkward_reports_stay_legible(folder, name):
    sizing = awkward()[name]
    pages = printed(report_document(sizing), folder, f"{name}.pdf")
    assert layout_faults(pages) == []
    if name == "ninety":
        assert {f"{bet}.00" for bet in range(2, 181, 2)} <= {w for p in pages for w in p.words}


def test_text_stays_text():
    html = markup(sizing_of(None, {"Member": ["<b>x</b>"], "<i>": ["{{ 1 + 1 }}"]}, pot=[10]))
    assert "&lt;b&gt;x&lt;/b&gt; · {{ 1 + 1 }}" in html
    assert "<b>" not in html


def test_a_members_report_names_nobody_else():
    html = markup(dict(three_spots().by("member"))["Player 2"])
    assert "Sizing report · Player 2" in html
    assert "Player 1" not in html
    assert "Thin?" not in html


def test_with_no_opponent_no_best_size_is_named():
    text = words(grid(equity="25%"))
    assert "in every spot the opponent is assumed to be balanced" in text
    assert "a named opponent (--fold NAME, defined under [opponents] in a study file)" in text
    assert "Best" not in text


def test_it_says_what_is_doubtful_and_what_belongs_to_the_size_played():
    text = words(sizing_of(bet_share=[1], equity_given=[0.95], fold_given=[0.1], opponent=["nit"]))
    assert "2× pot*†§" in text
    assert "own fold: it belongs to the size played" in text


def test_cards_are_shown_with_their_suits():
    text = words(grid(hand="AhKh", board="Qh7h2c", range="QQ,JJ"))
    assert "equity 44%" in text
    assert "Equity from A hearts K hearts on Q hearts 7 hearts 2 clubs , called by QQ, JJ" in text


def test_too_many_pages_are_refused():
    with pytest.raises(InputError, match=r"2,700 spots would have at least \d+ pages"):
        report_document(grid(pot="1..300:1"))


def test_a_best_size_says_when_the_curve_does_not_reach_it():
    said = words(grid(Opponent("steady", ((1, 0.6),)), fold="steady", equity="0%"))
    assert "¼ pot?†§" in said
    assert "That size is beyond their curve" in said
    assert "steady: folds 60% at every size." in said


@pytest.mark.parametrize(
    ("name", "value"), [("drop", "7"), ("chip", "13"), ("realisation", "83%"), ("bubble", "1.7")]
)
def test_an_input_of_the_game_changes_the_figures_and_is_stated(name, value):
    plain, changed = (grid(bet="1/3", equity="25%", **more) for more in ({}, {name: value}))
    assert sizes(changed, tried.tried_ev) != sizes(plain, tried.tried_ev)
    assert INPUTS[name].said(value) in words(changed)


def test_a_call_is_priced_and_no_raise_is_offered_without_a_read():
    text = words(sizing_of(pot=[60], facing=[40], stack=[300], outs=[9], play=["call"]))
    assert all(figure in text for figure in ("28.6%", "19.1%", "13.19", "68.89"))
    assert "Raise to" not in text


def test_a_bet_without_an_equity_is_not_compared_with_a_check():
    text = words(sizing_of(pot=[100], bet_share=[1], opponent=["station"]))
    assert "Pot 50.0% 30.0% −20.0%" in text
    assert "worse than" not in text


def test_a_size_keeps_its_name_when_it_is_rounded_to_a_chip():
    assert "½ pot 23.00" in words(grid(pot="45", bet="1/2", chip="1", equity="25%"))


@pytest.mark.parametrize(("opponents", "is_named"), [(["nit"] * 2, False), (["nit", None], True)])
def test_an_input_names_a_spot_only_if_it_makes_several_of_one_row(opponents, is_named):
    labels = {"Member": ["Player 1", "Player 2"]}
    sizing = sizing_of({"fold": "nit,station"}, labels, pot=[10, 20], opponent=opponents)
    assert ("Player 1 · against nit" in words(sizing)) is is_named


def test_a_huge_bet_beyond_the_curve_is_not_praised():
    spot = {"pot": [10], "bet_chips": [400], "stack": [400], "equity_given": [1]}
    said = words(sizing_of(**spot, opponent=["nit"]))
    assert "Unsure" in said
    assert "the best play." not in said
    assert "The best play survives" not in said
