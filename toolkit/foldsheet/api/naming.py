"""Checks the names by which a user chooses formats and charts."""

from foldsheet.choices import Names, choice, names_given
from foldsheet.errors import InputError, SpellingError
from foldsheet.options import option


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
