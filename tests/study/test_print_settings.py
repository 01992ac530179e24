import pytest

from foldsheet.base.errors import SpellingError
from foldsheet.sources.settings import with_setting
from foldsheet.study.branding import PrintSettings


@pytest.mark.parametrize(
    ("key", "given", "kept"),
    [
        ("title", ' <b>Tom &\n"Jo"</b>\x07 ', '<b>Tom & "Jo"</b>'),
        ("title", 2024, "2024"),
        ("author", "می\u200cخواهم 👩\u200d🔧", "می\u200cخواهم 👩\u200d🔧"),
        ("paper", " Letter", "letter"),
        ("layout", "CARDS", "cards"),
        ("accent", "Navy", "#000080"),
        ("accent", "0F6B5C", "#0f6b5c"),
        ("accent", "#f00", "#ff0000"),
        ("mono", True, True),
        ("charts", ["mdf, EV", "mdf"], ("mdf", "ev")),
    ],
)
def test_settings(key, given, kept):
    assert getattr(with_setting(PrintSettings(), key, given), key) == kept


@pytest.mark.parametrize(
    ("key", "given", "message"),
    [
        ("title", "x" * 301, "301 characters"),
        ("title", ["a", "b"], "not a text"),
        ("paper", "leter", "Did you mean letter"),
        ("paper", 4, "a4"),
        ("accent", "reddish", "not a colour"),
        ("mono", "false", "not true or false"),
        ("charts", [1], "not known"),
        ("charts", "", "No chart"),
        ("templates", "no such folder", "not a folder"),
        ("templates", "x" * 5000, "not a folder"),
    ],
)
def test_refusals(key, given, message):
    with pytest.raises(SpellingError, match=message):
        with_setting(PrintSettings(), key, given)
