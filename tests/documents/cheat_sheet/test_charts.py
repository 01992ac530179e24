"""What the pages say for each chart, and for games that are not plain."""

import math

import numpy as np
import pytest
from pypdf import PdfReader

from foldsheet.analysis.charts.declarations import CHARTS, SIZES, Axis, Chart, Curves
from foldsheet.analysis.wording.notes import Note
from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from foldsheet.documents.figures import Equation
from foldsheet.documents.pictures import PlayingCards
from foldsheet.poker import bet, entries
from foldsheet.render.layout.blocks import Panel
from foldsheet.render.layout.plot import Plot
from foldsheet.render.layout.table import TableBlock
from foldsheet.study.values.value import as_values
from tests.documents.cheat_sheet.boxes import box_faults, drawn, words_of
from tests.documents.cheat_sheet.grids import LONG_NAME, grid_of, missing_figures
from tests.support.pdf_layout import layout_faults, printed


def pages_of(look=None, **inputs):
    return list(drawn(cheat_sheet(grid_of(look, **inputs))))


def text_of(*pages):
    return " ".join(word for page in pages for word in words_of(page))


def blocks_of(page, kind):
    return [block for block, _ in page if isinstance(block, kind)]


def test_the_booklet_gives_each_chart_a_page_that_its_contents_lead_to(tmp_path, weasyprint):
    grid = grid_of({"charts": "all"})
    contents, *pages = printed(cheat_sheet(grid), tmp_path)
    assert layout_faults([contents, *pages]) == []
    assert not missing_figures(grid, [word for page in pages for word in page.words])
    reader = PdfReader(tmp_path / "printed.pdf")
    bookmarks = {
        each.title: reader.get_destination_page_number(each) + 1
        for each in reader.outline
        if not isinstance(each, list)
    }
    for chart, page in zip(CHARTS.values(), pages, strict=True):
        assert bookmarks[f"{chart.topic} · {chart.subject}"] == page.number
        assert f"{chart.question} Page {page.number} " in contents.text
        assert "Worked example" in page.text or "Three outcomes" in page.text
    assert len(reader.pages[0].annotations) == len(CHARTS)


@pytest.mark.parametrize("name", CHARTS)
def test_the_ring_on_a_plot_is_on_its_line_and_the_example_is_in_the_table(name):
    [page] = pages_of({"charts": name})
    [plot] = blocks_of(page, Plot)
    assert plot.marks
    for mark in plot.marks:
        heights = [np.interp(mark.x, line.xs, line.ys) for line in plot.lines]
        assert any(math.isclose(each, mark.y, abs_tol=1e-9) for each in heights)
    results = {equation.result.removesuffix("%") for equation in blocks_of(page, Equation)}
    marked = {
        cell.text.removesuffix("%").removesuffix(".00").rpartition(" ")[2]
        for table in blocks_of(page, TableBlock)
        for index, row in enumerate(table.rows())
        for cell in row
        if cell.marked or index == table.marked_row
    }
    assert marked & results


@pytest.mark.parametrize("layout", ["page", "cards"])
def test_a_new_chart_needs_only_a_declaration(layout, monkeypatch):
    made_up = Chart(
        name="made-up",
        sheet="Made up",
        topic="Wanting a call",
        subject="the crossover",
        question="When is a call better than a fold?",
        hint="Above this equity.",
        rows=SIZES,
        columns=Axis("rake", "Rake", as_values(entries.rake, 0, 0.05, 0.1)),
        shows=(bet.crossover_equity,),
        worked=(bet.crossover_equity,),
        notes=(Note("Greed", "a call can be worth more than the pot."),),
        caveat="Only on the river.",
        headings=((bet.crossover_equity, "Turning point"),),
        curves=Curves("Where does it turn?", (bet.crossover_equity,)),
    )
    monkeypatch.setitem(CHARTS, made_up.name, made_up)
    monkeypatch.setattr("foldsheet.analysis.charts.declarations.CHART_NAMES", tuple(CHARTS))
    document = cheat_sheet(grid_of({"charts": "made-up", "layout": layout}))
    assert box_faults(document) == []
    text = text_of(*drawn(document))
    for phrase in (made_up.question, made_up.caveat, "Turning point (%)", "Greed:", "66.7"):
        assert phrase in text


@pytest.mark.parametrize("layout", ["page", "cards"])
def test_a_caveat_stands_wherever_its_chart_does(layout):
    pages = pages_of({"charts": "multiway", "layout": layout}, bet="5%..200%:5%", fold="30%,60%")
    with_tables = [page for page in pages if blocks_of(page, TableBlock)]
    assert len(with_tables) > 1
    for page in with_tables:
        wanted = len(blocks_of(page, TableBlock)) if layout == "cards" else 1
        assert text_of(page).count(CHARTS["multiway"].caveat) == wanted


def test_the_ev_table_is_printed_only_when_it_is_named():
    assert CHARTS["ev"].question not in text_of(*pages_of())
    assert CHARTS["ev"].question in text_of(*pages_of({"charts": "ev"}))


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
    _, *pages = pages_of(**inputs)
    tiles = (each for each in blocks_of(pages[0], Panel) if each.role == "tile")
    assert " ".join(tile.content.blocks[1].content for tile in tiles) == outcomes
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
    assert phrase in text_of(*pages_of(**inputs))


def test_no_page_takes_the_callers_bubble_factor_for_the_bettors():
    front, *backs = pages_of(bubble="1.2", caller_bubble="1.8")
    assert "yours (1.2), and the price of their call holds theirs (1.8)" in text_of(front)
    assert "theirs (1.2)" not in text_of(*backs)


def test_a_page_states_the_bubble_factors_once():
    calling, betting = map(text_of, pages_of(bubble="1.6", caller_bubble="1.2", fold="balanced"))
    for text in (calling, betting):
        assert text.count("Bubble factor:") == 1
        assert "yours (1.6)" in text
    assert "theirs (1.2)" in calling
    assert "(1.2)" not in betting  # none of its figures rests on theirs


def test_the_pages_of_a_raise_speak_of_no_check():
    look = {"charts": "mdf,fold-equity,ev"}
    pages = pages_of(look, pot="0", facing="1", invested="0.5", bet="2x,3x")
    tables = [table for page in pages for table in blocks_of(page, TableBlock)]
    text = " ".join(
        [text_of(*pages), *(each.heading for table in tables for each in table.columns)]
    )
    assert "check" not in text.lower()
    for phrase in ("Raise to 3 from the small blind;", "“their bet” is yours", "EV of not raising"):
        assert phrase in text


def test_cards_with_and_without_rake_do_not_claim_both():
    text = text_of(*pages_of({"layout": "cards", "charts": "mdf,rake"}))
    assert "any bet. Rake only where stated. Chips valued as money." in text


def test_the_draw_in_the_example_needs_some_folds():
    [page] = pages_of({"charts": "draws"})
    assert "Bet 125 into 100; 9 outs" in text_of(page)
    assert "2.5%" in [equation.result for equation in blocks_of(page, Equation)]


def test_a_loss_is_not_in_the_colour_of_a_gain():
    [page] = pages_of({"charts": "ev"}, equity="20%", fold="50%")
    tones = {equation.result: equation.tone for equation in blocks_of(page, Equation)}
    assert (tones["−40"], tones["+30"]) == ("second", "lead")


def test_a_long_sum_takes_the_whole_width_of_its_example():
    page = pages_of({"charts": "all"})[3]
    assert [equation.result for equation in blocks_of(page, Equation)] == ["6.1%"]


def test_raises_into_an_empty_pot_are_plotted_by_their_size():
    [page] = pages_of({"charts": "raises"}, pot="0", facing="1", invested="0.5", bet="3")
    [plot] = blocks_of(page, Plot)
    assert [mark.y for mark in plot.marks] == pytest.approx([2.5 / 4, 2 / 6])


@pytest.mark.parametrize(
    ("inputs", "mdf"),
    [
        ({"stack": "500"}, "pot ÷ (pot + bet)"),
        ({"stack": "120"}, "pot ÷ (pot + matched)"),
        ({"rake": "0%,5%"}, "steal ÷ (steal + bet)"),
    ],
)
def test_the_sums_on_a_card_suit_every_cell(inputs, mdf):
    assert f"Defend (MDF): {mdf}" in text_of(*pages_of({"layout": "cards"}, **inputs))


def test_the_ev_line_runs_from_a_call_to_a_steal():
    [plot] = blocks_of(pages_of(rake="10%")[-1], Plot)
    assert [list(line.ys) for line in plot.lines] == [pytest.approx([-46, 90]), [18, 18]]
    assert plot.marks[0].x == pytest.approx(46 / 136)


def test_pots_share_a_table_only_where_the_shares_agree():
    [page] = pages_of({"charts": "mdf"}, pot="60,100", bet="1/2,pot", stack="70")
    first, second = blocks_of(page, TableBlock)
    assert [cell.text for cell in first.cells[2]] == ["66.7%", "50.0%"]
    assert [cell.text for cell in second.cells[2]] == ["50.00", "70.00"]
    assert second.columns[2].heading == "Matched"
    assert "Pot 60" in text_of(page)


def test_cards_are_shown_with_where_their_equity_came_from():
    document = cheat_sheet(grid_of(hand="AhKh", board="Qh7h2c", range="QQ,JJ"))
    _, page = drawn(document)
    assert blocks_of(page, PlayingCards) == [PlayingCards(["A♥", "K♥"], ["Q♥", "7♥", "2♣"])]
    assert "A♥K♥ on Q♥7♥2♣, called by QQ, JJ (exact, against 9 combinations)" in text_of(page)
    html = document.printout().html(range(2))
    assert "♥" not in html
    assert html.count("<title>hearts</title>") == html.count(" of hearts") == 4
