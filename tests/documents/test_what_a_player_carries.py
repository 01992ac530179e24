"""Drills and pocket cards, as a player reads them."""

import re
from pathlib import Path

import pypdfium2

import foldsheet

STUDIES = Path(__file__).parents[2] / "templates" / "studies"
LIVE_GAME = {"pot": "$20,$45,$90", "rake": "10%", "rake_cap": 5, "drop": 2, "chip": 1}


def text_of(pdf):
    pages = pypdfium2.PdfDocument(pdf.read_bytes())
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def test_a_drill_tells_the_rake_once_and_asks_about_round_bets(tmp_path):
    worksheet, _ = foldsheet.drill(out=tmp_path, seed=2, questions=40, **LIVE_GAME)
    text = text_of(worksheet)
    assert "In every question: rake 10%, rake cap $5, drop $2." in text
    assert "Rake is 10%" not in text
    bets = {int(amount) for amount in re.findall(r"bet \$(\d+) into", text)}
    assert max(bets) > 100
    assert [bet for bet in bets if bet > 30 and bet % 5] == []


def test_a_drill_on_one_hand_has_every_answer(tmp_path):
    quiz, _ = foldsheet.drill(STUDIES / "c-bet.toml", out=tmp_path, seed=3, format="html")
    answers = re.findall(r'data-answer="([A-Z]\w+)"', quiz.read_text("utf-8"))
    assert set(answers) == {"Call", "Fold", "Bet", "Check"}


def test_pocket_cards_have_the_odds_of_each_draw_and_no_algebra(tmp_path):
    (cards,) = foldsheet.build(out=tmp_path, layout="cards", format="pdf")
    text = text_of(cards)
    assert "Flush draw 9 19.1% 35.0%" in text
    assert "÷" not in text
