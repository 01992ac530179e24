import pytest

import foldsheet
from tests.documents.sheets import (
    MAIN_JOB,
    missing_figures,
    sheet,
)
from tests.support.pdf_layout import layout_faults, printed
from tests.support.web_pages import (
    corners,
)

MILLIMETRE = 72 / 25.4


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("charts", ["mdf", "all"])
def test_each_back_lies_behind_its_front(paper, charts):
    sides = sheet(layout="cards", paper=paper, charts=charts)
    assert len(sides[0].find(".card")) == 8
    for fronts, backs in zip(sides[::2], sides[1::2], strict=True):
        for front, back in zip(fronts.find(".card"), backs.find(".card"), strict=True):
            assert back.find(".text")[-1].text == front.find(".text")[-1].text + ", back"
            flipped = front.box._replace(left=fronts.box.width - front.box.right)
            assert back.box == pytest.approx(flipped, abs=0.02)
            assert front.box[2:] == pytest.approx((85.6 * MILLIMETRE, 54 * MILLIMETRE), abs=0.1)


def test_a_cut_mark_stands_at_both_ends_of_every_edge():
    page = sheet(layout="cards")[0]
    [marks] = page.find(".cut-marks")
    cards = [card.box for card in page.find(".card")]
    xs = {round(edge - marks.box.left, 1) for box in cards for edge in (box.left, box.right)}
    ys = {round(edge - marks.box.top, 1) for box in cards for edge in (box.top, box.bottom)}
    strokes = [corners(line) for line in marks.find("polyline")]
    assert sorted(x for (x, _), (end, _) in strokes if x == end) == sorted([*xs] * 2)
    assert sorted(y for (_, y), (_, end) in strokes if y == end) == sorted([*ys] * 2)


def test_printed_cards_hold_every_figure_and_say_how_to_print_them(tmp_path, weasyprint):
    front, back = printed(foldsheet.build, tmp_path, layout="cards", author="Player 1", **MAIN_JOB)
    assert layout_faults([front, back], least_size=7) == []
    assert not missing_figures(front.words + back.words, **MAIN_JOB)
    assert "flipping on the long edge" in front.text
    assert front.text.count("Player 1") == 1 + 8
    assert "Heads-up." in front.text + back.text
