import pytest

from foldsheet.analysis.wording.notes import Paragraph, paragraphs_of

LONG = "Most players at these stakes bluff the turn far too seldom against"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("One.\nTwo.\n\n\nThree.", ["One.", "Two.", "Three."]),
        ("Rule one\nRule two", ["Rule one", "Rule two"]),
        ("Fold more\nagainst a nit.", ["Fold more against a nit."]),
        (f"{LONG}\nAK.", [f"{LONG} AK."]),
        ("**Sizing**\nbet small.", ["**Sizing**", "bet small."]),
        ("Ask:\n- who\n* what\nand why\n12) when", ["Ask:", "• who", "• what and why", "12) when"]),
        ("-5 bb is a loss.\n2.5x is a size.", ["-5 bb is a loss.", "2.5x is a size."]),
    ],
)
def test_lines_become_paragraphs_and_lists(typed, read):
    assert [f"{each.marker} {each.text}".strip() for each in paragraphs_of(typed)] == read


@pytest.mark.parametrize(
    ("typed", "bold"),
    [("a **b** c **d e**", ["b", "d e"]), ("2 ** 3 ** 4", []), ("**open", []), ("A*s _x_ *y*", [])],
)
def test_only_paired_stars_make_bold(typed, bold):
    pieces = Paragraph(typed).pieces()
    assert [text for text, is_bold in pieces if is_bold] == bold
    assert "".join(f"**{text}**" if is_bold else text for text, is_bold in pieces) == typed
