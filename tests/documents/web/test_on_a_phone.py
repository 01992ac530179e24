"""A lesson as a student meets it: in Chromium at 375 px, and once in WebKit, as on an iPhone."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

import foldsheet
from tests.support.needs import require_program

STUDIES = Path(__file__).parents[3] / "templates" / "studies"
_SMALLEST_LABEL = """Math.min(...[...document.querySelectorAll("svg text")]
  .filter((label) => label.getBoundingClientRect().width)
  .map((label) => label.getAttribute("font-size") * label.getScreenCTM().a))"""
_TWO_OPPONENTS = """
[grid]
pot = 60
bet = ["1/3", "pot"]
hand = "9h8h"
board = "Kh7h2c3s"
their_range = "KQ,KJ,77,22,TT-88,A7s,AQ,AJs,QJs"
fold = "station"

[opponents.station]
calls = { "1/3" = "any pair, ace high", pot = "any pair" }

[opponents.nit]
calls = { pot = "set" }
"""


def page_of(study, folder):
    (path,) = foldsheet.build(study, out=folder, format="html")
    return path


def written(text, folder):
    (study := folder / "study.toml").write_text(text, encoding="utf-8")
    return study


def test_an_opponent_s_calls_give_the_folds_at_each_size(phone, tmp_path):
    study = written(_TWO_OPPONENTS, tmp_path)
    page = phone(page_of(study, tmp_path).read_text("utf-8"))
    for opponent in ("station", "nit"):
        page.select_option("[name=opponent]", opponent)
        for label, size in (("⅓ pot", "1/3"), ("Pot", "pot")):
            page.get_by_role("button", name=label, exact=True).click()
            (row,) = foldsheet.table(study, bet=size, fold=opponent).itertuples()
            assert float(page.input_value("[name=fold]")) == round(100 * row.fold, 1)
            assert float(page.text_content("[data-say=ev]")) == round(row.ev, 2)


def test_typed_folds_come_back_after_an_opponent_with_calls(phone, tmp_path):
    page = phone(page_of(written(_TWO_OPPONENTS, tmp_path), tmp_path).read_text("utf-8"))
    page.select_option("[name=opponent]", "")
    page.fill("[name=fold]", "12")
    page.select_option("[name=opponent]", "nit")
    assert page.input_value("[name=fold]") == "91.3"
    page.select_option("[name=opponent]", "")
    assert page.input_value("[name=fold]") == "12"


@pytest.mark.parametrize("study", ["c-bet.toml", "lesson.toml"])
def test_no_label_of_a_picture_is_too_small_to_read(study, phone, tmp_path):
    page = phone(page_of(STUDIES / study, tmp_path).read_text("utf-8"))
    assert page.evaluate(_SMALLEST_LABEL) >= 10


def test_the_introduction_comes_before_the_first_example_which_names_the_play(phone, tmp_path):
    page = phone(page_of(STUDIES / "lesson.toml", tmp_path).read_text("utf-8"))
    tops = [
        page.get_by_text(each).first.bounding_box()["y"] for each in ("Introduction", "Example 1")
    ]
    assert tops == sorted(tops)
    assert page.locator(".verdict-line").all_text_contents()[:2] == ["Bet", "Check"]


def test_a_note_that_paper_breaks_into_columns_is_one_paragraph(phone, tmp_path):
    note = " ".join(f"Sentence number {number} runs on and on." for number in range(26))
    page = phone(
        page_of(written(f'[notes]\nmdf = "{note}"', tmp_path), tmp_path).read_text("utf-8")
    )
    assert page.locator(".words").count() == 2
    assert page.locator(".words:visible").all_inner_texts() == [note]


@pytest.fixture
def webkit():
    driver, screen = map(require_program, ("WebKitWebDriver", "Xvfb"))
    with subprocess.Popen(
        [screen, "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    ) as display:
        try:
            shown_on = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=shown_on)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                browser.set_window_size(390, 844)
                yield browser
        finally:
            display.terminate()


@pytest.mark.browser
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own
def test_the_calculator_and_the_quiz_work_in_webkit(webkit, tmp_path):
    def find(selector):
        return webkit.find_element("css selector", selector)

    webkit.get(page_of(None, tmp_path).as_uri())
    for name, text in {"pot": "$120", "bet": "half pot", "equity": "20", "fold": "45"}.items():
        find(f"[name={name}]").clear()
        find(f"[name={name}]").send_keys(text)
    assert find("[data-say=ev]").text == "+47.40"  # 45% × 120 + 55% × (20% × 180 − 80% × 60)
    assert find("[data-say=call_verdict]").text.lower() == "fold"
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")

    quiz, _ = foldsheet.drill(out=tmp_path, format="html", questions=4, seed=1)
    webkit.get(quiz.as_uri())
    answer = find("#quiz form").get_attribute("data-answer")
    find("#quiz [name=figure]").send_keys(answer.removesuffix("%"), Keys.ENTER)
    assert find("#quiz .marking").text == f"Right: {answer}."
