"""Makes a spot of a lesson's example. It takes the study's game and opponents, and no more."""

from collections.abc import Container, Iterator
from dataclasses import replace

from foldsheet.errors import InputError
from foldsheet.options import naming_keywords
from foldsheet.poker.inputs import ALIASES, INPUTS, SLOTS
from foldsheet.study.cards import refuse_incomplete_cards
from foldsheet.study.grid import Grid
from foldsheet.study.lesson import Example
from foldsheet.study.overrides import try_inputs
from foldsheet.study.study import Study
from foldsheet.study.tournaments import REPLACED, with_tournament_checked
from foldsheet.values.value import NO_EQUITY, POT_SIZED, Values, makes_a_difference

_IN_CHIPS = (*(slot for slot, each in SLOTS.items() if each.of_game), "caller_bubble")
_IN_PRIZES = ("stacks", "payouts", "chip")


def example_grid(study: Study, example: Example, number: int) -> Grid:
    """A grid of one row. Raises InputError with a line for each problem.

    A line begins with the name of the input at fault, where there is one.
    """

    def place(name: str) -> str:
        return f"{name} in example {number}"

    game = _game(study, example.inputs)
    keeps_unit = ("stacks" in {*game, *example.inputs}) == ("stacks" in _game(study, ()))
    look = replace(study.look, unit=study.unit if keeps_unit else "")
    own, problems = try_inputs(
        Study(game, opponents=study.opponents, look=look), example.inputs, place
    )
    problems += (f"{place(name)}: {problem}" for name, problem in _not_one_spot(own, example))
    if problems:
        raise InputError("\n".join(problems))
    try:
        with naming_keywords():
            if not {"bet", "facing"} & own.values.keys():
                raise InputError("It needs your bet, or theirs as facing.")
            refuse_incomplete_cards(own, charts=())
            own = with_tournament_checked(own)
            return Grid(own, {"bet": POT_SIZED, "equity": NO_EQUITY}, is_one_spot=True)
    except InputError as error:
        raise InputError(f"example {number}: {error}") from None


def _game(study: Study, own: Container[str]) -> Values:
    """The first value of each input of the game. A workbook has them on its calculator.

    An example with its own stack or rake is in chips; one with its own stacks is in prize money.
    """
    values = {**(study.example.values() if study.example else {}), **study.values}
    is_in_chips = any(slot in own for slot in REPLACED)
    is_in_prizes = "stacks" in own or ("stacks" in values and not is_in_chips)
    return {
        slot: values[slot][:1]
        for slot in (_IN_PRIZES if is_in_prizes else _IN_CHIPS)
        if slot in values and makes_a_difference(values[slot][0].entry.name, values[slot][0].amount)
    }


def _not_one_spot(own: Study, example: Example) -> Iterator[tuple[str, str]]:
    for name in example.inputs:
        declared = INPUTS.get(ALIASES.get(name, name))
        if declared and declared.chart:
            yield name, f"It serves only the {declared.chart} chart. Leave it out."
        elif declared and (count := len(own.values.get(declared.slot, ()))) > 1:
            yield name, f"It has {count:,} values, and an example takes one."
