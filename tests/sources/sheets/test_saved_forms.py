"""One list, saved in every form, gives the results of the clean one."""

import shutil
from datetime import date

import openpyxl
import pytest

from foldsheet import FoldsheetWarning
from tests.sources.files import contents, refusal, results, saved, some, units, workbook
from tests.support.spreadsheets import through_libreoffice

CLEAN = """member,pot,bet,equity,fold,stack
Player 1,1250.5,1/3,0.35,0.4,12000
Player 2,20,15,0.125,balanced,
Player 3,6.5,75%,0,0.55,97.5
Player 4,40,pot,1,0.2,1500
"""
SEMICOLONS = """Member;Pot (€);Bet;Equity %;Fold%;Eff. stack
Player 1;1.250,50;1/3;35;40 %;12.000 €
Player 2;20;15,00 €;12,5;Balanced;-
Player 3;6,5;75 %;0;55 %;97,5
Player 4;40;Pot;100;20 %;1\u202f500
"""
DOLLARS = """MEMBER, Pot size, Bet size, Eq, Folds, Effective Stack
Player 1, "$1,250.50", ⅓, 35%, 40, "$12,000"
Player 2, $20, $15, 12.5%, balanced, none
Player 3, $6.50, b75, 0%, 55, $97.50
Player 4, $40, 100%, 100%, 20, "$1,500"
"""
TEXTS = {
    "semicolons.csv": (SEMICOLONS, "utf-8"),
    "dollars.csv": (DOLLARS, "utf-8"),
    "bom.csv": (CLEAN, "utf-8-sig"),
    "unicode.txt": (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
    "big-endian.csv": (CLEAN, "utf-16-be"),
    "windows.csv": (SEMICOLONS.replace("\u202f", "\xa0"), "cp1252"),
    "old-mac.CSV": (CLEAN.replace("\n", "\r"), "ascii"),
    "tabs.tsv": (CLEAN.replace(",", "\t"), "ascii"),
    "bars.txt": (CLEAN.replace(",", " | "), "ascii"),
    "declared.csv": ("sep=:\n" + CLEAN.replace(",", ":"), "ascii"),
    "titled.csv": ("Bet\nOur spots; pot, bet and all\n,,,\n" + CLEAN, "ascii"),
    "gappy.csv": (CLEAN.replace("\n", "\n\n , ,\n"), "ascii"),
    "trailing.csv": (CLEAN.replace("\n", ",\n"), "ascii"),
    "units-row.csv": (CLEAN.replace("stack\n", "stack\n,(bb),,,,bb\n"), "ascii"),
}
MONEY, PERCENT, FRACTION = '"$"#,##0.00', "0.0%", "# ?/?"
FORMATTED = [
    ["Tuesday's spots"],
    [],
    [None, "member", "Pot size", "Bet", "Equity %", "Fold", "Eff. stack"],
    [None, "Player 1", (1250.5, MONEY), (1 / 3, FRACTION), (0.35, PERCENT), 0.4, (12000, MONEY)],
    [None, "Player 2", (20, MONEY), (15, MONEY), (0.125, PERCENT), "balanced"],
    [],
    [None, "Player 3", "6,5", (0.75, "0%"), (0, PERCENT), (55, '0"%"'), (97.5, "[$$-409]0.0")],
    [None, "Player 4", 40, (1, FRACTION), (1, PERCENT), (0.2, "0%;[Red]-0%"), (1500, "0.00E+00")],
]
FAULTY = [
    ["pot", "bet"],
    [100, (date(2026, 1, 2), "d-mmm")],
    ["=1/0", 50],
    [100, "=SQRT(-1)"],
    [100, (40, FRACTION)],
]
FORMULAS = [["pot", "bet", "stack", "ok"], ["=2*30", ("=1/2", "0%"), '=IF(1,"",5)', True]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forms")
    saved(folder / "clean.csv", CLEAN)
    workbook(folder / "formatted.xlsx", Notes=[["Read me"]], Spots=FORMATTED)
    workbook(folder / "faulty.xlsx", Spots=FAULTY)
    workbook(folder / "formulas.xlsx", Spots=FORMULAS)
    path = workbook(
        folder / "merged.xlsx",
        Old=[["member", "pot", "bet"], ["Player 9", 1, 1]],
        Spots=[["member", "pot"], ["Player 1", 10], [None, 20], [None, 20], ["Player 2", 30]],
    )
    book = openpyxl.load_workbook(path)
    book["Spots"].merge_cells("A2:A4")
    book["Old"].sheet_state, book.active = "hidden", 1
    book.save(path)
    return folder


@pytest.fixture(scope="module", params=["xlsx", "ods"])
def resaved(libreoffice, request, folder):
    """Each workbook as LibreOffice saves it, by its stem."""
    books = list(folder.glob("*.xlsx"))
    return {path.stem: path for path in through_libreoffice(books, folder, request.param)}


@pytest.mark.parametrize("name", TEXTS)
def test_texts(folder, name):
    path = saved(folder / name, *TEXTS[name])
    assert results(path) == results(folder / "clean.csv")
    assert [f"Player {number}" for number in (1, 2, 3, 4)] in contents(path).values()


def test_the_clean_list_itself(folder):
    found = results(folder / "clean.csv")
    assert list(map(float, found["bet"])) == pytest.approx([1250.5 / 3, 15, 4.875, 40])
    assert found["equity"] == ["0.35", "0.125", "0.0", "1.0"]


def test_formats_say_what_numbers_mean(folder):
    assert results(folder / "formatted.xlsx") == results(folder / "clean.csv")
    assert units(folder / "formatted.xlsx") == ["$", "$", "$", ""]


def test_formats_as_libreoffice_saves_them(folder, resaved):
    assert contents(resaved["formatted"]) == contents(folder / "formatted.xlsx")


def test_a_workbook_with_the_wrong_suffix(folder):
    path = shutil.copy(folder / "formatted.xlsx", folder / "really-a-workbook.csv")
    assert results(path) == results(folder / "clean.csv")


def test_dates_errors_and_doubtful_fractions(resaved):
    _, dated, divided, rooted, whole = refusal(resaved["faulty"]).splitlines()
    assert "(cell B2)" in dated
    assert "Excel turns a typed 1/2 into a date" in dated
    assert "(cell A3): It holds the error #DIV/0!" in divided
    assert "(cell B4): It holds the error" in rooted
    assert "(cell B5): 40 is formatted as a fraction" in whole


def test_formulas_count_by_their_stored_results(folder, resaved):
    assert some(resaved["formulas"], "pot", "bet", "stack", "ok") == [[60], [30], [None], ["TRUE"]]
    assert refusal(folder / "formulas.xlsx").count("saved without a result") == 3


def test_merged_cells_fill_their_rows_and_a_hidden_sheet_gives_way(resaved):
    with pytest.warns(FoldsheetWarning, match='"Spots"\\) is read, but .* on "Old" too'):
        found = contents(resaved["merged"])
    assert found["member"] == ["Player 1"] * 3 + ["Player 2"]
    assert found["pot"] == [10, 20, 20, 30]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["José", "Zoë Müller", "Åsa", "Ærø", "Conceição", "Strauß"]),
        ("cp1250", ["Michał", "Łukasz", "Wąsik"]),
        ("mac-roman", ["José", "Zoë Müller", "André"]),
        ("cp1251", ["Игрок один", "Второй игрок", "Большая ставка на ривере"]),
        ("cp1253", ["Παίκτης ένα", "Δεύτερος παίκτης", "Μεγάλο ποντάρισμα"]),
        ("cp932", ["プレイヤー", "大きなベットをしました", "リバーでのブラフ"]),
    ],
)
def test_a_code_page_is_guessed_aloud(tmp_path, encoding, names):
    text = "member,pot\n" + "".join(f"{name},10\n" for name in names)
    with pytest.warns(FoldsheetWarning, match=f"Read as {encoding}"):
        assert contents(saved(tmp_path / "spots.csv", text, encoding))["member"] == names


def test_lists_joined_in_two_encodings_get_a_warning(tmp_path):
    (tmp_path / "spots.csv").write_bytes(b"pot,member\n1,Jos\xc3\xa9\n2,Jos\xe9\n")
    with pytest.warns(FoldsheetWarning, match="Jos.*save it again as UTF-8"):
        assert contents(tmp_path / "spots.csv")["pot"] == [1, 2]
