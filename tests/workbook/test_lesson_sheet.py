import re

import pytest
from openpyxl import load_workbook

import foldsheet
from tests.support.lessons import MARKUP, SAMPLE, lesson_from, numbered_words
from tests.support.spreadsheets import through_libreoffice
from tests.support.web_pages import pages_of, text_of
from tests.support.workbooks import cells_on


def built(source, folder):
    return foldsheet.build(source, out=folder, format="xlsx", charts="mdf")[0]


def examples_of(source):
    """The pages that work the examples out."""
    pages = pages_of(foldsheet.build, source, charts="mdf,fold-equity")
    found = [
        page.find(".page-body")[0].text for page in pages if "Example" in page.find("h1")[0].text
    ]
    assert found
    return found


def edited(path, edit):
    workbook = load_workbook(path)
    sheet = workbook["Lesson"]
    rows = {cell.value: cell.row for cell in reversed(sheet["A"]) if cell.value}
    edit(workbook, sheet, rows)
    workbook.save(copy := path.with_name(f"{edit.__name__}.xlsx"))
    return copy, rows


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return built(SAMPLE, tmp_path_factory.mktemp("lesson"))


def test_a_lesson_comes_back_whole(sample, tmp_path):
    assert cells_on("Lesson", built(sample, tmp_path)) == cells_on("Lesson", sample)
    assert examples_of(sample) == examples_of(SAMPLE)
    assert foldsheet.verify(sample) == []


def test_long_and_awkward_words_survive_libreoffice(tmp_path, libreoffice):
    source = f"[notes]\nintro = '''{numbered_words(900)[1]}'''\nmdf = '''{MARKUP}\n- 2/3'''"
    study = lesson_from(tmp_path, f"{source}\n[[examples]]\nbet = '2/3'\nsay = '1/2'")
    [saved] = through_libreoffice([built(study, tmp_path)], tmp_path / "saved", "xlsx")
    before, after = (
        text_of(*pages_of(foldsheet.build, each, charts="mdf")) for each in (study, saved)
    )
    assert all(words in after for words in (MARKUP, "w899.", "1/2"))
    assert after.partition("How much of")[0] == before.partition("How much of")[0]


def test_edits_come_back_and_examples_follow_the_game(sample):
    def edit(workbook, sheet, rows):
        sheet.cell(rows["mdf"], 2, "Defend less.")
        sheet.cell(rows["fold-equity"], 2).value = None
        for down, (name, text) in enumerate([("Facing", 25), ("say", "New."), (None, "More.")], 1):
            sheet.cell(rows["Example 4"] + down, 1, name)
            sheet.cell(rows["Example 4"] + down, 2, text)
        [(title, cell)] = workbook.defined_names["game_rake_cap"].destinations
        workbook[title][cell] = 7

    path, _ = edited(sample, edit)
    text = text_of(*pages_of(foldsheet.build, path, charts="mdf,fold-equity"))
    assert [each for each in ("three questions", "Defend less.") if each not in text] == []
    assert [each for each in ("ceiling", "by heart") if each in text] == []
    first, *_, added = examples_of(path)
    assert "New. More." in added
    assert "$25" in added
    assert re.search(r"cap\D+\$7", first)


def test_every_bad_cell_is_named(sample):
    def spoil(workbook, sheet, rows):
        sheet.cell(rows["mdf"], 1, "mfd")
        sheet.cell(rows["bet"], 2, "lots")
        sheet.cell(rows["Example 4"] + 1, 2, "Words without a name.")

    path, rows = edited(sample, spoil)
    expected = {f"A{rows['mdf']}", f"B{rows['bet']}", f"A{rows['Example 4'] + 1}"}
    with pytest.raises(foldsheet.FoldsheetError) as caught:
        foldsheet.load(path)
    assert set(re.findall(r"Lesson!(\w+)", str(caught.value))) == expected
    assert {finding.cell for finding in foldsheet.verify(path)} == expected


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
@pytest.mark.parametrize(
    "opening",
    [
        'spots = "spots.csv"',
        "grid = { pot = 2, stacks = [14, 39, 25], payouts = [70, 30] }",
        'grid = { pot = "$90", rake = "5%", bubble = 1.5, caller_bubble = 1.2 }',
    ],
)
def test_an_example_has_the_same_game_when_it_comes_back(tmp_path, opening):
    (tmp_path / "spots.csv").write_text("pot,bet,stack\n20,10,8\n30,10,8\n", encoding="utf-8")
    study = lesson_from(tmp_path, f'{opening}\nexamples = [{{ bet = 12, equity = "30%" }}]')
    assert examples_of(built(study, tmp_path)) == examples_of(study)


def test_a_study_without_a_lesson_has_no_such_sheet(tmp_path):
    assert "Lesson" not in load_workbook(built(None, tmp_path), read_only=True).sheetnames
