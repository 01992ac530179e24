"""The commands that start a study, check a workbook and check the computer."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from foldsheet.cli.console import say, show
from foldsheet.errors import FoldsheetError, InputError
from foldsheet.files.shell import command_line, typed_path
from foldsheet.phrasing import counted
from foldsheet.text.escaping import for_terminal, on_one_line

USUAL_STUDY = Path("study.toml")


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


def new(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help=f"Default: {USUAL_STUDY}.", show_default=False, readable=False
        ),
    ] = USUAL_STUDY,
) -> None:
    """Write a starter study, with comments, that runs as it is.

    It never replaces a file.

    \b
    Examples:
      foldsheet new turn-barrels.toml
    """
    from foldsheet.sources import starter_study

    file = typed_path(file)
    if file.is_dir():
        raise InputError(f"{file} is a folder. Give a file's name, such as {file / USUAL_STUDY}.")
    if file.suffix.lower() != USUAL_STUDY.suffix:
        if file.suffix[1:].isalpha():
            raise InputError(f"A study's name ends in .toml. Try {file.with_suffix('.toml')}.")
        file = file.with_name(file.name + USUAL_STUDY.suffix)
    _create(file, starter_study())
    say(f"Wrote {file}. Edit it, then run:", f"  {command_line('foldsheet', 'build', str(file))}")


def _create(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise FoldsheetError(f"{error.filename} already exists. Choose another name.") from None
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise FoldsheetError(f"Cannot write {path}: {error.strerror}.") from error


def doctor() -> None:
    """Say what works on this computer, and how to mend what does not.

    Exits with 1 only if it cannot make PDFs.

    \b
    Examples:
      foldsheet doctor
    """
    from foldsheet.api.health import check_up

    diagnoses, can_print = check_up()
    room = max(len(each.subject) for each in diagnoses)
    lines = []
    for each in diagnoses:
        lines.append(f"{'ok' if each.works else 'no':2}  {each.subject:{room}}  {each.detail}")
        if each.mend:
            lines.append(f"{'':{room + 6}}To add it: {each.mend}")
    show([for_terminal("\n".join(lines)) + "\n"])
    if not can_print:
        raise typer.Exit(1)
