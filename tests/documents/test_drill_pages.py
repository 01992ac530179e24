import re

import pytest
from PIL import Image

from foldsheet.analysis.drills.drawing import draw_drill
from foldsheet.documents.drill import Sentences, drill_documents
from foldsheet.render.layout.marks import Box
from foldsheet.sources.settings import with_setting
from foldsheet.study.branding import PrintSettings
from foldsheet.study.study import Study
from tests.support.drills import answer_to
from tests.support.needs import require_pango
from tests.support.pdf_layout import layout_faults, printed
from tests.support.spots import grid_of

EVERYTHING = {
    "pot": "$25000000,$0.02",
    "facing": "0,0.01",
    "stack": "12345678.9",
    "rake": "2.5%",
    "rake_cap": "1234.56",
    "bubble": "1.25",
    "caller_bubble": "1.75",
    "check_equity": "45%",
}


def printed_pair(folder, grid, count):
    require_pango()
    worksheet, key = drill_documents(grid, count, 7)
    return printed(worksheet, folder, "worksheet.pdf"), printed(key, folder, "key.pdf")


def text_of(pages):
    return " ".join(page.text for page in pages).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_usual_drill_takes_one_sheet_and_so_does_its_key(paper):
    documents = drill_documents(grid_of(Study(look=PrintSettings(paper=paper))), 20, 7)
    assert [len(document.pages) for document in documents] == [2, 2]
    assert all(document.frame.portrait for document in documents)


def test_a_questions_lines_break_between_its_sentences():
    details = Sentences([["Your equity is 35% when called."], ["Rake is 5%, up to $3."]])
    for width, lines in ((200, 2), (300, 1)):
        texts = [placed.block for placed in details.place(Box(0, 0, width, 50))]
        assert [len(text.lines(width)) for text in texts] == [1] * lines


def test_the_key_answers_the_questions_that_the_worksheet_asks(tmp_path):
    grid = grid_of()
    worksheet, key = printed_pair(tmp_path, grid, 12)
    assert layout_faults(worksheet + key) == []
    assert all("Seed 7." in page.text for page in worksheet + key)
    assert "=" not in text_of(worksheet)
    for number, question in enumerate(draw_drill(grid, 12, 7).questions, 1):
        assert f"{number} {question.text}" in text_of(worksheet)
        working = " ".join(map(str, question.steps))
        answer = answer_to(question.title, question.text)
        assert f"{number} {question.text} {working} {answer} " in text_of(key)


def test_awkward_inputs_and_a_long_mark_overprint_nothing(tmp_path):
    Image.new("RGB", (300, 100), "navy").save(tmp_path / "logo.png")
    title = '<b>Tom & "Jo"</b> Тренировка ' * 8
    look = PrintSettings(title.strip(), "Player 1", paper="letter", mono=True)
    grid = grid_of(Study(look=with_setting(look, "logo", tmp_path / "logo.png")), **EVERYTHING)
    worksheet, key = printed_pair(tmp_path, grid, 8)
    assert layout_faults(worksheet + key) == []
    assert '<b>Tom & "Jo"</b> Тренировка' in worksheet[0].text
    assert all(factor in worksheet[0].text for factor in ("1.25", "1.75"))


@pytest.mark.parametrize("inputs", [{}, EVERYTHING])
def test_every_page_of_a_long_drill_fits_and_says_what_it_asks(inputs):
    for document in drill_documents(grid_of(**inputs), 90, 7):
        frame = document.frame
        assert all(page.body.height(frame.width) <= frame.height for page in document.pages)
        html = document.printout().html(range(len(document.pages)))
        assert all("block text heading" in page for page in html.split("<section")[1:])
        numbers = re.findall(r"question-number[^>]*>(\d+)", html)
        assert numbers == [str(number) for number in range(1, 91)]


def test_a_drill_says_where_an_equity_from_cards_came_from():
    documents = drill_documents(grid_of(hand="AhKh", board="Qh7h2c", range="QQ,JJ"), 4, 7)
    worksheet, key = (each.printout().html(range(1)) for each in documents)
    assert re.search("QQ, ?JJ", worksheet)
    assert re.search("QQ, ?JJ", key)
    assert "44%" not in worksheet  # the student is to judge it
    assert "44%" in key
