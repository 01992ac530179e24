import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathvalidate import is_valid_filename

from foldsheet.base.errors import InputError
from foldsheet.base.files.names import check_name, safe_file_names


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
        ("", "unnamed"),
        ("-rf", "rf"),
        ("Дмитрий", "Дмитрий"),
        ("हिन्दी", "हिन्दी"),
        ("é" * 500, "é" * 30),
    ],
)
def test_a_members_name_is_made_harmless(text, name):
    assert safe_file_names([text]) == [name]


def test_look_alikes_are_numbered():
    texts = ["ann", "ANN", "Ann 2", "Zoë", "Zoe\u0308", "", "?"]
    names = ["ann", "ANN-3", "Ann-2", "Zoë", "Zoë-2", "unnamed", "unnamed-2"]
    assert safe_file_names(texts) == names


@given(st.lists(st.text() | st.text("aAıIßs-2 ./", max_size=3)))
def test_any_texts_give_valid_distinct_names(texts):
    names = safe_file_names(texts)
    assert all(is_valid_filename(name, platform="universal") for name in names)
    assert len({unicodedata.normalize("NFD", name).casefold() for name in names}) == len(texts)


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
def test_a_bad_name_is_refused_with_one_that_would_work(name):
    with pytest.raises(InputError, match=r"^--name '.*such as (\S+),") as refusal:
        check_name(name)
    assert check_name(str(refusal.value).partition("such as ")[2].partition(",")[0]) is None


@pytest.mark.parametrize("name", ["foldsheet", "River bets v1.2", "$1-$2 (live)", "Ривер"])
def test_a_plain_name_passes(name):
    assert check_name(name) is None
