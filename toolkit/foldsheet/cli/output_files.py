"""Shared by the commands that write files: where they go, and what was written."""

from pathlib import Path
from typing import TYPE_CHECKING

from foldsheet.api.choices import USUAL_FOLDER
from foldsheet.cli.console import say
from foldsheet.cli.flags import Given

if TYPE_CHECKING:
    from foldsheet.api.delivery import Delivery, Destination


def destination_from(files: Given) -> "Destination":
    from foldsheet.api.delivery import Destination

    return Destination(
        Path(files.get("out", USUAL_FOLDER)), files.get("name"), bool(files.get("force"))
    )


def say_written(delivery: "Delivery") -> None:
    if delivery.written:
        say("Wrote:", *(f"  {path}" for path in delivery.written))
    if removed := delivery.outputs.removed:
        say("Removed, as out of date:", *(f"  {path}" for path in removed))
    delivery.raise_if_unprinted()
