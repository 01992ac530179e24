import pytest

from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from foldsheet.documents.cheat_sheet.cards import CardFace, CutMarks
from tests.documents.cheat_sheet.boxes import drawn
from tests.documents.cheat_sheet.grids import MAIN_JOB, grid_of, missing_figures
from tests.support.pdf_layout import layout_faults, printed

MILLIMETRE = 72 / 25.4


def cards_on(page):
    return [(b.content, box) for b, box in page if isinstance(getattr(b, "content", 0), CardFace)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("charts", ["mdf", "all"])
def test_each_back_lies_behind_its_front(paper, charts):
    document = cheat_sheet(grid_of({"layout": "cards", "paper": paper, "charts": charts}))
    sides = [cards_on(page) for page in drawn(document)]
    assert len(sides[0]) == 8
    for fronts, backs in zip(sides[::2], sides[1::2], strict=True):
        for (front, ours), (back, theirs) in zip(fronts, backs, strict=True):
            assert back.number == f"{front.number}, back"
            flipped = ours._replace(left=document.frame.paper.width - ours.left - ours.width)
            assert theirs == pytest.approx(flipped)
            assert ours[2:] == pytest.approx((85.6 * MILLIMETRE, 54 * MILLIMETRE), abs=0.1)


def test_a_cut_mark_stands_at_both_ends_of_every_edge():
    page = next(drawn(cheat_sheet(grid_of({"layout": "cards"}))))
    [(marks, at)] = [each for each in page if isinstance(each[0], CutMarks)]
    cards = [box for _, box in cards_on(page)]
    xs = {round(edge, 2) for box in cards for edge in (box.left, box.left + box.width)}
    ys = {round(edge, 2) for box in cards for edge in (box.top, box.top + box.height)}
    strokes = list(marks.strokes())
    assert sorted(round(at.left + x, 2) for x, _, _, down in strokes if down) == sorted([*xs] * 2)
    assert sorted(round(at.top + y, 2) for _, y, across, _ in strokes if across) == sorted(
        [*ys] * 2
    )


def test_printed_cards_hold_every_figure_and_say_how_to_print_them(tmp_path, weasyprint):
    grid = grid_of({"layout": "cards", "author": "Player 1"}, **MAIN_JOB)
    front, back = printed(cheat_sheet(grid), tmp_path)
    assert layout_faults([front, back], least_size=7) == []
    assert not missing_figures(grid, front.words + back.words)
    assert "flipping on the long edge" in front.text
    assert front.text.count("Player 1") == 1 + 8
    assert "Heads-up." in front.text + back.text
