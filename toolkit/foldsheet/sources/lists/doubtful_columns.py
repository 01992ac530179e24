"""Warns of a column that is carried along as text, but looks as if it was meant to count."""

import re
from collections.abc import Collection

from foldsheet.errors import warn
from foldsheet.phrasing import uncapitalised
from foldsheet.sources.lists.headers import (
    FIGURES,
    OPPONENT,
    ROW_INPUTS,
    is_figure,
    meaning_of,
    resembles,
)
from foldsheet.sources.lists.problems import named
from foldsheet.sources.lists.table import Column
from foldsheet.sources.sheets.cells import text_of
from foldsheet.values.spellings import opponent_called

_CELLS_SAMPLED = 50
_THEY = r"(?:villain|vill?|opponent|opp|their|his|her|caller)s?"
_EQUITY = r"(?:equity|eq|win\w*)"
# Headers whose figure is not an input but gives one, with that input and the way to get it.
_INDIRECT = {
    rf"{_THEY} ?{_EQUITY}.*|{_EQUITY} (?:of )?{_THEY}|lose|lose chance": (
        "equity",
        "Your equity is 100% less theirs",
    ),
    rf"(?:{_THEY} ?|they )?(?:calls?|continues?|defen[dcs]\w*) ?(?:freq\w*|rate|pct|to bet)?": (
        "fold",
        "Their folds are 100% less their calls and raises",
    ),
    r"spr|stack ?(?:to )?pot(?: ratio)?": ("stack", "The stack is the SPR times the pot"),
}
_OWN_FOLDS = re.compile(r"(?:hero|my|our|your)s? ?fold.*")  # they say nothing of the opponent's


def warn_if_meant_as_input(
    column: Column, inputs: Collection[str], opponents: Collection[str], place: str
) -> None:
    """Nothing is said if the list has that input in another column."""
    texts = [text_of(cell) for cell in column.cells[:_CELLS_SAMPLED] if cell]
    if texts and (advice := _advice(column.header, texts, inputs, opponents)):
        warn(f"{place}, {named(column)} is carried along as text, and changes nothing. {advice}")


def _advice(
    header: str, texts: list[str], inputs: Collection[str], opponents: Collection[str]
) -> str | None:
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", header.casefold())))
    has_figures = any(is_figure(text) or _is_size(text) for text in texts)
    if _OWN_FOLDS.fullmatch(words):
        return None
    for pattern, (name, way) in _INDIRECT.items():
        if re.fullmatch(pattern, words):
            is_lacking = has_figures and name not in inputs
            return f'{way}: give that in a column headed "{name}".' if is_lacking else None

    meaning = meaning_of(header)
    names = resembles(header) if not meaning or meaning.scale else [meaning.name]
    if any(opponent_called(text, opponents) for text in texts):
        names = [OPPONENT]
    name = next((each for each in names if each not in inputs), "")
    if meaning and name in ("range", "their_range") and not {"equity", "outs"}.intersection(inputs):
        return "To give the equity, it needs a hand column beside it."
    if name in FIGURES and has_figures:
        declared = ROW_INPUTS[name]
        sense = uncapitalised(declared.meaning.partition(".")[0])
        return f'If it means “{sense}”, head it "{name}" and write it like {declared.example}.'
    if not meaning and name in (OPPONENT, "range"):
        return f'If it is the {name}, head it "{name}".'
    return None


def _is_size(text: str) -> bool:
    return bool(re.search(r"(?i)\bpot$|^balanced|^all.?in$|^[¼-¾⅐-⅞]|^b\d", text))
