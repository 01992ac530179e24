"""Stops a bad entry as it is typed. Checks in cells say the same for programs that drop these."""

from openpyxl.worksheet.datavalidation import DataValidation

from foldsheet.poker import entries
from foldsheet.poker.inputs import BOUNDS, STREETS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.workbook.layout.validity import FIXED, mend_for
from foldsheet.workbook.write.book import Sheet
from foldsheet.xlsx.addresses import Area

_LONGEST_TITLE = 32


def validate(
    sheet: Sheet, entry: Quantity, area: Area, *, prompt: bool = False, is_fixed: bool = False
) -> None:
    if is_fixed or (entry.unit is Unit.TEXT and entry not in (entries.opponent, entries.street)):
        refuse_edits(sheet, area)
        return
    if entry == entries.opponent:
        rule = DataValidation("list", entries.opponent_names.name)
    elif entry == entries.street:
        rule = one_of(STREETS)
    else:
        least, most = (f"{bound:.15G}" for bound in BOUNDS[entry])
        rule = DataValidation("whole" if entry.unit is Unit.COUNT else "decimal", least, most)
    rule.error = mend_for(entry)
    rule.errorTitle = entry.label[:_LONGEST_TITLE]
    if prompt:
        rule.prompt, rule.promptTitle, rule.showInputMessage = entry.meaning, rule.errorTitle, True
    apply(sheet, rule, area)


def refuse_edits(sheet: Sheet, area: Area) -> None:
    apply(sheet, DataValidation("custom", "FALSE", errorTitle="Counted", error=FIXED), area)


def one_of(choices: tuple[str, ...]) -> DataValidation:
    return DataValidation("list", '"' + ",".join(choices) + '"')


def apply(sheet: Sheet, rule: DataValidation, area: Area) -> None:
    rule.showErrorMessage = True
    # Over a named list with an empty cell, Excel would take this as leave to type anything.
    rule.allowBlank = rule.formula1 != entries.opponent_names.name
    rule.add(area.local)
    sheet.worksheet.add_data_validation(rule)
