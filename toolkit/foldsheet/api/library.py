"""The public functions. Each imports what is slow to load only when it is called."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypedDict, Unpack

from foldsheet.api.choices import (
    DRILL_FORMATS,
    HANDS_FORMATS,
    USUAL_FILE_FORMATS,
    USUAL_FOLDER,
    USUAL_QUESTIONS,
    USUAL_REPORT_FORMATS,
    USUAL_TOP,
)
from foldsheet.api.loading import Source, study_from
from foldsheet.api.spots import Spot, equity_of
from foldsheet.api.tables import as_frame, grid_table, named_chart
from foldsheet.base.errors import warn
from foldsheet.base.files.paths import typed_path
from foldsheet.base.options import Names, naming_keywords
from foldsheet.poker.cards.showdown import Cards
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study

Given: TypeAlias = str | float | Iterable[str | float] | None


class Inputs(TypedDict, total=False):
    """Each takes a number, a spelling such as "2/3" or "0%..40%:5%", or a list of those."""

    pot: Given
    bet: Given
    equity: Given
    fold: Given
    stack: Given
    facing: Given
    invested: Given
    rake: Given
    rake_cap: Given
    bubble: Given
    caller_bubble: Given
    check_equity: Given
    outs: Given
    street: Given
    spr: Given
    streets: Given
    defenders: Given
    drop: Given
    chip: Given
    realisation: Given
    realization: Given
    their_bubble: Given
    stacks: Given
    payouts: Given
    hand: str | None
    board: str | None
    range: str | None
    their_range: str | None
    my_range: str | None
    act: str | None
    unit: str | None


class Branding(TypedDict, total=False):
    """How every document looks."""

    title: str | None
    author: str | None
    logo: str | os.PathLike[str] | None
    accent: str | None
    paper: str | None
    mono: bool | None
    templates: str | os.PathLike[str] | None


class Settings(Inputs, Branding, total=False):
    """The inputs, and how documents look."""

    layout: str | None
    charts: str | Sequence[str] | None


if TYPE_CHECKING:
    import pandas as pd

    from foldsheet.api.delivery import Delivery
    from foldsheet.workbook.read.saved_book import Finding

__all__ = [
    "Study",
    "build",
    "drill",
    "equity",
    "hands",
    "load",
    "report",
    "spot",
    "table",
    "verify",
]


@naming_keywords()
def load(source: Source = None, **settings: Unpack[Settings]) -> Study:
    """Read a study file, a spot list or one of our workbooks, and lay the settings over it.

    Args:
        source: A study file, a spot list, one of our workbooks or a `Study`. It may be left out.
        settings: Any input, such as `pot=100`, and any print setting, such as `title`.
    """
    return study_from(source, settings)


@naming_keywords()
def spot(**inputs: Unpack[Inputs]) -> Spot:
    """One spot, as a mapping of every input and result. Print it for the explanation.

    Left out, the bet is the size of the pot and you have no equity. With `facing` and no `bet`,
    the keys that begin with `facing_` say whether to call.

    Args:
        inputs: One value of any input, such as `pot=100` or `bet="2/3"`.
    """
    return Spot(inputs)


@naming_keywords()
def table(
    source: Source = None,
    *,
    columns: Names | None = None,
    chart: str | None = None,
    **inputs: Unpack[Inputs],
) -> "pd.DataFrame":
    """A row for each combination of the inputs, or for each cell of a chart.

    Shares run from 0 to 1, and no limit is NaN. A chart's caveat is in `attrs["caveat"]`.

    Args:
        source: A study file, a spot list, one of our workbooks or a `Study`. It may be left out.
        columns: The names of the columns wanted; if left out, all of them.
        chart: The name of a chart, such as "calls", in place of the grid.
        inputs: Any input, as one value, a list, or a range such as "0%..40%:5%".
    """
    grid = Grid(study_from(source, inputs, chart))
    charted = named_chart(grid, chart, columns, inputs)
    if charted is None:
        return as_frame(grid_table(grid, columns))
    frame = as_frame(charted.data)
    frame.attrs["caveat"] = " ".join(charted.caveats)
    return frame


@naming_keywords()
def build(
    source: Source = None,
    *,
    out: str | os.PathLike[str] = USUAL_FOLDER,
    name: str | None = None,
    format: Names = USUAL_FILE_FORMATS,
    columns: Names | None = None,
    protect: bool = False,
    force: bool = False,
    **settings: Unpack[Settings],
) -> list[Path]:
    """Write a live workbook, a cheat sheet and a CSV, and return their paths.

    If this computer cannot make PDFs, the other files are written before the error is raised.

    Args:
        source: A study file, a spot list, one of our workbooks or a `Study`. It may be left out.
        out: The folder for the files.
        name: Begins each file's name; if left out, the source's name does.
        format: Any of "xlsx", "pdf", "csv", "html" and "png".
        columns: The columns of the CSV and of the workbook's results, or "all".
        protect: Locks all of a workbook but its input cells.
        force: Replaces files that were edited, or are not ours.
        settings: Any input, such as `pot=100`, and any print setting, such as `title`.
    """
    from foldsheet.api.delivery import Destination
    from foldsheet.api.jobs import build_files

    grid = Grid(study_from(source, settings))
    destination = Destination(Path(out), name, force)
    return _paths(
        build_files(
            grid, destination, formats=format, columns=columns, protect=protect, flags=settings
        )
    )


@naming_keywords()
def report(
    source: Source = None,
    *,
    by: str | None = None,
    out: str | os.PathLike[str] = USUAL_FOLDER,
    name: str | None = None,
    format: Names = USUAL_REPORT_FORMATS,
    protect: bool = False,
    force: bool = False,
    **settings: Unpack[Settings],
) -> list[Path]:
    """Write the sizing report as a PDF and a workbook, and return their paths.

    Args:
        source: A study file, a spot list, one of our workbooks or a `Study`. It may be left out.
        by: A column of the list, such as "member". Each of its values gets files of its own.
        out: The folder for the files.
        name: Begins each file's name; if left out, the source's name does.
        format: Any of "pdf", "xlsx" and "csv".
        protect: Locks all of a workbook but its input cells.
        force: Replaces files that were edited, or are not ours.
        settings: Any input, such as `pot=100`, and any print setting, such as `title`.
    """
    from foldsheet.analysis.sizing.sizing import Sizing
    from foldsheet.api.delivery import Destination
    from foldsheet.api.reporting import report_files

    sizing = Sizing(study_from(source, settings))
    destination = Destination(Path(out), name, force)
    return _paths(report_files(sizing, destination, formats=format, by=by, protect=protect))


@naming_keywords()
def hands(
    *paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    by: str | None = None,
    player: str | None = None,
    since: str | None = None,
    top: int = USUAL_TOP,
    out: str | os.PathLike[str] = USUAL_FOLDER,
    name: str | None = None,
    format: Names = HANDS_FORMATS,
    force: bool = False,
    **branding: Unpack[Branding],
) -> list[Path]:
    """Measure folds and defence in hand histories: files, folders or zips.

    It writes a report, every bet, and a study of the pool. What it left out comes as a warning.

    Args:
        paths: The files, folders and zips to read.
        by: "member" gives each path a report of its own, or each zip and folder in the one path.
        player: The screen name to measure, in place of whoever was dealt cards.
        since: The first day whose hands count, such as "2026-01-31".
        top: How many hands each member gets to review, which are also the spot list.
        out: The folder for the files.
        name: Begins each file's name.
        format: Any of "pdf", "xlsx", "csv" and "toml".
        force: Replaces files that were edited, or are not ours.
        branding: Print settings, such as `title` and `logo`.
    """
    from foldsheet.api.delivery import Destination
    from foldsheet.api.measuring import hands_files, histories_of

    look, destination = study_from(None, branding).look, Destination(Path(out), name, force)
    histories = histories_of(paths, by, player, since)
    measured = hands_files(histories, look, destination, formats=format, top=top)
    if left_out := "; ".join(measured.omissions.details()):
        warn(f"Left out: {left_out}.")
    return _paths(measured.delivery)


@naming_keywords()
def drill(
    source: Source = None,
    *,
    questions: int = USUAL_QUESTIONS,
    seed: int | None = None,
    out: str | os.PathLike[str] = USUAL_FOLDER,
    name: str | None = None,
    format: Names = DRILL_FORMATS[0],
    force: bool = False,
    **settings: Unpack[Settings],
) -> list[Path]:
    """Write a worksheet and its answer key, and return their paths.

    Args:
        source: A study file, a spot list, one of our workbooks or a `Study`. It may be left out.
        questions: How many to ask.
        seed: The same seed and inputs give the same questions; if left out, they are new.
        out: The folder for the files.
        name: Begins each file's name; if left out, the source's name does.
        format: Any of "pdf", "html" and "png".
        force: Replaces files that were edited, or are not ours.
        settings: Any input, such as `pot=100`, and any print setting, such as `title`.
    """
    from foldsheet.api.delivery import Destination
    from foldsheet.api.jobs import drill_files, fresh_seed

    grid = Grid(study_from(source, settings))
    used = fresh_seed() if seed is None else seed
    destination = Destination(Path(out), name, force)
    return _paths(drill_files(grid, destination, questions, used, formats=format))


@naming_keywords()
def verify(workbook: str | os.PathLike[str]) -> "list[Finding]":
    """What is wrong with an edited workbook, each with its `sheet`, `cell` and `problem`.

    Args:
        workbook: The path of a workbook that foldsheet wrote.
    """
    from foldsheet.workbook.audit.workbook import audit_workbook

    return audit_workbook(typed_path(workbook)).findings


@naming_keywords()
def equity(
    hand: str = "", board: str = "", *, range: str = "", their_range: str = "", my_range: str = ""
) -> float:
    """The exact equity of a hand, or of a range, against a range, from 0 to 1.

    Args:
        hand: Two cards such as "AhKh", or a cell of the grid such as "A5s".
        board: Three to five cards, or none before the flop.
        range: The hands that call. With `their_range`, the part of it that calls.
        their_range: All that they can hold.
        my_range: All that you can hold, in place of a hand.
    """
    texts = Cards(hand, board, range, their_range, my_range)._asdict()
    return equity_of({name: text or None for name, text in texts.items()}).equity


def _paths(delivery: "Delivery") -> list[Path]:
    delivery.raise_if_unprinted()
    return delivery.written
