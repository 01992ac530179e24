"""Runs `hands` on histories that a test has as text, and reads what it says and writes."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from tests.support.command import attempt, succeed

FIXTURES = Path(__file__).parents[1] / "sources" / "histories" / "fixtures"
ROOM_FILES = sorted(path.name for path in FIXTURES.iterdir())
AMOUNTS = ("pot", "facing", "invested", "bet", "stack")

# Why a hand is left out.
OTHER_GAME = "not no-limit hold'em"
REPEATED = "given more than once"
CUT_OFF = "cut off"
WRONG_FIELD = "with a missing or wrong field"
NO_BIG_BLIND = "without a stated big blind"
IMPOSSIBLE = "with a missing or impossible action"
WRONG_TOTAL = "not adding up to the room's total"

_LEFT_OUT = re.compile(r"^  ([\d,]+) (?:hands? (.+?) \(|files? (.+?): )", re.MULTILINE)


@dataclass(frozen=True)
class Reading:
    hands: int
    left_out: dict  # how many hands, or files, for each reason
    bets: list  # the rows of the list of bets
    said: str = field(compare=False)
    study: str = field(compare=False)

    def column(self, name):
        return [bet[name] for bet in self.bets]

    @property
    def ids(self):
        """Of the hands that have a bet."""
        return [*dict.fromkeys(self.column("hand_id"))]


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def measured(*arguments):
    """What `hands` makes of these paths and flags."""
    with TemporaryDirectory() as folder:
        outcome = attempt("hands --format csv --out", folder, *arguments)
        assert outcome.code == 0 or "No hand could be read" in outcome.err, outcome.err
        left_out = Counter()
        for count, of_hands, of_files in _LEFT_OUT.findall(outcome.err):
            left_out[of_hands or of_files] += int(count.replace(",", ""))
        if outcome.code:
            return Reading(0, dict(left_out), [], outcome.err, "")
        hands = int(re.search(r"Read ([\d,]+) hand", outcome.err)[1].replace(",", ""))
        with Path(folder, "week-bets.csv").open(encoding="utf-8-sig", newline="") as file:
            bets = [row | {n: float(row[n]) for n in AMOUNTS} for row in csv.DictReader(file)]
        study = Path(folder, "week.toml").read_text(encoding="utf-8")
        return Reading(hands, dict(left_out), bets, outcome.err, study)


def _saved(folder, histories, members):
    """Each history is text or bytes. Each member brings the texts of their hands."""
    named = dict(enumerate(histories)) | {name: "".join(each) for name, each in members.items()}
    paths = [Path(folder, f"{name}.txt") for name in named]
    for path, history in zip(paths, named.values(), strict=True):
        path.write_bytes(history.encode() if isinstance(history, str) else history)
    return [*paths, *["--by=member"] * bool(members)]


def read(*histories, **members):
    with TemporaryDirectory() as folder:
        return measured(*_saved(folder, histories, members))


def workbooks(*histories, **members):
    """The rows of each sheet of each workbook, by its name and the sheet's title."""
    with TemporaryDirectory() as folder:
        succeed(
            "hands --format xlsx --out", Path(folder, "out"), *_saved(folder, histories, members)
        )
        return {
            path.stem: {s.title: [*s.values] for s in openpyxl.load_workbook(path, data_only=True)}
            for path in Path(folder, "out").glob("*.xlsx")
        }


def sheets(history):
    """Those of the game with most hands."""
    return workbooks(history)["week-hands"]


def rates_on(sheet):
    """Each row of a sheet, by its kind of bet, street and part."""
    header, *rows = sheet
    return {(row[0], row[1], row[3]): dict(zip(header, row, strict=True)) for row in rows}


def games(history):
    """How each report describes its hands, such as "cash games, big blind 2"."""
    return sorted(book["Findings"][1][0].split(" · ")[1] for book in workbooks(history).values())


LOST = "Player 2 collected 1 from pot"
_BOARDS = ("FLOP *** [Kh 7h 2c]", "TURN *** [Kh 7h 2c] [3s]", "RIVER *** [Kh 7h 2c 3s] [Qd]")


def heads_up(
    streets, *, size=4, answer="calls", is_raised=True, number=1, cards="As 7d", ending=LOST
):
    """Player 2 is the big blind. `streets` says who bets each: "1", "2" or "-"."""
    lines = ["Player 1: raises 2 to 4", "Player 2: calls 2"]
    lines = lines if is_raised else ["Player 1: calls 1", "Player 2: checks"]
    total = 8 if is_raised else 4
    for board, bettor in zip(_BOARDS, streets, strict=True):
        lines += [f"*** {board}", *["Player 2: checks"] * (bettor != "2")]
        if bettor == "-":
            lines.append("Player 1: checks")
            continue
        answerer = f"Player {3 - int(bettor)}"
        lines.append(f"Player {bettor}: bets {size:g}")
        if answer == "calls":
            lines.append(f"{answerer}: calls {size:g}")
            total += 2 * size
        else:
            lines += [f"{answerer}: folds", f"Uncalled bet ({size:g}) returned to Player {bettor}"]
            break
    lines.append(ending)
    return (
        f"PokerStars Hand #{number}:  Hold'em No Limit (1/2) - 2026/01/31 20:00:00 ET\n"
        "Table 'One' 2-max Seat #1 is the button\n"
        "Seat 1: Player 1 (200 in chips)\nSeat 2: Player 2 (200 in chips)\n"
        "Player 1: posts small blind 1\nPlayer 2: posts big blind 2\n"
        f"*** HOLE CARDS ***\nDealt to Player 1 [{cards}]\n"
        + "\n".join(lines)
        + f"\n*** SUMMARY ***\nTotal pot {total:g} | Rake 0\n\n\n"
    )
