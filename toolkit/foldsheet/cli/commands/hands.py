"""`foldsheet hands`: measured folds and defence, from hand histories."""

from pathlib import Path
from typing import Annotated

import typer

from foldsheet.api.choices import HANDS_FORMATS, USUAL_TOP
from foldsheet.api.loading import study_from
from foldsheet.base.phrasing import how_many
from foldsheet.cli.console import say
from foldsheet.cli.flags import Branding, HandsFiles, destination_from, flag_option, say_written

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH...",
        help="Hand histories: files, folders or zips.",
        show_default=False,
        readable=False,  # we say more about a file that cannot be read than Typer does
    ),
]
By = Annotated[
    str | None,
    flag_option(
        "by",
        "member",
        "A report for each member: each PATH, or each zip and folder in the one PATH.",
        ("member",),
    ),
]
Player = Annotated[
    str | None,
    flag_option("player", "NAME", "Your screen name. Default: the player who was dealt cards."),
]
Since = Annotated[
    str | None, flag_option("since", "DATE", "Only hands from this day on, like 2026-01-31.")
]
Top = Annotated[
    int,
    flag_option("top", "N", f"How many hands each member should review. Default: {USUAL_TOP}."),
]
Formats = Annotated[
    list[str] | None,
    flag_option(
        "format",
        "KINDS",
        "Any of pdf, xlsx, csv (the bets, the spot list and its study) and toml (the list and "
        "its study alone). Default: all.",
        HANDS_FORMATS,
    ),
]


def hands(
    *,
    paths: Paths,
    by: By = None,
    player: Player = None,
    since: Since = None,
    top: Top = USUAL_TOP,
    files: HandsFiles,
    format: Formats = None,
    branding: Branding,
) -> None:
    """Measure folds and defence in hand histories, and write a report and a study.

    It reads no-limit hold'em from PokerStars, GGPoker, Winamax, ACR, Ignition and PokerNow, and
    Open Hand History files.

    \b
    Examples:
      foldsheet hands made-up-hands.txt
      foldsheet hands made-up-hands.txt --format pdf --name january
    """
    from foldsheet.api.measuring import hands_files, histories_of

    measured = hands_files(
        histories_of(paths, by, player, since),
        study_from(None, branding).look,
        destination_from(files),
        formats=format or HANDS_FORMATS,
        top=top,
    )
    left_out = [f"  {line}" for line in measured.omissions.details()]
    try:
        say_written(measured.delivery)
    finally:
        ending = "Left out:" if left_out else "None was left out."
        say(f"Read {how_many(measured.hands_read, 'hand')}. {ending}", *left_out)
