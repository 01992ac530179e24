import re

import pytest
from PIL import Image

import foldsheet
from tests.support.drills import answer_to
from tests.support.pdf_layout import layout_faults, read_pages
from tests.support.web_pages import (
    box_faults,
    documents_of,
    questions_on,
    text_of,
)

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


def drill(questions, **settings):
    return documents_of(foldsheet.drill, questions=questions, seed=7, **settings)


def printed_pair(folder, questions, **settings):
    return map(read_pages, foldsheet.drill(questions=questions, seed=7, out=folder, **settings))


def printed_text(pages):
    return text_of(*pages).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_usual_drill_takes_one_sheet_and_so_does_its_key(paper):
    documents = drill(20, paper=paper)
    assert [len(pages) for pages in documents] == [2, 2]
    assert all(pages[0].box.width < pages[0].box.height for pages in documents)


def test_a_questions_lines_break_between_its_sentences():
    worksheet, _ = drill(8, stack="40", bubble="1.5")
    lines = [line for page in worksheet for line in page.find(".question")]
    assert len(lines) > 8
    assert all(line.text.endswith(".") for line in lines)
    shared = [line for line in lines if ". " in line.text and line.points("font-size") < 11]
    assert shared
    assert not any(line.find("br") for line in shared)


def test_the_key_answers_the_questions_that_the_worksheet_asks(tmp_path):
    worksheet, key = printed_pair(tmp_path, 12)
    assert layout_faults(worksheet + key) == []
    assert all("Seed 7." in page.text for page in worksheet + key)
    assert "=" not in printed_text(worksheet)
    questions = questions_on(drill(12)[1])
    assert len(questions) == 12
    for number, question in enumerate(questions, 1):
        assert f"{number} {question.text}" in printed_text(worksheet)
        working = " ".join(question.steps)
        answer = answer_to(question.title, question.text)
        assert f"{number} {question.text} {working} {answer} " in printed_text(key)


def test_awkward_inputs_and_a_long_mark_overprint_nothing(tmp_path):
    Image.new("RGB", (300, 100), "navy").save(tmp_path / "logo.png")
    title = '<b>Tom & "Jo"</b> Тренировка ' * 8
    look = {"title": title.strip(), "author": "Player 1", "paper": "letter", "mono": True}
    worksheet, key = printed_pair(tmp_path, 8, logo=tmp_path / "logo.png", **look, **EVERYTHING)
    assert layout_faults(worksheet + key) == []
    assert '<b>Tom & "Jo"</b> Тренировка' in worksheet[0].text
    assert all(factor in worksheet[0].text for factor in ("1.25", "1.75"))


@pytest.mark.parametrize("inputs", [{}, EVERYTHING])
def test_every_page_of_a_long_drill_fits_and_says_what_it_asks(inputs):
    for pages in drill(90, **inputs):
        assert box_faults(pages) == []
        assert all(page.find(".heading") for page in pages)
        assert [question.number for question in questions_on(pages)] == list(range(1, 91))


def test_a_drill_says_where_an_equity_from_cards_came_from():
    worksheet, key = (
        pages[0].text for pages in drill(4, hand="AhKh", board="Qh7h2c", range="QQ,JJ")
    )
    assert re.search("QQ, ?JJ", worksheet)
    assert re.search("QQ, ?JJ", key)
    assert "44%" not in worksheet  # the student is to judge it
    assert "44%" in key
