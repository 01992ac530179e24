"""Decides what each column is for: an input, a label, or both."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from foldsheet.base.errors import warn
from foldsheet.base.phrasing import uncapitalised
from foldsheet.poker import entries
from foldsheet.poker.inputs import CARD_INPUTS
from foldsheet.poker.model import ALL_RESULTS
from foldsheet.poker.quantity import Spelling
from foldsheet.sources.lists.headers import (
    FIGURES,
    OPPONENT,
    ROW_INPUTS,
    THEY,
    UNIT,
    Meaning,
    is_figure,
    meaning_of,
    resembles,
)
from foldsheet.sources.lists.input_columns import is_given
from foldsheet.sources.lists.problems import Problems, column_named
from foldsheet.sources.lists.table import ListColumn
from foldsheet.sources.sheets.cells import text_of
from foldsheet.study.values.spellings import TAKES_AMOUNTS, opponent_called, unit_called

_CELLS_SAMPLED = 50
_EQUITY = r"(?:equity|eq|win\w*)"
# Headers whose figure is not an input but gives one, with that input and the way to get it.
_INDIRECT = {
    rf"{THEY} ?{_EQUITY}.*|{_EQUITY} (?:of )?{THEY}|lose|lose chance": (
        "equity",
        "Your equity is 100% less theirs",
    ),
    rf"(?:{THEY} ?|they )?(?:calls?|continues?|defen[dcs]\w*) ?(?:freq\w*|rate|pct|to bet)?": (
        "fold",
        "Their folds are 100% less their calls and raises",
    ),
    r"spr|stack ?(?:to )?pot(?: ratio)?": ("stack", "The stack is the SPR times the pot"),
}
_OWN_FOLDS = re.compile(r"(?:hero|my|our|your)s? ?fold.*")  # they say nothing of the opponent's


def warn_if_meant_as_input(
    column: ListColumn, inputs: Collection[str], opponents: Collection[str], place: str
) -> None:
    """Nothing is said if the list has that input in another column."""
    texts = [text_of(cell) for cell in column.cells[:_CELLS_SAMPLED] if cell]
    if texts and (advice := _advice(column.header, texts, inputs, opponents)):
        warn(
            f"{place}, {column_named(column)} is carried along as text, "
            f"and changes nothing. {advice}"
        )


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


# A list's stacks and payouts, whose cells each hold several amounts.

_ONE_AMOUNT = re.compile(r"\D*(?:\d{1,3}(?:[,.' \xa0\u202f]\d{3})+|\d+)?(?:[.,]\d+)?\D*")


def with_tournaments_told_apart(
    meant: Sequence[tuple[ListColumn, Meaning]],
) -> list[tuple[ListColumn, Meaning]]:
    """The cells tell whether "Stacks" is one effective stack, and "Payouts" a mere label."""
    stacks, payouts = entries.stacks.name, entries.payouts.name
    is_tournament = any(
        not _ONE_AMOUNT.fullmatch(text_of(cell))
        for column, meaning in meant
        if meaning.name in (stacks, payouts)
        for cell in column.cells
    )
    if is_tournament:
        return list(meant)
    return [
        (column, replace(meaning, name=entries.stack.name) if meaning.name == stacks else meaning)
        for column, meaning in meant
        if meaning.name != payouts
    ]


SIZE = "size"  # a second column for the bet, which gives it as a share
_RESULTS = {each.name for each in ALL_RESULTS}
_ALSO_LABELS = (*CARD_INPUTS, "street", SIZE)
_VILLAIN = re.compile(rf"(?i)(?:{THEY}|vs|versus|against)\W*(?:type|name)?|player\W*type")


@dataclass
class Roles:
    inputs: dict[str, ListColumn] = field(default_factory=dict)
    meanings: dict[str, Meaning] = field(default_factory=dict)
    labels: dict[str, ListColumn] = field(default_factory=dict)

    def is_label_too(self, name: str) -> bool:
        return self.inputs[name] in self.labels.values()


def are_ours(headers: Collection[str]) -> bool:
    """Whether foldsheet wrote this table. Anybody might head a column "ev" or "size"."""
    results = _RESULTS.intersection(headers)
    return {"pot", "bet"} <= {*headers} and any("_" in each or each == "mdf" for each in results)


def wanted_columns(headers: list[str]) -> list[bool]:
    """Every column is wanted but our own results, which are worked out anew."""
    ours = are_ours(headers)
    return [not (ours and header in _RESULTS) for header in headers]


def assign_roles(
    columns: list[ListColumn], opponents: Collection[str], problems: Problems, *, ours: bool
) -> Roles:
    roles = Roles()
    rivals: dict[str, list[tuple[ListColumn, Meaning]]] = {}
    meant = [(column, meaning) for column in columns if (meaning := meaning_of(column.header))]
    for column, meaning in with_tournaments_told_apart(meant):
        if _suits(meaning):
            rivals.setdefault(meaning.name, []).append((column, meaning))
    for name, found in rivals.items():
        if ours:  # labels come first, and may be headed like inputs
            found = [each for each in found if each[0].header == name][-1:] or found
        for role, (column, meaning) in _chosen(name, found, problems).items():
            roles.inputs[role], roles.meanings[role] = column, meaning
    for name in _only_labels(roles.inputs, opponents, ours=ours):
        roles.inputs.pop(name, None)

    also_labels = () if ours else _ALSO_LABELS
    consumed = [column for name, column in roles.inputs.items() if name not in also_labels]
    if not ours and OPPONENT not in roles.inputs and (villains := _villains(columns, opponents)):
        roles.inputs[OPPONENT], roles.meanings[OPPONENT] = villains, Meaning(OPPONENT)
    taken: set[str] = set()
    for column in columns:
        if column not in consumed and (column.header or any(column.cells)):
            roles.labels[_unique(column, taken)] = column
            if not ours and column not in roles.inputs.values():
                warn_if_meant_as_input(column, roles.inputs, opponents, problems.place)
    return roles


def _villains(columns: list[ListColumn], opponents: Collection[str]) -> ListColumn | None:
    """A Villain column may hold mere screen names, so it counts only if it names an opponent."""
    for column in columns:
        if _VILLAIN.fullmatch(column.header) and any(
            opponent_called(text_of(cell), opponents) for cell in column.cells
        ):
            return column
    return None


def _suits(meaning: Meaning) -> bool:
    """Rake ($) is the rake that was paid, not the house's share, and Stack % is not a stack."""
    if meaning.name not in ROW_INPUTS:
        return not meaning.scale and not meaning.unit
    spelling = ROW_INPUTS[meaning.name].spelling
    if spelling is Spelling.AMOUNTS:
        return True
    if spelling in TAKES_AMOUNTS:
        return spelling is Spelling.BET or not meaning.scale
    return not meaning.unit


def _chosen(
    name: str, found: list[tuple[ListColumn, Meaning]], problems: Problems
) -> dict[str, tuple[ListColumn, Meaning]]:
    found = [each for each in found if any(each[0].cells)] or found[:1]
    if name == "bet" and len(found) == 2 and bool(found[0][1].scale) != bool(found[1][1].scale):
        amount, share = sorted(found, key=lambda each: each[1].scale)
        return {name: amount, SIZE: share}
    first, *others = [each for each in found if not each[1].vague] or found
    for column, _ in others if name in (*FIGURES, "range", "their_range", OPPONENT) else ():
        theirs = ' If one is the bet that you raised, head it "facing".' * (name == "bet")
        problems.in_column(
            column,
            f"It gives the {name}, as {column_named(first[0])} does. Rename or remove one.{theirs}",
        )
    return {name: first}


def _only_labels(
    inputs: dict[str, ListColumn], opponents: Collection[str], *, ours: bool
) -> set[str]:
    def texts(name: str) -> list[str]:
        cells = inputs[name].cells if name in inputs else ()
        return [text_of(cell) for cell in cells if is_given(cell)]

    idle = set()
    if ours and "equity" in inputs:
        idle.add("range")
    if ours and not all(opponent_called(text, opponents) for text in texts(OPPONENT)):
        idle |= {OPPONENT} if "fold" in inputs else set()
    has_yours = bool({"hand", "my_range"} & inputs.keys())
    if "range" in idle or not has_yours or not {"range", "their_range"} & inputs.keys():
        idle |= CARD_INPUTS.keys()
    if not all(map(unit_called, texts(UNIT))):
        idle.add(UNIT)
    return idle


def _unique(column: ListColumn, taken: set[str]) -> str:
    header = column.header or f"Column {column.letter}"
    while header.casefold() in taken:
        header += f" ({column.letter})"
    taken.add(header.casefold())
    return header
