"""The workbook names of the Shove sheet, which the writer defines and the reader follows."""

TITLE = "Shove"
EQUILIBRIUM = "equilibrium"  # stands for the calling range where the user gave none
CALLS = "calls"
MEND_A_CALL = "Give the share of the hand that calls, from 0% to 100%."


def shove_name(what: str, block: int | None = None) -> str:
    """The sheet has a block for each stack, counted from 1. What they share has no number."""
    return f"shove_{what}" if block is None else f"shove_{block}_{what}"
