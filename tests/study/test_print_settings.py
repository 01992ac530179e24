import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError


@pytest.mark.parametrize(
    "settings",
    [
        {
            "title": (' <b>Tom &\n"Jo"</b>\x07 ', '<b>Tom & "Jo"</b>'),
            "author": ("می\u200cخواهم 👩\u200d🔧", "می\u200cخواهم 👩\u200d🔧"),
            "paper": (" Letter", "letter"),
            "accent": ("Navy", "#000080"),
            "charts": (["mdf, EV", "mdf"], "mdf, ev"),
        },
        {"title": (2024, "2024"), "layout": ("CARDS", "cards"), "accent": ("0F6B5C", "#0f6b5c")},
        {"accent": ("#f00", "#ff0000")},
    ],
)
def test_a_workbook_states_each_setting_in_its_plain_form(tmp_path, settings):
    given = {"charts": "mdf"} | {key: typed for key, (typed, _) in settings.items()}
    [path] = foldsheet.build(bet="pot", equity=0, **given, out=tmp_path, format="xlsx")
    book = openpyxl.load_workbook(path)
    for key, (_, kept) in settings.items():
        [(title, address)] = book.defined_names[f"about_{key}"].destinations
        assert book[title][address].value == kept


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
    with pytest.raises(FoldsheetError, match=f"^{key}: .*{message}"):
        foldsheet.load(**{key: given})
