"""What Windows' own shell leaves of quotation marks."""

import sys

import pytest

from tests.support.command import attempt


@pytest.fixture
def on_windows(monkeypatch):
    """What the command says of these arguments. It quotes each value that it refuses."""
    attempt("build --paper x")  # so that nothing is first loaded for the wrong system

    def said(*received):
        with monkeypatch.context() as patched:
            patched.setattr(sys, "platform", "win32")
            return attempt("build", *received).err

    return said


@pytest.mark.parametrize(
    ("received", "quoted"),
    [
        (["--paper", "'#0f6b5c'"], ['--paper: "#0f6b5c"']),
        (["--paper", "'Turn", "barrels'", "--mono"], ['--paper: "Turn barrels"']),
        (["--paper='A", "b'", "--layout", "'$'"], ['--paper: "A b"', '--layout: "$"']),
        (["'my", "spots.csv'"], ["my spots.csv does not exist"]),
        (["--name", "''"], ["--name '' "]),
        (["--paper", 'my files"'], ['--paper: "my files\\"']),
    ],
)
def test_quotation_marks_work_as_in_other_shells(on_windows, received, quoted):
    said = on_windows(*received)
    assert [each for each in quoted if each not in said] == [], said


@pytest.mark.parametrize(
    "received",
    [
        ["--paper", "'Value' or 'bluff'"],
        ["--paper", "'90s", "--layout", "Players'"],
        ["--paper", "Jo's"],
    ],
)
def test_marks_that_were_meant_stay(on_windows, received):
    said = on_windows(*received)
    assert [each for each in received[1::2] if f'"{each}"' not in said] == [], said


def test_a_double_mark_in_a_title_is_no_open_path(on_windows):
    assert on_windows("--title", 'A 12" pot', "--paper", "x").startswith('Error: --paper: "x"')


def test_a_last_backslash_that_swallowed_the_next_words(on_windows):
    assert 'backslash out: "my files"' in on_windows("--out", 'my files" --force')
