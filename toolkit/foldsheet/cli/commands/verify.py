"""`foldsheet verify`: the audit of an edited workbook."""

from pathlib import Path
from typing import Annotated

import typer

from foldsheet.base.errors import FoldsheetError
from foldsheet.base.files.paths import matching_paths, typed_path
from foldsheet.base.phrasing import how_many
from foldsheet.cli.console import say, show
from foldsheet.render.terminal import on_one_line


def verify(
    workbooks: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE.xlsx...", help="One or more workbooks of ours.", readable=False
        ),
    ],
) -> None:
    """Audit an edited workbook against the model.

    Names each changed formula, invalid input and wrong stored result by sheet and cell, and then
    exits with 1. Edited inputs are no fault.

    \b
    Examples:
      foldsheet verify outputs/foldsheet.xlsx
    """
    typed = map(typed_path, workbooks)
    paths = [path for each in typed for path in matching_paths(each) or [each]]
    faults = []
    for path in paths:
        try:
            _verify_one(path, heading=f"{path}: " if len(paths) > 1 else "")
        except FoldsheetError as error:
            faults.append(str(error))
    if faults:
        raise FoldsheetError("\n".join(faults))


def _verify_one(workbook: Path, heading: str) -> None:
    from foldsheet.workbook.audit.workbook import audit_workbook

    findings, remarks = audit_workbook(workbook)
    for remark in remarks:
        say(on_one_line(f"Note: {heading}{remark}"))
    show(on_one_line(f"{heading}{each}") + "\n" for each in findings)
    if findings:
        raise FoldsheetError(f"{workbook} has {how_many(len(findings), 'problem')}.")
    agreement = "its formulas, inputs and stored results agree with the model"
    say(f"{workbook} is sound: {'no formula or input is damaged' if remarks else agreement}.")
