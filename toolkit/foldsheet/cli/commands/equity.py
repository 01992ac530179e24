"""`foldsheet equity`: equity from cards."""

from foldsheet.api.loading import study_from
from foldsheet.cli.console import show, show_json
from foldsheet.cli.flags import Cards, Json
from foldsheet.errors import InputError


def equity(cards: Cards, json: Json = False) -> None:
    """Work out a hand's exact equity against a calling range.

    \b
    Examples:
      foldsheet equity --hand AhKh --board Qh7h2c --range "QQ+,AQs,A5s-A2s,KQo:0.5"
      foldsheet equity --hand AcAs --range KhKd --json
    """
    from foldsheet.values.notation import rounded
    from foldsheet.wording.assumptions import equity_source

    showdown = study_from(None, cards).showdown
    if showdown is None:
        raise InputError('Give --hand and --range, as in --hand AhKh --range "QQ+,AK".')
    if json:
        counted = {"equity": showdown.equity, "combinations": showdown.combinations}
        show_json(showdown.inputs | counted)
    else:
        show([f"{rounded(showdown.equity * 100, 2)}% equity: {equity_source(showdown)}\n"])
