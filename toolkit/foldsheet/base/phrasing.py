"""Small turns of English that messages and documents share."""

from collections.abc import Sequence


def how_many(count: float, noun: str) -> str:
    """Such as "1 spot" or "1,200 spots"."""
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def and_more(count: int) -> str:
    """Ends a list that was cut short, if it was: " and 3 more"."""
    return f" and {count:,} more" if count > 0 else ""


def listed(parts: Sequence[str], last_word: str = "and") -> str:
    """Such as "a", "a and b" or "a, b and c"."""
    return f" {last_word} ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def abridged(text: str, most: int = 80) -> str:
    """A long list, such as a range that a solver copied, cut short after one of its commas."""
    return text if len(text) <= most else text[: most - 2].rsplit(",", 1)[0] + ", …"


def printable_line(text: str) -> str:
    """A user's text on one line, without the signs that cannot be printed."""
    return "".join(filter(_is_kept, " ".join(text.split())))


def _is_kept(sign: str) -> bool:
    """Joiners shape Persian words and emoji, and an emoji may be newer than this Python."""
    return sign.isprintable() or sign in "\u200c\u200d" or "\U0001f300" <= sign <= "\U0001faff"
