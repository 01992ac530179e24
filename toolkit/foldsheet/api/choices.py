"""The choices and defaults that the library and the command share, and checking their names."""

from foldsheet.base.errors import InputError, SpellingError
from foldsheet.base.options import Names, choice, names_given, option

FILE_FORMATS = ("xlsx", "pdf", "csv", "html", "png")
USUAL_FILE_FORMATS = FILE_FORMATS[:3]
REPORT_FORMATS = ("pdf", "xlsx", "csv")
USUAL_REPORT_FORMATS = REPORT_FORMATS[:2]
DRILL_FORMATS = ("pdf", "html", "png")
HANDS_FORMATS = (*REPORT_FORMATS, "toml")
TABLE_FORMATS = ("text", "csv", "json", "markdown")
USUAL_FOLDER = "outputs"
USUAL_QUESTIONS = 20
USUAL_HANDS_NAME = "week"
USUAL_TOP = 10  # of a member's largest bets


def chosen(flag: str, given: str, known: tuple[str, ...]) -> str:
    try:
        return choice(given, known)
    except SpellingError as error:
        raise InputError(f"{flag}: {error}") from None


def formats_among(known: tuple[str, ...], given: Names) -> set[str]:
    names = names_given(given)
    if not names:
        raise InputError(f"{option('format')} names no format. Choose from {', '.join(known)}.")
    return {chosen(option("format"), name, known) for name in names}
