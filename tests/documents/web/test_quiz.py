"""The quiz in Chromium at 375 px."""

import pytest

import foldsheet
from tests.support.phones import WIDTH
from tests.support.web_pages import (
    pages_in,
    questions_on,
    web_pages,
)

QUESTIONS, SEED = 9, 3
CARDS = {
    "hand": "9h8h",
    "board": "Kh7h2c3s",
    "their_range": "KQ,KJ,77,TT-88,A7s,AQ",
    "pot": "60,90",
}


def quiz_of(**inputs):
    """The worksheet's web page, and the questions of its key."""
    worksheet, key = web_pages(foldsheet.drill, questions=QUESTIONS, seed=SEED, **inputs)
    return worksheet, questions_on(pages_in(key))


@pytest.fixture(scope="module")
def plain():
    return quiz_of()


def give(form, text):
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")


@pytest.mark.parametrize("inputs", [{}, CARDS])
def test_each_answer_is_marked_and_then_worked(phone, inputs):
    text, questions = quiz_of(**inputs)
    page = phone(text)
    assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
    assert not page.locator(".page").first.is_visible()
    on_paper = [
        card
        for each in pages_in(text)
        for s in each.find(".playing-cards")
        for card in s.find("rect")
    ]
    assert page.locator(".dealt").count() == len(on_paper)
    assert bool(on_paper) == bool(inputs)
    for place, (form, question) in enumerate(
        zip(page.locator("form").all(), questions, strict=True)
    ):
        is_right = place % 3 > 0
        assert not form.locator(".working").is_visible()
        if choices := form.locator("button[value]").all_inner_texts():
            choice = next(c for c in choices if (c == question.answer) == is_right)
            form.get_by_role("button", name=choice).tap()
        else:
            figure = round(float(question.answer.replace("none", "0").strip("%<")))
            give(form, str(figure + 3 * (not is_right)))
        assert form.get_attribute("class").split()[-1] == ("right" if is_right else "wrong")
        assert question.answer in form.locator(".marking").inner_text()
        working = form.locator(".working")
        assert working.is_visible()
        assert working.locator("p").count() == len(question.steps) > 0
    assert page.inner_text(".score p").startswith("6 of 9")
    page.get_by_role("button", name="Start again").tap()  # and says no
    assert page.inner_text(".score p").startswith("6 of 9")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Start again").tap()
    assert page.locator(".working:visible, .right, .wrong, :disabled").count() == 0


def test_bad_input_costs_no_mark(phone, plain):
    page = phone(plain[0])
    first, second = page.locator("form").all()[:2]
    for text in ("", "lots", "0.6", "667", "-3"):
        give(first, text)
        assert first.locator(".marking").inner_text()
        assert page.locator(".right, .wrong, .working:visible").count() == 0
    give(first, plain[1][0].answer.replace(".", ","))
    assert page.locator(".right").count() == 1
    page.keyboard.press("Tab")
    assert second.get_by_label("Answer to question 2").evaluate("e => e === document.activeElement")


def test_paper_and_a_page_without_scripts_get_the_worksheet(phone, plain):
    printed, bare = phone(plain[0]), phone(plain[0], java_script_enabled=False)
    printed.emulate_media(media="print")
    for page in (printed, bare):
        assert page.locator(".page").first.is_visible()
        assert not page.locator("#quiz").is_visible()
