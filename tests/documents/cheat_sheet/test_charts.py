"""What the pages say for each chart, and for games that are not plain."""

import math

import numpy as np
import pytest
from pypdf import PdfReader

import foldsheet
from tests.documents.sheets import (
    LONG_NAME,
    missing_figures,
    sheet,
)
from tests.support.charts import CHARTS
from tests.support.pdf_layout import layout_faults, printed
from tests.support.web_pages import (
    corners,
    text_of,
)


def results_on(page):
    """The last label of each sum."""
    return [equation.find("text")[-1] for equation in page.find(".equation")]


def curves_of(plot):
    return [corners(line) for line in plot.find("polyline") if "stroke-linecap" in line.attributes]


def rings_of(plot):
    return [(float(ring["cx"]), float(ring["cy"])) for ring in plot.find("circle")]


def read_off(plot, points):
    """Their heights, by the plot's own rules and their labels."""
    rules = [corners(line)[0][1] for line in plot.find("polyline") if line["stroke-width"] == "0.5"]
    labels = [
        float(each.text.replace("−", "-").strip("%")) for each in plot.find("text")[: len(rules)]
    ]
    return [np.interp(y, rules[::-1], labels[::-1]) for _, y in points]


def test_the_booklet_gives_each_chart_a_page_that_its_contents_lead_to(tmp_path, weasyprint):
    contents, *pages = printed(foldsheet.build, tmp_path, name="printed", charts="all")
    assert layout_faults([contents, *pages]) == []
    assert not missing_figures([word for page in pages for word in page.words], charts="all")
    reader = PdfReader(tmp_path / "printed.pdf")
    bookmarks = {
        each.title: reader.get_destination_page_number(each) + 1
        for each in reader.outline
        if not isinstance(each, list)
    }
    for chart, page in zip(CHARTS.values(), pages, strict=True):
        assert bookmarks[chart.heading] == page.number
        assert f"{chart.question} Page {page.number} " in contents.text
        assert "Worked example" in page.text or "Three outcomes" in page.text
    assert len(reader.pages[0].annotations) == len(CHARTS)


@pytest.mark.parametrize("name", CHARTS)
def test_the_ring_on_a_plot_is_on_its_line_and_the_example_is_in_the_table(name):
    [page] = sheet(charts=name, outs="9" if name == "calls" else None)  # to leave room for a plot
    [plot] = page.find(".plot")
    assert rings_of(plot)
    for x, y in rings_of(plot):
        heights = [np.interp(x, *zip(*curve, strict=True)) for curve in curves_of(plot)]
        assert any(math.isclose(each, y, abs_tol=0.05) for each in heights)
    results = {result.text.removesuffix("%") for result in results_on(page)}
    cells = page.find("td.marked") + [c for row in page.find("tr.marked") for c in row.find("td")]
    marked = {cell.text.removesuffix("%").removesuffix(".00").rpartition(" ")[2] for cell in cells}
    assert marked & results


@pytest.mark.parametrize("layout", ["page", "cards"])
def test_a_caveat_stands_wherever_its_chart_does(layout):
    pages = sheet(charts="multiway", layout=layout, bet="5%..200%:5%", fold="30%,60%")
    caveat = foldsheet.table(chart="multiway").attrs["caveat"]
    assert caveat.startswith("For pure bluffs only.")
    with_tables = [page for page in pages if page.find("table")]
    assert len(with_tables) > 1
    for page in with_tables:
        wanted = page.text.count(CHARTS["multiway"].question) if layout == "cards" else 1
        assert page.text.count(caveat) == wanted > 0


def test_the_ev_table_is_printed_only_when_it_is_named():
    assert CHARTS["ev"].question not in text_of(*sheet())
    assert CHARTS["ev"].question in text_of(*sheet(charts="ev"))


@pytest.mark.parametrize(
    ("inputs", "outcomes", "phrases"),
    [
        ({"stack": "40"}, "+100 +140 −40", ["stack 40", "only what can be matched is at risk"]),
        ({"rake": "5%", "rake_cap": "8"}, "+95 +192 −100", ["rake cap 8", "Rake is counted."]),
        ({"bubble": "1.5"}, "+100 +200 −150", ["hold yours (1.5)"]),
        ({"facing": "50", "bet": "3x"}, "+150 +250 −150", ["Making a raise", "beats a fold"]),
        ({"outs": "9", "bet": "2x"}, "+100 +300 −200", ["9 outs, on the flop", "as if all-in"]),
        ({"pot": "$2.50"}, "+$2.50 +$5 −$2.50", ["Bet $2.50 into $2.50"]),
        ({"fold": LONG_NAME}, "+100 +200 −100", [f"against {LONG_NAME}", "shifts your equity"]),
    ],
)
def test_the_words_and_outcomes_follow_the_game(inputs, outcomes, phrases):
    _, *pages = sheet(**inputs)
    assert " ".join(tile.words[-1] for tile in pages[0].find(".tile")) == outcomes
    assert [phrase for phrase in phrases if phrase not in text_of(*pages)] == []


@pytest.mark.parametrize(
    ("inputs", "phrase"),
    [
        ({"equity": "90%"}, "Each point of folds costs 0.70"),
        ({"equity": "90%"}, "never worse than a check that wins 90%"),
        ({"check_equity": "100%"}, "never beats a check"),
        ({"bet": "1/2", "equity": "75%"}, "Folds do not change the EV"),
    ],
)
def test_the_ev_line_says_only_what_is_true(inputs, phrase):
    assert phrase in text_of(*sheet(**inputs))


def test_no_page_takes_the_callers_bubble_factor_for_the_bettors():
    front, *backs = sheet(bubble="1.2", caller_bubble="1.8")
    assert "yours (1.2), and the price of their call holds theirs (1.8)" in text_of(front)
    assert "theirs (1.2)" not in text_of(*backs)


def test_a_page_states_the_bubble_factors_once():
    calling, betting = map(text_of, sheet(bubble="1.6", caller_bubble="1.2", fold="balanced"))
    for text in (calling, betting):
        assert text.count("Bubble factor:") == 1
        assert "yours (1.6)" in text
    assert "theirs (1.2)" in calling
    assert "(1.2)" not in betting  # none of its figures rests on theirs


def test_the_pages_of_a_raise_speak_of_no_check():
    text = text_of(
        *sheet(charts="mdf,fold-equity,ev", pot="0", facing="1", invested="0.5", bet="2x,3x")
    )
    assert "check" not in text.lower()
    for phrase in ("Raise to 3 from the small blind;", "“their bet” is yours", "EV of not raising"):
        assert phrase in text


def test_cards_with_and_without_rake_do_not_claim_both():
    text = text_of(*sheet(layout="cards", charts="mdf,rake"))
    assert "any bet. Rake only where stated. Chips valued as money." in text


def test_the_draw_in_the_example_needs_some_folds():
    [page] = sheet(charts="draws")
    assert "Bet 125 into 100; 9 outs" in page.text
    assert "2.5%" in [result.text for result in results_on(page)]


def test_a_loss_is_not_in_the_colour_of_a_gain():
    [page] = sheet(charts="ev", equity="20%", fold="50%")
    colours = {result.text: result["fill"] for result in results_on(page)}
    (red, green, _), (less_red, more_green, _) = (
        bytes.fromhex(colours[n][1:]) for n in ("−40", "+30")
    )
    assert red > green
    assert less_red < more_green


def test_a_long_sum_takes_the_whole_width_of_its_example():
    page = sheet(charts="all")[3]
    assert [result.text for result in results_on(page)] == ["6.1%"]


def test_raises_into_an_empty_pot_are_plotted_by_their_size():
    [page] = sheet(charts="raises", pot="0", facing="1", invested="0.5", bet="3")
    [plot] = page.find(".plot")
    assert read_off(plot, rings_of(plot)) == pytest.approx([100 * 2.5 / 4, 100 * 2 / 6], abs=0.02)


def test_the_ev_line_runs_from_a_call_to_a_steal():
    [plot] = sheet(rake="10%")[-1].find(".plot")
    check, bet = curves_of(plot)
    assert read_off(plot, bet + check) == pytest.approx([-46, 90, 18, 18], abs=0.02)
    [(left, _), (right, _)], [(ring, _), *_] = bet, rings_of(plot)
    assert (ring - left) / (right - left) == pytest.approx(46 / 136, abs=1e-4)


def test_pots_share_a_table_only_where_the_shares_agree():
    [page] = sheet(charts="mdf", pot="60,100", bet="1/2,pot", stack="70")
    first, second = page.find("table")
    assert [row[2] for row in first.rows] == ["66.7%", "50.0%"]
    assert [row[2] for row in second.rows] == ["50.00", "70.00"]
    assert second.find(".headings")[0].find("th")[2].text == "Matched"
    assert "Pot 60" in page.text


def test_cards_are_shown_with_where_their_equity_came_from():
    _, page = sheet(hand="AhKh", board="Qh7h2c", range="QQ,JJ")
    [dealt] = page.find(".playing-cards")
    assert (
        dealt.find("title")[0].text
        == "A of hearts, K of hearts on Q of hearts, 7 of hearts, 2 of clubs"
    )
    assert "A♥K♥ on Q♥7♥2♣ against QQ, JJ (exact, against 9 combinations)" in page.text
    assert len(page.find("svg.suit")) == 5  # drawn, as the typeface has no suits
