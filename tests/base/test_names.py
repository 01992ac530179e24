import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pathvalidate import is_valid_filename

import foldsheet
from foldsheet import FoldsheetError
from tests.support.asking import heard, spot_list


def written(folder, name):
    return foldsheet.build(name=name, out=folder, format="csv")[0].name


def file_names(members):
    """How the name of each member's report ends."""
    with TemporaryDirectory() as folder:
        study = spot_list(Path(folder), member=members, pot=[10] * len(members))
        paths, _ = heard(foldsheet.report, study, by="member", name="a", format="csv", out=folder)
    return [path.stem.removeprefix("a-report-") for path in paths[1:]]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ann Lee", "Ann-Lee"),
        ("../x", "x"),
        ("CON", "CON_"),
        ("nul.txt", "nul-txt"),
        ("COM¹", "COM1_"),
        ("=1+1", "1-1"),
        ("<b>", "b"),
        ("?", "unnamed"),
        ("-rf", "rf"),
        ("Дмитрий", "Дмитрий"),
        ("हिन्दी", "हिन्दी"),
        ("é" * 500, "é" * 30),
    ],
)
def test_a_members_name_is_made_harmless(text, name):
    assert file_names([text]) == [name]


def test_look_alikes_are_numbered():
    texts = ["ann", "ANN", "Ann 2", "Zoë", "Zoe\u0308!", "!", "?"]
    names = ["ann", "ANN-3", "Ann-2", "Zoë", "Zoë-2", "unnamed", "unnamed-2"]
    assert file_names(texts) == names


LETTERS = st.characters(exclude_categories=["Cs", "Cc"])


@settings(max_examples=40)
@given(st.lists(st.text(LETTERS) | st.text("aAıIßs-2 ./", max_size=3)))
def test_any_texts_give_valid_distinct_names(texts):
    names = file_names(["Player 1", *texts])
    assert all(is_valid_filename(f"{name}.csv", platform="universal") for name in names)
    assert len({unicodedata.normalize("NFD", name).casefold() for name in names}) == len(names)


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "..",
        ".a",
        "~$a",
        "a/b",
        "a\\b",
        "a:b",
        "a?",
        "CON",
        "a.",
        "a\n",
        "\udcff",
        "n" * 200,
    ],
)
def test_a_bad_name_is_refused_with_one_that_would_work(tmp_path, name):
    with pytest.raises(FoldsheetError, match=r"^name '.*such as (\S+),") as refusal:
        written(tmp_path, name)
    offered = str(refusal.value).partition("such as ")[2].partition(",")[0]
    assert written(tmp_path, offered) == f"{offered}.csv"


@pytest.mark.parametrize("name", ["foldsheet", "River bets v1.2", "$1-$2 (live)", "Ривер"])
def test_a_plain_name_passes(tmp_path, name):
    assert written(tmp_path, name) == f"{name}.csv"
