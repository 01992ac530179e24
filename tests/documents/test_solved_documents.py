"""What the terminal, the charts, a lesson and a drill say of a solved spot."""

import csv
import io
import re
from pathlib import Path

import pytest

import foldsheet
from tests.support.command import succeed
from tests.support.needs import require_pango
from tests.support.pdf_layout import layout_faults, read_pages
from tests.support.web_pages import documents_of, questions_on

SAMPLE = Path(__file__).parents[2] / "templates/studies/river.toml"
# The nuts 6 times in 22, and else air, against a bluff catcher.
TOY = "--board Kh9d5c2s7h --pot 100 --my-range AA,43s,43o --their-range QQ,JJ"
NEVER_BETS = "--board Kh9d5c2s7h --pot 100 --my-range QQ,JJ --their-range AA,43s,43o"
SEATS = "--pot 100 --my-range btn-open --their-range bb-v-btn"
NARROW = "--my-range QQ+,88,AQ,AKs,JTs,T9s,A5s --their-range KQ,QJs,JJ-99,87s,33,J9s,65s"
RIVER, TURN = (f"--board {board} {NARROW}" for board in ("Qs8s3d7c2h", "Qs8s3d7c"))
ODD_SPOTS = {
    "one-size": f"{RIVER} --pot 100 --bet pot",
    "never-bets": f"{NEVER_BETS} --bet pot",
    "short-stack": f"{RIVER} --pot 100 --bet pot --stack 30",
    "facing": f"{RIVER} --pot 100 --facing 60 --bet 3x --stack 500",
    "tournament": f"{RIVER} --pot 10 --bet 1/2 --stacks 30,20,12,5 --payouts 50,30,20",
    "turn": f"{TURN} --pot 100 --bet 1/2 --act first --stack 150 --rake 5%",
}
ASKED = {
    "hand": r"^(\w+) on",
    "board": r" on (\w+)",
    "pot": r"into (\S+ bb)",
    "bet": r"you can (?:bet|raise to) (\S+ bb)",
    "stack": r"stack is (\S+ bb)",
    "my_range": r"Your range is (.*?)\. They",
    "their_range": r"They hold (.*?)\. The",
}
NO_FIGURE = re.compile(r"\b(nan|inf|None)\b")


def csv_rows(line):
    return list(csv.DictReader(io.StringIO(succeed(f"{line} --format csv").out)))


def combinations(rows, share):
    return sum(float(row["combinations"]) * float(row[share]) for row in rows)


def test_a_spot_tells_the_play_of_the_hand_and_of_both_ranges():
    told = succeed(f"spot {TOY} --bet pot --hand 4c3c").prose
    for words in (
        "Verdict for 4♣3♣ on K♥9♦5♣2♠7♥: a mix: check 81%, bet 19%",
        "Of your 22 combinations, 41% bet.",
        "6 bets for value and 3 as bluffs, so 33% are bluffs. The textbook share is 33%.",
        "They defend 50% of their range, where MDF says 50%.",
        "They have checked to you",
    ):
        assert words in told


def test_a_spot_that_is_never_bet_tells_of_no_defence():
    told = succeed(f"spot {NEVER_BETS} --bet pot --hand QcQd").prose
    assert "all of your 12 combinations check" in told
    assert "the figure for a bet is rough" in told
    assert "They defend" not in told


def test_facing_an_all_in_the_hand_calls_or_folds():
    told = succeed(f"spot {NEVER_BETS} --facing 100 --stack 100 --hand QcQd").prose
    assert f"call Calling makes +{(16 * 200 - 6 * 100) / 22:.2f}." in told
    assert "Their answer" not in told


def test_a_table_has_the_hands_columns_only_with_a_hand():
    def header(flags):
        return succeed(f"table {flags} --bet 1/2,pot").out.partition("--")[0].split()

    assert header(TOY).count("solved") == 2
    assert header(f"{TOY} --hand AcAd").count("solved") == 5
    assert "solved" not in header(f"{TOY} --fold 40%")


def test_a_tables_rows_agree_with_spot():
    names = ("solved_range_ev", "solved_range_bet", "range_fold", "range_raise", "solved_bet")
    names += ("solved_ev", "solved_check_ev", "exploitability", "fold", "equity")
    flags = f"{RIVER} --pot 100 --hand AhQh"
    for row, size in zip(csv_rows(f"table {flags} --bet 1/2,pot"), ("1/2", "pot"), strict=True):
        alone = succeed(f"spot {flags} --bet {size} --json").json
        assert [float(row[name]) for name in names] == pytest.approx([alone[n] for n in names])


def test_the_range_chart_sets_their_defence_beside_mdf_and_names_the_best_size():
    line = f"table {TOY} --bet 1/2,pot,2x --chart range"
    told = succeed(line).prose
    assert re.search(r"½ pot 67% 67% .* Pot 50% 50% .* 2× pot 33% 33%", told)
    assert "Best for your range: 2× pot" in told
    assert re.search(r"½ pot 6 2 25% 25% Pot 6 3 33% 33% 2× pot 6 4 40% 40%", told)
    for row in csv_rows(line):
        assert float(row["calls"]) == pytest.approx(1 / (1 + float(row["size"])), abs=0.01)


def test_a_river_has_about_the_textbook_share_of_bluffs():
    line = f"table {SEATS} --board Ks9h5h4c2d --bet pot --chart bluffs"
    rows = csv_rows(line)
    bluffs = combinations([row for row in rows if float(row["equity"]) < 0.1], "solved_bet")
    assert bluffs > 30
    assert bluffs / combinations(rows, "solved_bet") == pytest.approx(1 / 3, abs=0.05)
    said = re.search(r"([\d.]+) as bluffs", succeed(line).prose)
    assert float(said[1]) == pytest.approx(bluffs, abs=2)


FLOP = f"{SEATS} --board Ks9h5h"


def test_a_flops_bluffs_are_ranked_by_the_folds_they_need_and_none_is_made():
    told = succeed(f"table {FLOP} --bet 150% --chart bluffs").out
    classes, hands = (
        [re.split(r"\s{2,}", line) for line in table.partition("\n\n")[0].splitlines()]
        for table in re.split(r"-{4}\n", told)[1:]
    )
    for rows in (classes, hands):
        needs = [float(row[-2].strip("<%").replace("none", "0")) for row in rows]
        assert len(needs) > 3
        assert needs == sorted(needs)
    assert classes[-1][0] == "Nothing"
    assert [row for row in classes if re.search("pair|set", row[0].lower())] == []
    assert [row for row in hands if re.search(r"[K95]|(\w)\1", row[0])] == []


@pytest.mark.parametrize(
    "line",
    [
        "table --bet 1/3,pot --chart range",
        "table --bet 1/3,pot --chart bluffs",
        "table --bet 1/3,pot --hand AhQh",
        "spot --bet 1/3 --hand AhQh",
    ],
)
def test_nothing_on_the_flop_is_called_best(line):
    told = succeed(f"{line} {FLOP}").prose.lower()
    assert re.findall(r"\b(?:best|mistake|should)\b", told) == []


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """Each page's text, once the pages are known to have nothing overprinted or cut off."""

    def print_it(flags, *source, engine="typst", **limits):
        monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", engine)
        succeed(f"build --format pdf --name made {flags}", *source, "--out", tmp_path)
        pages = read_pages(tmp_path / "made.pdf")
        assert layout_faults(pages, **limits) == []
        assert not any(NO_FIGURE.search(page.text) for page in pages)
        return [page.text for page in pages]

    return print_it


@pytest.mark.parametrize(("engine", "flags"), [("typst", "--mono"), ("weasyprint", "")])
def test_the_sample_lesson_answers_a_players_questions(printed, engine, flags):
    if engine == "weasyprint":
        require_pango()
    text = " ".join(printed(flags, SAMPLE, engine=engine))
    for words in (
        "Before you look, guess",
        "How much do they really defend?",
        "Which size is best for your range?",
        "Which hands bet?",
        "How many bluffs?",
        "What does the exploit gain, and risk?",
        "Now they lead the river.",
    ):
        assert words in text


def test_solved_charts_fit_pocket_cards(printed):
    cards = printed(f"{RIVER} --bet 1/2,pot --charts range,bluffs --layout cards", least_size=7)
    assert "MDF" in " ".join(cards)


@pytest.mark.parametrize("name", ODD_SPOTS)
def test_an_odd_spot_is_told_and_printed_whole(printed, name):
    flags = ODD_SPOTS[name]
    for job in ("spot", "spot --hand JsTs", "table --chart range", "table --chart bluffs"):
        told = succeed(f"{job} {flags}").prose
        assert "solved" in told.lower()
        assert not NO_FIGURE.search(told)
    assert all("Solved for" in page for page in printed(f"{flags} --charts range,bluffs"))


@pytest.mark.parametrize("more", [{}, {"act": "first", "rake": "5%"}, {"facing": "12bb"}], ids=str)
def test_a_drills_answers_agree_with_spot(more):
    _, key = documents_of(foldsheet.drill, SAMPLE, questions=12, seed=1, fold="balanced", **more)
    solved = [each for each in questions_on(key) if "solver" in each.title]
    assert len({each.answer for each in solved}) > 1
    for question in solved:
        text = question.text.translate(str.maketrans("♠♥♦♣", "shdc"))
        asked = {name: re.search(words, text)[1] for name, words in ASKED.items()}
        told = str(foldsheet.spot(**asked | more))
        assert re.search(rf"^Verdict for .*: {question.answer.lower()}$", told, re.MULTILINE)
