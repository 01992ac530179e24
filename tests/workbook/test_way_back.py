import re
import shutil

import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.charts import CHARTS
from tests.support.spreadsheets import edited, named, rewritten, stored_values, through_libreoffice
from tests.support.web_pages import pages_of
from tests.support.workbooks import EVERY_WAY, OPPONENTS, cells_on, copy_rows, headers, written


def evs(source):
    return foldsheet.table(source).ev.tolist()


def coachs_edits(workbook):
    results = workbook["Results"]
    copy_rows(results, {row: 9 - row for row in range(2, 8)})  # sorted the other way
    copy_rows(results, {2: 8})
    results["A8"] = 40
    for cell in results[3]:
        cell.value = None
    results["A9"], results["B9"], results["C9"], results["D9"] = 10, "=1/4", 0, 0.2
    results.cell(1, results.max_column + 1, "Note")
    results.cell(8, results.max_column, "added")
    results.title = "My spots"
    for name, defined in workbook.defined_names.items():
        workbook.defined_names[name].attr_text = defined.attr_text.replace(
            "Results!", "'My spots'!"
        )

    header = named(workbook, "mdf_header")
    header.parent.cell(header.row + 4, 1).value = 0.6  # a spare row
    named(workbook, "mdf_pot").value = 30
    first, second = named(workbook, "fold_equity_axis_equity_given")[0]
    first.value, second.value = 0.15, None
    named(workbook, "in_bet").value, named(workbook, "in_stack").value = 500, 200
    named(workbook, "about_title").value = "Turn barrels"


@pytest.fixture(scope="module")
def resaved(libreoffice, originals, tmp_path_factory):
    folder = tmp_path_factory.mktemp("way-back")
    coachs = edited(shutil.copy(originals["small"], folder / "small.xlsx"), coachs_edits)
    paths = [coachs, originals["ways"], originals["labels"]]
    return dict(zip(["coachs", "ways", "labels"], through_libreoffice(paths, folder), strict=True))


def test_results_come_back_with_rows_sorted_deleted_and_added(resaved):
    frame = foldsheet.table(resaved["coachs"])
    assert frame["pot"].tolist() == [100] * 5 + [40, 10]
    assert frame["bet"].tolist() == [200, 100, 100, 50, 50, 80, 2.5]
    assert frame["Note"].tolist() == [""] * 5 + ["added", ""]
    assert frame["verdict"].iloc[-1] == "break-even"


def test_each_chart_reads_its_own_sheet_and_the_example_the_calculator(resaved):
    study = foldsheet.load(resaved["coachs"])
    assert foldsheet.table(study, chart="mdf").bet.tolist() == [15, 30, 60, 18]
    folds = foldsheet.table(study, chart="fold-equity")
    assert set(folds.equity) == {0.15}
    assert folds.breakeven_fold[1] == pytest.approx(55 / 155)
    [page] = pages_of(foldsheet.build, study, charts="mdf")
    assert re.search("Bet 500 into 100; stack 200", page.text)
    assert "Turn barrels" in page.text


def test_a_workbook_that_a_coach_edited_is_sound(resaved):
    assert [foldsheet.verify(path) for path in resaved.values()] == [[], [], []]


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")  # of inputs that a chart ignores
def test_every_way_of_giving_an_input_comes_back(resaved):
    before, after = (
        foldsheet.load(OPPONENTS, **EVERY_WAY, charts="all"),
        foldsheet.load(resaved["ways"]),
    )
    assert evs(after) == pytest.approx(evs(before))
    assert "$" in pages_of(foldsheet.build, after, charts="mdf")[0].text
    for chart in CHARTS:
        old, new = (foldsheet.table(study, chart=chart) for study in (before, after))
        # A sheet has one table, where a chart has one for each value of any other input.
        shared = [name for name in new if name in old and name != "opponent"]
        rows = [
            {*frame[shared].round(9).astype(str).itertuples(index=False)} for frame in (new, old)
        ]
        assert set() < rows[0] <= rows[1], chart


@pytest.mark.parametrize("name", ["main", "ways", "labels"])
def test_building_from_a_workbook_gives_the_same_figures(name, originals, tmp_path):
    again = written(tmp_path / "again.xlsx", originals[name])
    first, second = (
        {place: value for place, value in stored_values(path).items() if place[0] != "About"}
        for path in (originals[name], again)
    )
    assert second == first


@pytest.mark.filterwarnings("ignore:Only .* is read")
def test_a_study_cannot_take_a_workbook_for_its_list(copy_of):
    study = copy_of("small").with_name("study.toml")
    study.write_text('spots = "small.xlsx"', encoding="utf-8")
    with pytest.raises(FoldsheetError, match="is a sheet of a foldsheet workbook"):
        foldsheet.load(study)


def test_a_flag_overrides_a_workbook(originals):
    frame = foldsheet.table(originals["main"], pot=80)
    assert (set(frame["pot"]), len(frame)) == ({80}, 5 * 9 * 2)


def shared_formulas(xml):
    """Results' first column of formulas as Excel saves it."""
    xml = re.sub(rb'(<c r="E2"[^>]*><f)', rb'\1 t="shared" ref="E2:E7" si="0"', xml)
    return re.sub(rb'(<c r="E[3-7]"[^>]*>)<f>[^<]*</f>', rb'\1<f t="shared" si="0"/>', xml)


OTHER_SPELLINGS = {
    "shared formulas": shared_formulas,
    "address last": lambda xml: re.sub(rb'<c (r="\w+") ([^>]*)>', rb"<c \2 \1>", xml),
    "indented": lambda xml: re.sub(rb"(<(?:c|f|v|row)[ >])", rb"\n  \1", xml),
    "prefixed": lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
    "inline text": lambda xml: re.sub(
        rb'(<c r="A1"[^>]*)t="s"><v>\d+</v>',
        rb'\1t="inlineStr"><is><r><t>P</t></r><r><t>ot</t></r></is>',
        xml,
    ),
}


@pytest.mark.parametrize("spelling", OTHER_SPELLINGS)
def test_other_programs_spell_a_sheet_differently(spelling, originals, tmp_path):
    def change(name, xml):
        if not name.endswith("sheet8.xml"):
            return xml
        assert OTHER_SPELLINGS[spelling](xml) != xml
        return OTHER_SPELLINGS[spelling](xml)

    path = rewritten(originals["small"], tmp_path / "other.xlsx", change)
    assert evs(path) == evs(originals["small"])
    assert foldsheet.verify(path) == []


def test_rows_are_read_across_blocks(originals, monkeypatch):
    whole = evs(originals["main"])
    monkeypatch.setattr("foldsheet.base.xlsx.archive._BLOCK_CELLS", 200)
    assert evs(originals["main"]) == whole
    assert foldsheet.verify(originals["main"]) == []


def test_every_invalid_input_is_named_at_once(copy_of):
    def change(workbook):
        results = workbook["Results"]
        results["A2"], results["B3"], results["C4"], results["D5"] = "100", 46025, 1.2, "=1/2"
        named(workbook, "in_fold").value = None

    with pytest.raises(FoldsheetError) as refusal:
        foldsheet.load(edited(copy_of("small"), change))
    for part in (
        "has 5 problems",
        "Calculator!B10: It holds nothing. Fold must be from 0% to 100%.",
        'Results!A2: It holds the text "100", not a number.',
        "Results!B3: It holds a date",
        "Results!C4: It holds 120%. Equity must be from 0% to 100%.",
        "Results!D5: It holds a formula that was never calculated.",
    ):
        assert part in str(refusal.value)


@pytest.mark.parametrize(
    ("header", "renamed", "cause"),
    [
        ("Equity", "Eq", "“Equity” was deleted or renamed"),
        ("EV when called", "Outs", "“Outs” was added"),
    ],
)
def test_a_renamed_column_is_never_misread(header, renamed, cause, copy_of):
    def change(workbook):
        sheet = workbook["Results"]
        sheet.cell(1, headers(sheet)[header]).value = renamed

    with pytest.raises(FoldsheetError, match=cause):
        foldsheet.load(edited(copy_of("small"), change))


@pytest.mark.parametrize(("pots", "units"), [(("60", "20"), ""), (("$60", "20bb"), "$bb")])
def test_a_label_headed_unit_stays_a_label(tmp_path, pots, units):
    spots = tmp_path / "course.csv"
    spots.write_text("Unit,Pot,Bet\nWeek 1,{},pot\nWeek 2,{},pot\n".format(*pots), "utf-8")
    [path] = foldsheet.build(spots, format="xlsx", out=tmp_path)
    assert foldsheet.table(path)["Unit (label)"].tolist() == ["Week 1", "Week 2"]
    cells = cells_on("Results", written(tmp_path / "again.xlsx", path))
    columns = [column for (row, column), text in cells.items() if (row, text) == (1, "Unit")]
    assert "".join(cells[row, column] for column in columns for row in (2, 3)) == units
