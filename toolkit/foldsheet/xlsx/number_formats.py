"""What a cell's format says about its number: 75% is not 0.75 chips, and a date is no amount."""

import re
from functools import cache
from typing import NamedTuple

_DATES = (*range(14, 23), *range(27, 37), 45, 47, *range(50, 59))
BUILT_IN = {
    "9": "0%",
    "10": "0.00%",
    "12": "# ?/?",
    "13": "# ??/??",
    "46": "[h]:mm:ss",
    **dict.fromkeys(map(str, _DATES), "yyyy-mm-dd"),
}
# A quoted text, an escaped sign, a currency, or something that shows nothing.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]", re.IGNORECASE)


class NumberFormat(NamedTuple):
    shown: str  # what stands beside the digits, such as $ or bb
    is_percent: bool
    is_date: bool  # or a time of day
    is_duration: bool


@cache
def number_format(code: str) -> NumberFormat:
    positive = code.partition(";")[0]
    bare = _LITERAL.sub("", positive)
    literals = "".join(map("".join, _LITERAL.findall(positive))).replace("/", " ")
    shown = (literals + "".join(re.findall(r"[/$€£¥x×]", bare))).strip()
    is_date = bool(re.search("[dmyhs]", bare.lower().replace("standard", "")))
    return NumberFormat(shown, "%" in bare, is_date, bool(_ELAPSED.search(positive)))
