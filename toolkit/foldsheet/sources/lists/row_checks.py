"""Looks at each row as a whole: whether such a spot can exist, and whether it can be meant."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from foldsheet.base import limits
from foldsheet.base.errors import warn
from foldsheet.base.options import option
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.poker import entries
from foldsheet.poker.facing import faces_all_in
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.rules import RULED_SLOTS, RULES
from foldsheet.sources.lists.card_columns import warn_of_repeated_cards
from foldsheet.sources.lists.column_roles import SIZE, Roles
from foldsheet.sources.lists.headers import UNIT
from foldsheet.sources.lists.input_columns import Parsed, is_given
from foldsheet.sources.lists.problems import Problems, column_named
from foldsheet.sources.sheets.cells import text_of
from foldsheet.study.overrides import looks_like_share, share_hint
from foldsheet.study.study import Spots
from foldsheet.study.values.spellings import LIKELY_POTS, quoted, unit_called
from foldsheet.study.values.value import USUAL

USUAL_POT = float(USUAL["pot"][0].amount)


def units_of(parsed: dict[str, Parsed], roles: Roles, problems: Problems) -> Array:
    typed = {name: each.units for name, each in parsed.items()}
    if column := roles.inputs.get(UNIT):
        called = [unit_called(text_of(cell)) or "" for cell in column.cells]
        typed = {UNIT: column.spread(called, str)} | typed
    units = np.full(len(problems.lines), "")
    for name, own in typed.items():
        _refuse_clash(own, units, name, roles, problems)
        units = np.where(units == "", own, units)
    return units


def _refuse_clash(own: Array, units: Array, name: str, roles: Roles, problems: Problems) -> None:
    problems.in_rows(
        (own != "") & (units != "") & (own != units),
        roles.inputs[name],
        lambda row: (
            f"It is in {own[row]}, but the rest of the row is in {units[row]}. "
            "Give every amount of a spot in one unit."
        ),
    )


def check_rules(spots: Spots, roles: Roles, problems: Problems, filled: Collection[str]) -> None:
    """A row is judged only by its own values, as what it leaves out may yet come from a flag."""
    if "pot" in roles.inputs and "pot" not in filled:
        problems.in_rows(
            ~roles.inputs["pot"].where(is_given),
            roles.inputs["pot"],
            f"The pot is empty. Fill it in, or give every such row one with {option('pot')}.",
        )
    given = dict(spots.entries)
    harmless = {"pot": USUAL_POT, "stack": 2 * limits.LARGEST_AMOUNT}
    harmless |= dict.fromkeys(("facing", "invested", "rake", "drop"), 0)
    for name, amount in harmless.items():
        given[name] = np.nan_to_num(given.get(name, np.nan), nan=amount)
    is_a_call = Figures(given)[faces_all_in] & ~spots.have("bet")
    figures = Figures(given | {entries.no_raise.name: np.where(is_a_call, 1, np.nan)})
    ruled = [column for name, column in roles.inputs.items() if name in (*RULED_SLOTS, SIZE)]
    for rule in RULES:
        culprit, *others = rule.about
        judged = spots.have(culprit) & ~problems.rows_bad_in(ruled)
        if culprit != "pot" or "facing" in filled:  # an empty pot is nearly always a slip
            for slot in others:
                judged &= spots.have(slot)
        if judged.any():
            _refuse(judged & ~figures[rule.holds], rule.about, rule.mend, roles, problems)


def _refuse(
    rows: Array, about: tuple[str, ...], mend: str, roles: Roles, problems: Problems
) -> None:
    columns = {slot: roles.inputs[slot] for slot in about if slot in roles.inputs}

    def told(row: int) -> str:
        values = (f"{slot} {text}" for slot, each in columns.items() if (text := each.text_at(row)))
        return f"{' with '.join(values)}. {mend}"

    problems.in_rows(rows, columns[about[0]], told)


# Warns of rows that are valid, but can hardly be what their author meant.

_DATE_NUMBERS = (36_526, 55_000)  # how spreadsheets count the days from 2000 to 2050
_ABSURD_POTS = 50
_LIKELY_PERCENTS = (10, 200)
_COMMON_PERCENTS = (10, 20, 25, 30, 33, 40, 50, 60, 66, 67, 70, 75, 80, 100, 120, 125, 150, 200)


def warn_of_doubts(spots: Spots, roles: Roles, problems: Problems, filled: Collection[str]) -> None:
    """Rows with faults are passed over, so that the rest are questioned in the same run."""
    is_sound = ~problems.bad_rows
    if SIZE in roles.inputs:
        warn(
            f"{spots.place}: the bet is taken from {column_named(roles.inputs['bet'])}, and from "
            f"{column_named(roles.inputs[SIZE])} only where that is empty."
        )
    is_raise = spots.entries.get("facing", np.zeros(1)) > 0
    header = roles.inputs["bet"].header.lower() if "bet" in roles.inputs else ""
    rows = is_sound & spots.have("bet") & ~is_raise
    if "raise" in header and "bet" not in header and "facing" not in filled and rows.any():
        warn(
            f"{problems.at(rows)}: no bet is faced, so the raise is read as a first bet. Give "
            f'their bet in a column headed "facing", or with {option("facing")}.'
        )
    if entries.bet_chips.name in spots.entries and ("pot" in spots.entries or "pot" not in filled):
        _warn_of_bare_bets(spots, roles, problems, is_raise)
    warn_of_repeated_cards(roles, problems)
    _warn_of_lookalike_members(spots)


def _warn_of_bare_bets(spots: Spots, roles: Roles, problems: Problems, is_raise: Array) -> None:
    """A bare number is chips, though it may have been meant as a share, or have been a date."""
    chips = spots.entries[entries.bet_chips.name]
    pots = np.nan_to_num(spots.entries.get("pot", np.full(len(spots), np.nan)), nan=USUAL_POT)
    bare = roles.inputs["bet"].where(lambda cell: text_of(cell).strip("0123456789.,~?") == "")
    bare &= is_filled(chips) & (not roles.meanings["bet"].unit) & ~problems.bad_rows
    if (rows := bare & looks_like_share(chips, pots)).any():
        warn(f"{problems.at(rows)}: a bet of {share_hint(chips[rows][0], pots[rows][0])}")

    opens = bare & ~is_raise & (chips != spots.entries.get("stack", np.nan))
    rows, mend = opens & (chips > LIKELY_POTS * pots), 'head the column "Bet %"'
    if not _are_whole_within(chips[bare], _LIKELY_PERCENTS).all():
        rows = np.zeros_like(rows)
    if entries.bet_share.name in spots.entries and SIZE not in roles.inputs:  # 33 beside 2/3
        rows |= opens & (chips > pots) & (pots != 100) & np.isin(chips, _COMMON_PERCENTS)
        mend = "write it with a % sign"
    if rows.any():
        bet, pot = chips[rows][0], pots[rows][0]
        warn(
            f"{problems.at(rows)}: a bet of {bet:g} is read as {bet:g} chips into a pot of "
            f"{pot:g}. If it means {bet:g}% of the pot, {mend}."
        )

    dates = _are_whole_within(chips, _DATE_NUMBERS)
    if (rows := bare & dates & (chips > _ABSURD_POTS * pots)).any():
        warn(
            f"{problems.at(rows)}: a bet of {chips[rows][0]:g} may be the number of a date. Excel "
            f"turns a typed 1/2 into a date. If so, write it like {SLOTS['bet'].example}."
        )


def _are_whole_within(numbers: Array, ends: tuple[int, int]) -> Array:
    return np.asarray((numbers % 1 == 0) & (np.clip(numbers, *ends) == numbers))


def _warn_of_lookalike_members(spots: Spots) -> None:
    if spots.member_header is None:
        return
    spellings = defaultdict(list)
    for member in dict.fromkeys(spots.labels[spots.member_header].tolist()):
        spellings["".join(member.casefold().split())].append(member)
    if alike := [" and ".join(map(quoted, each)) for each in spellings.values() if len(each) > 1]:
        warn(
            f"{spots.place}: {'; '.join(alike)} count as different people. "
            "If they are one, spell the name one way."
        )
