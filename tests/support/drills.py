"""Sits a drill: reads each question's words, and answers from the exact reference."""

import math
import re
from fractions import Fraction

from tests.support.reference import Spot

_FIGURE = r"\$?(\d(?:[\d,.]*\d)?%?)(?: bb)?"
_PHRASES = {
    "bet": r"raise to #|bet # into [^ ]+(?: bb)?\.(?!\d)",
    "facing": r"bet # into [^ ]+(?: bb)?, and|posted #",
    "pot": r"into #",
    "invested": r"already had #",
    "stack": r"only #",
    "equity": r"equity is #",
    "check_equity": r"and # if you",
    "fold": r"They fold #",
    "rake": r"Rake is #|: rake #",
    "rake_cap": r"capped at #|rake cap #",
    "drop": r"drop of #|drop #",
    "realisation": r"realise #",
    "bubble": r"factor is #",
}
_FIGURES_ASKED = {"range": "mdf", "call need": "call_equity", "they fold": "breakeven_fold"}


def spot_in(text):
    facts = {"pot": Fraction(0)}
    for name, phrase in _PHRASES.items():
        if found := re.findall(phrase.replace("#", _FIGURE), text):
            figure = "".join(found[-1]).replace(",", "")
            facts[name] = Fraction(figure.rstrip("%")) / (100 if "%" in figure else 1)
    return Spot(**facts)


def answer_to(title, text):
    results = spot_in(text).results()
    for words, name in _FIGURES_ASKED.items():
        if words in title:
            tenths = math.floor(results[name] * 1000 + Fraction(1, 2))
            return f"{tenths / 10}%" if tenths else "<0.1%" if results[name] else "none"
    if "raise" not in text:
        return "Bet" if results["gain"] > 0 else "Check"
    return "Raise" if results["gain"] > 0 else "Call" if results["check_ev"] > 0 else "Fold"
