"""`foldsheet spot`: one spot, talked through."""

from foldsheet.cli.console import say, show, show_json
from foldsheet.cli.flags import Json, OneSpot
from foldsheet.documents.terminal.how_read import footnotes


def spot(inputs: OneSpot, json: Json = False) -> None:
    """Talk one spot through, with its sums.

    Left out, the bet is the size of the pot, you have no equity, and they fold half the time.
    With --facing and no --bet, it says whether to call or fold.

    \b
    Examples:
      foldsheet spot --pot 100 --bet 2/3 --equity 20% --fold 40%
      foldsheet spot --pot '$45' --bet all-in --stack '$80' --outs 9
      foldsheet spot --pot 12bb --facing 8bb --outs 9
    """
    from foldsheet.api.spots import Spot

    answer = Spot(inputs)
    if json:
        show_json(answer)
        say(*footnotes(answer.grid))
    else:
        show([f"{answer}\n"])
