"""The report, printed and read back."""

import re
import warnings

import pypdfium2
import pytest
from pypdf import PdfReader

import foldsheet
from foldsheet import FoldsheetError
from tests.support.group import write_group
from tests.support.pdf_layout import layout_faults, read_pages
from tests.support.reports import CARDS, MINE, RIVER, THEIRS, column, grades, listed, written

DEFENDS = (
    "TT-22,AJs-A2s,KJs-K2s,QJs-Q2s,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,AJo-A2o,K8o+,Q9o+,J9o+,T9o"
)
OPENS = "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,86s+,75s+,65s,A3o+,K8o+,Q9o+,J9o+,T9o"
ROUTINE_PLAYS = f"""Member,Hand,Board,Pot,Their bet,Bet,Stack,Their range
Player 1,QsJs,Kd7c2h,5.5bb,,1/3,97.5bb,"{DEFENDS}"
Player 1,9h4h,Kd7c2s,5.5bb,1.8bb,fold,97.5bb,"{OPENS}"
Player 2,Jc8d,Kd7c2s,5.5bb,1.8bb,fold,97.5bb,"{OPENS}"
Player 2,AcQd,Kd7c2h,5.5bb,,1/3,97.5bb,"{DEFENDS}"
"""
LONG = "Wide WWW " * 33
VAST = f"""Member,Name,Note,Street,Pot,Their bet,Bet,Equity,Opponent
{LONG},{"W" * 40},{"word " * 3000},river,1000000000000 chips,,1000x,10%,station
Игрок <b>2</b>,A♠K♥,{"W" * 500},river,$0.02,,1%,100%,nit
,x,"two\nlines\x07",river,25000000bb,,,,
{LONG},y,,river,900000000000 chips,900000000000 chips,call,0%,
"""


def words(folder, *lines, **settings):
    """All that the pages say."""
    pdf = PdfReader(written(folder, *lines, format="pdf", **settings))
    return " ".join(word for page in pdf.pages for word in page.extract_text().split())


def printed(folder, *lines, **settings):
    return read_pages(written(folder, *lines, format="pdf", **settings))


def text_of(pages):
    return " ".join(page.text for page in pages)


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    """The group's PDF, and each member's."""
    folder = tmp_path_factory.mktemp("report")
    return foldsheet.report(listed(folder, CARDS), format="pdf", by="member", out=folder)


@pytest.fixture(scope="module")
def pages(paths):
    return read_pages(paths[0])


def test_the_findings_and_the_cards_say_what_the_csv_does(pages, tmp_path):
    rows = [row for row in grades(tmp_path, CARDS) if row["verdict"] == "mistake"]
    rows.sort(key=lambda row: -float(row["cost"]))
    ranking = pages[0].text.split("Which mistakes cost the most?")[1].split("Which")[0]
    assert len(rows) > 1
    assert re.findall(r"(\d) Player", ranking) == column(rows, "spot")
    for row in rows:
        card = text_of(pages[1:]).split(f"Spot {row['spot']} ·")[1].split("Spot ")[0]
        assert "A mistake." in card
        assert f"so the {row['played'].split()[0]} cost {float(row['cost']):.2f} pots" in card
    assert layout_faults(pages) == []


def test_the_row_played_is_level_and_holds_the_solution(pages):
    page = next(page for page in pages if "Spot 1 ·" in page.text)
    mark = next(box for box in page.boxes if box["text"] == "played")
    level = [b for b in page.boxes if abs(b["top"] - mark["top"]) < 0.5 and b["x1"] < mark["x0"]]
    row = [box["text"] for box in sorted(level, key=lambda box: box["x0"])]
    cards = {"hand": "AsAc", "board": RIVER, "my_range": MINE, "their_range": THEIRS}
    alone = foldsheet.spot(**cards, pot=20, bet=10, stack=80)
    assert row[:3] == ["½", "pot", "10.00"]
    assert row[-2:] == [f"{alone[each]:+.2f}" for each in ("solved_ev", "solved_check_ev")]


def test_bookmarks_lead_to_the_spots(paths, pages):
    reader = PdfReader(paths[0])
    marks = [mark for each in reader.outline if isinstance(each, list) for mark in each]
    spots = [mark for mark in marks if mark.title.startswith("Spot ")]
    assert len(spots) == 6
    assert all(m.title[:8] in pages[reader.get_destination_page_number(m)].text for m in spots)


def test_a_members_report_names_nobody_else(paths):
    text = text_of(read_pages(paths[1]))
    assert "Sizing report · Player 1" in text
    assert not re.search("Player 2|sticky|nit:", text)


def test_routine_flop_plays_get_no_grade(tmp_path):
    rows = grades(tmp_path, ROUTINE_PLAYS)
    assert {(r["basis"], r["best"], r["verdict"], r["cost"]) for r in rows} == {
        ("assumed", "", "", "")
    }
    text = text_of(printed(tmp_path, ROUTINE_PLAYS))
    assert not re.search("best|mistake|should", text, re.IGNORECASE)
    assert "A call of 1.80 bb needs 19.8% equity" in text


def test_every_page_number_is_right_in_a_long_report(tmp_path):
    path = written(tmp_path, source=write_group(tmp_path, spots=70), format="pdf")
    pdf, drawn = PdfReader(path), pypdfium2.PdfDocument(path.read_bytes())
    texts = [page.get_textpage() for page in drawn]
    begins = {
        spot: number
        for number, text in enumerate(texts, 1)
        for spot in re.findall(r"(?m)^Spot (\d+) ·", text.get_text_bounded())
    }
    found = []
    for page, text in zip(pdf.pages, texts, strict=True):
        links = [each.get_object() for each in page.annotations or ()]
        boxes = [[*map(float, link["/Rect"])] for link in links]
        for link, (_, low, right, high) in zip(links, boxes, strict=True):
            # Its row begins at the edge of the page, or where the table beside it ends.
            left = max([0, *(box[2] + 2 for box in boxes if box[2] < right - 50)])
            spot, *_, shown = text.get_text_bounded(left, low + 2, right, high - 2).split()
            target = pdf.get_page_number(link["/Dest"].get_object()[0].get_object()) + 1
            found.append((begins[spot], int(shown), target))
    assert len(found) == 2 * 70  # once among the findings, and once in the contents
    assert [each for each in found if len(set(each)) > 1] == []


def test_vast_amounts_and_texts_stay_legible(tmp_path):
    look = {"title": LONG[:200], "author": LONG[:200], "paper": "letter"}
    assert layout_faults(printed(tmp_path, VAST, bet="1/3,900x", **look)) == []


def test_a_spot_with_more_sizes_than_fit_a_page_is_all_there(tmp_path):
    pages = printed(tmp_path, bet="2%..180%:2%", equity="0%", mono=True)
    assert layout_faults(pages) == []
    assert {f"{bet}.00" for bet in range(2, 181, 2)} <= {w for page in pages for w in page.words}


def test_too_many_pages_are_refused(tmp_path):
    with pytest.raises(FoldsheetError, match=r"2,700 spots would have at least \d+ pages"):
        written(tmp_path, pot="1..300:1", format="pdf")


def test_users_text_stays_text_and_keeps_its_joiners(tmp_path):
    persian = "دست\N{ZERO WIDTH NON-JOINER}ها"
    lines = "Member,<i>,Pot", "<b>x</b>,{{ 1 + 1 }},10", f"{persian} 1,,10"
    with warnings.catch_warnings(action="ignore"):  # this computer may have no font for Persian
        pdf = PdfReader(written(tmp_path, *lines, format="pdf", title=persian))
    assert "<b>x</b> · {{ 1 + 1 }}" in " ".join(page.extract_text() for page in pdf.pages)
    assert pdf.metadata.title == persian
    marks = [mark.title for each in pdf.outline if isinstance(each, list) for mark in each]
    assert any(f"{persian} 1" in title for title in marks)


@pytest.mark.parametrize(
    ("lines", "said", "unsaid"),
    [
        ("Pot,Their bet,Bet,Stack,Outs\n60,40,call,300,9", "28.6% .* 19.1% .* 68.89", "Raise to"),
        ("Pot,Bet,Opponent\n90,pot,station", "bluff .* 50% folds, and you expect 30%", "EV on"),
        ("Pot,Bet,Equity,Opponent\n90,pot,20%,nit", "EV on these assumptions", "est\\b"),
        ("Pot,Bet,Equity\n90,pot,20%", "MDF allows 50%", "EV on"),
        ("Hand,Board,Pot,Bet\nKdJd,Kh9s5c,90,pot", "They need 33.3%", "bluff (needs|of)"),
        ("Pot,Their bet,Bet,Stack,Equity\n90,45,call,45,40%", "Called. Right.", "Raise to"),
        ("Pot,Bet,Chip\n45,1/2,1", "½ pot 23.00", "51"),
        (
            f"Board,Pot,Bet,My range,Their range\n{RIVER},20,1/2,AA,KQ",
            "a grade needs your hand",
            "This hand",
        ),
    ],
)
def test_a_row_says_as_much_as_its_cells_allow(tmp_path, lines, said, unsaid):
    text = words(tmp_path, lines)
    assert re.search(said, text)
    assert not re.search(unsaid, text)


def test_an_equity_names_its_cards(tmp_path):
    text = words(tmp_path, hand="AhKh", board="Qh7h2c", range="QQ,JJ")
    assert re.search("Equity from A.?K.? ?on Q.?7.?2.? ?against QQ, JJ", text)


@pytest.mark.parametrize(("second", "is_named"), [("nit", False), ("", True)])
def test_an_input_names_a_spot_only_if_it_makes_several_of_one_row(tmp_path, second, is_named):
    study = listed(tmp_path, "Member,Pot,Opponent", "Player 1,10,nit", f"Player 2,20,{second}")
    assert (
        "Player 1 · against nit" in words(tmp_path, source=study, fold="nit,station")
    ) is is_named
