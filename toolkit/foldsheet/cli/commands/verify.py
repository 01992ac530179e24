"""`foldsheet verify`: the audit of an edited workbook."""

from pathlib import Path
from typing import Annotated

import typer

from foldsheet.cli.console import say, show
from foldsheet.errors import FoldsheetError
from foldsheet.files.shell import typed_path
from foldsheet.phrasing import counted
from foldsheet.text.escaping import on_one_line


def verify(
    workbook: Annotated[
        Path, typer.Argument(metavar="FILE.xlsx", help="A workbook of ours.", readable=False)
    ],
) -> None:
    """Audit an edited workbook against the model.

    Names each changed formula, invalid input and wrong stored result by sheet and cell, and then
    exits with 1. Edited inputs are no fault.

    \b
    Examples:
      foldsheet verify outputs/foldsheet.xlsx
    """
    from foldsheet.workbook import audit

    findings = audit(typed_path(workbook))
    show(on_one_line(str(each)) + "\n" for each in findings)
    if findings:
        raise FoldsheetError(f"{workbook} has {counted(len(findings), 'problem')}.")
    say(f"{workbook} is sound: its formulas, inputs and stored results agree with the model.")
