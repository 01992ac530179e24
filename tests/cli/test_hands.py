"""`foldsheet hands`, from histories to its files, and those files into the other commands."""

import csv
import datetime
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

import foldsheet
from foldsheet import FoldsheetWarning
from scripts.made_up_hands import SAMPLE, Table, history, sample_text
from tests.support.command import attempt, succeed
from tests.support.folders import contents
from tests.support.hands import FIXTURES, fixture

COLUMNS = (
    "room,hand_id,date,member,side,street,opponents,"
    "pot,facing,invested,bet,stack,size,response,hand,board,seat,act,pot_type,line"
)


def rows_of(name):
    with Path("outputs", name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(name, texts):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("".join(texts), encoding="utf-8")


def test_the_sample_is_what_its_script_deals():
    assert SAMPLE.read_text(encoding="utf-8") == sample_text()


def test_each_bet_is_a_row_in_big_blinds():
    succeed("hands --format csv", FIXTURES / "pokerstars.txt")
    lines = Path("outputs/week-bets.csv").read_text(encoding="utf-8").splitlines()
    assert lines[0] == COLUMNS
    assert [line.removeprefix("PokerStars,101,2026-01-31,Player 1,") for line in lines[2:4]] == [
        "bettor,flop,1,10.0,0.0,0.0,5.0,96.0,0.5,raise,9h8h,Kh7h2c,BTN,last,single-raised,c-bet",
        "defender,flop,1,10.0,5.0,0.0,15.0,96.0,0.5,call,9h8h,Kh7h2c,BB,first,single-raised,",
    ]
    assert len(lines) == 7


@pytest.mark.filterwarnings("ignore:The spots of")
def test_the_list_has_the_largest_bets_and_the_study_has_the_pools_folds():
    succeed("hands --format csv --top 8", SAMPLE)
    bets = [
        row
        for row in rows_of("week-bets.csv")
        if row["street"] != "preflop" and row["side"] != "defender"
    ]
    spots = rows_of("week-spots.csv")
    largest = max(float(row["bet"]) for row in bets if row["side"])
    assert f"{largest:g}" in [spot["Bet (bb)"] for spot in spots]
    halves = [r["response"] for r in bets if r["street"] == "flop" and 0.4 < float(r["size"]) < 0.6]
    text = Path("outputs/week.toml").read_text(encoding="utf-8")
    curves = tomllib.loads(text)["opponents"]
    assert [*curves] == ["pool-flop", "pool-turn", "pool-river"]
    assert curves["pool-flop"]["fold"]["50.0%"] == f"{halves.count('fold') / len(halves):.1%}"
    assert f"{halves.count('fold')} of {len(halves)}" in text
    assert foldsheet.table("outputs/week.toml").Note.nunique() == 8
    chart = foldsheet.table("outputs/week.toml", chart="equity-needed")
    assert {*chart["opponent"]} == {*curves}
    assert 0.5 in {*chart["size"].round(9)}


@pytest.mark.parametrize(
    "text",
    [
        "".join(history(40)),
        fixture("ggpoker.txt").partition("\n\n\n")[2],
        fixture("pokernow.csv").replace("shows a", "hides a"),
    ],
    ids=["usual", "no flop", "no member"],
)
def test_the_study_runs_as_it_is(text):
    write("in.txt", text)
    succeed("hands in.txt")
    succeed("report outputs/week.toml --format xlsx")
    succeed("build outputs/week.toml --format xlsx,csv")
    succeed("verify outputs/week-hands.xlsx")


def test_members_get_their_own_files_and_a_shared_hand_is_listed_once():
    write("Ann/a.txt", history(30, Table(member=1)))
    with zipfile.ZipFile("Bo.zip", "w") as archive:
        archive.writestr("b.txt", "".join(history(30, Table(member=2))))
    succeed("hands Ann --format csv --name alone")
    outcome = succeed("hands Ann Bo.zip --by member --format xlsx,csv")
    assert "Read 30 hands" in outcome.err
    assert {"week-hands.xlsx", "week-hands-Ann.xlsx", "week-hands-Bo.xlsx"} < {
        *contents(Path("outputs"))
    }
    rows = rows_of("week-bets.csv")
    assert sum(row["member"] == "Ann" for row in rows) == len(rows_of("alone-bets.csv"))
    assert {row["side"] for row in rows if row["member"] == "Bo"} == {"bettor", "defender"}
    succeed("hands Ann --by member --format xlsx")
    assert not Path("outputs/week-hands-Bo.xlsx").exists()


def test_members_with_like_named_files_are_told_apart_by_their_folders():
    for seat in (1, 2):
        write(f"m{seat}/hands.txt", history(5, Table(member=seat)))
    succeed("hands m1/hands.txt m2/hands.txt --by member --format csv")
    assert {row["member"] for row in rows_of("week-bets.csv")} == {"m1 hands", "m2 hands"}


def test_it_ends_with_what_was_read_and_why_the_rest_was_not():
    write("in/a.txt", fixture("acr.txt"))
    write("in/b.txt", fixture("acr.txt").replace("Total pot 170", "Total pot 171"))
    write("in/c.txt", "***** Hand History for Game 1 *****\n")
    ending = succeed("hands in --format csv").err.partition("Read ")[2].splitlines()
    assert [line.split(" (")[0].split(":")[0].strip() for line in ending] == [
        "2 hands. Left out",
        "1 hand given more than once",
        "1 hand not adding up to the room's total",
        "1 file from partypoker",
    ]
    with pytest.warns(foldsheet.FoldsheetWarning, match="partypoker"):
        paths = foldsheet.hands(["in"], format="toml", name="again")
    assert [path.name for path in paths][:2] == ["again-spots.csv", "again.toml"]


@pytest.mark.parametrize(
    ("name", "player", "member", "first_side"),
    [
        ("pokerstars.txt", "josé (3)", "José (3)", "defender"),
        ("pokernow.csv", 'say "hi" @ me', 'say "hi" @ me', "bettor"),
        ("ignition.txt", "hero", "Hero", "bettor"),
    ],
)
def test_a_player_can_be_named(name, player, member, first_side):
    succeed("hands --format csv --player", player, FIXTURES / name)
    first = rows_of("week-bets.csv")[0]
    assert (first["member"], first["side"]) == (member, first_side)
    assert first["hand"] == ("AsKs" if member == "Hero" else "")


def test_no_other_players_name_is_in_any_output():
    texts = map(fixture, ("pokerstars.txt", "winamax.txt"))
    write("in.txt", [text.replace("Late", "Zqxj").replace("Third", "Zqxk") for text in texts])
    write("in2.txt", "".join(history(40)).replace("Player 2", "Zqxl"))
    outcome = succeed("hands in.txt in2.txt")
    said = [outcome.err]
    for path in Path("outputs").iterdir():
        if path.suffix == ".pdf":
            said += [page.extract_text() for page in PdfReader(path).pages]
        elif path.suffix == ".xlsx":
            with zipfile.ZipFile(path) as book:
                said += [book.read(part).decode() for part in book.namelist()]
        else:
            said.append(path.read_text(encoding="utf-8"))
    assert "Player 1" in "".join(said)
    assert "Zqx" not in "".join(said)


def test_a_members_name_stays_text_even_late_in_the_file():
    write("a.txt", history(5001, Table(flops=0)))
    write("b.txt", fixture("acr.txt").replace("Player 1", "=Zoë"))
    succeed("hands a.txt b.txt --format csv")
    assert Path("outputs/week-bets.csv").read_bytes().startswith(b"\xef\xbb\xbfroom,")
    rows = rows_of("week-bets.csv")
    assert (len(rows), rows[-1]["member"]) == (5003, "'=Zoë")


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("nothing.txt", 1, "does not exist"),
        ("other.txt", 1, "from partypoker"),
        ("empty", 1, "No hand could be read"),
        ("broken.zip", 1, "cannot be opened as a zip"),
        ("acr.txt --player Nobody", 2, "Nobody sat in none of the 2 hands"),
        ("acr.txt --by table", 2, "member"),
        ("acr.txt ./acr.txt --by member", 2, "given twice"),
        ("acr.txt --top 0", 2, "--top is 0"),
        ("acr.txt --format png", 2, "--format"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(line, code, said):
    shutil.copy(FIXTURES / "acr.txt", ".")
    write("other.txt", "***** Hand History for Game 1 *****\n")
    write("broken.zip", "PK")
    Path("empty").mkdir()
    outcome = attempt(f"hands {line}")
    assert (outcome.code, Path("outputs").exists()) == (code, False)
    assert said in outcome.err


def test_a_new_week_moves_the_last_one_whole_into_a_dated_folder():
    write("one.txt", history(20))
    write("two.txt", history(20, seed=5))
    succeed("hands one.txt --format csv,xlsx")
    succeed("hands one.txt --format csv,xlsx")
    assert not [path for path in Path("outputs").iterdir() if path.is_dir()]
    Path("outputs/week-spots.csv").write_text("My ranges", encoding="utf-8")
    Path("outputs/week-notes.txt").write_text("Mine", encoding="utf-8")
    last = {path.name: path.read_bytes() for path in Path("outputs").glob("week*")}
    assert "last run are now in" in succeed("hands two.txt --format csv").err
    [folder] = (path for path in Path("outputs").iterdir() if path.is_dir())
    assert datetime.date.fromisoformat(folder.name)
    assert last.pop("week-notes.txt") == Path("outputs/week-notes.txt").read_bytes()
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == last


def test_an_inbox_has_a_member_in_each_zip_or_folder():
    write("inbox/Player 1/a.txt", history(5, Table(member=1)))
    with zipfile.ZipFile("inbox/Player 2.zip", "w") as archive:
        archive.writestr("b.txt", "".join(history(5, Table(member=2), first_number=100)))
    succeed("hands inbox --by member --format csv")
    assert {row["member"] for row in rows_of("week-bets.csv")} == {"Player 1", "Player 2"}
    assert "are from 2 players" in succeed("hands inbox --format csv --name all").err


def test_cash_and_tournaments_have_reports_of_their_own():
    cash, events = history(9), history(4, first_number=100)
    write("a.txt", [*cash, *(text.replace(": ", ": Tournament #1, ", 1) for text in events)])
    succeed("hands a.txt --format pdf")
    for name, said in ("week", "9 hands"), ("week-tournaments", "4 hands"):
        first = PdfReader(f"outputs/{name}-hands.pdf").pages[0].extract_text()
        assert said in " ".join(first.split())


def test_since_leaves_out_the_days_before():
    succeed("hands --format csv", SAMPLE)
    rows = rows_of("week-bets.csv")
    since = rows[len(rows) // 2]["date"]
    succeed(f"hands --format csv --name late --since {since}", SAMPLE)
    assert rows_of("late-bets.csv") == [row for row in rows if row["date"] >= since] != rows
    assert "like 2026-01-31" in attempt("hands --since yesterday", SAMPLE).err


def test_a_hand_to_review_needs_only_ranges_to_be_graded():
    succeed("hands --format csv", FIXTURES / "pokerstars.txt")
    [spot, *_] = (row for row in rows_of("week-spots.csv") if row["Street"] == "river")
    assert "Your river bluff was called. BTN against BB. Preflop: BTN raised to" in spot["Note"]
    with Path("outputs/week-spots.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, spot)
        writer.writeheader()
        writer.writerow(spot | {"My range": "AK,98s", "Their range": "KJ,TT"})
    succeed("report outputs/week.toml --format csv")
    assert [row["basis"] for row in rows_of("week-report.csv")] == ["solved"]


@pytest.mark.parametrize("command", ["report", "table"])
@pytest.mark.parametrize("name", ["ggpoker.txt", "pokernow.csv", "."])
def test_other_commands_point_here(command, name):
    outcome = attempt(command, FIXTURES / name)
    assert outcome.code == 1
    assert "foldsheet hands" in outcome.err


def test_hands_that_are_nobodys_are_traced_to_their_path():
    lines = fixture("pokerstars.txt").splitlines(keepends=True)
    write("watched.txt", (line for line in lines if not line.startswith("Dealt to")))
    with pytest.warns(FoldsheetWarning) as caught:
        foldsheet.hands(FIXTURES / "ggpoker.txt", "watched.txt", by="member", format="csv")
    assert any(str(each.message).startswith("watched.txt: nobody is dealt") for each in caught)
