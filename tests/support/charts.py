"""The charts that are made of formulas, as a user meets them, in the order of `--charts all`."""

from typing import NamedTuple


class Chart(NamedTuple):
    sheet: str
    heading: str
    question: str


CHARTS = {
    "mdf": Chart("MDF", "Facing a bet · minimum defence", "How much of your range must continue?"),
    "fold-equity": Chart("Fold equity", "Making a bet · fold equity", "How often must they fold?"),
    "equity-needed": Chart(
        "Equity needed", "Making a bet · equity needed", "How much equity do you need?"
    ),
    "ev": Chart("EV", "Making a bet · expected value", "What is the bet worth?"),
    "raises": Chart(
        "Raises", "Raising · risk and price", "What does a raise need, and what price does it lay?"
    ),
    "rake": Chart("Rake", "Paying rake · the price after the house", "What does rake change?"),
    "bubble": Chart(
        "Bubble", "On the bubble · when a loss costs more", "What does the bubble change?"
    ),
    "draws": Chart(
        "Draws", "Holding a draw · outs and implied odds", "Should a draw bet, and can it call?"
    ),
    "calls": Chart("Calls", "Calling a bet · pot odds and outs", "Call or fold?"),
    "all-in": Chart(
        "All-in", "Calling an all-in · price and equity", "Do you have the price to call?"
    ),
    "streets": Chart(
        "Streets", "Planning streets · geometric sizes", "Which size is all-in on the last street?"
    ),
    "multiway": Chart(
        "Multiway",
        "Multiway pots · a shared defence",
        "How much must each of several players defend?",
    ),
}
