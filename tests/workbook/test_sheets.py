"""What a coach finds on each sheet."""

import openpyxl
import pandas as pd
import pytest
from PIL import Image

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.charts import CHARTS
from tests.support.colours import contrast
from tests.support.spreadsheets import formula_cells, ironcalc_values, named, stored_values
from tests.support.web_pages import web_pages
from tests.support.workbooks import AWKWARD_TEXTS, INPUTS, RESULTS, headers, written


def test_pandas_sees_numbers_in_both_columns_of_a_result(originals):
    frame = pd.read_excel(originals["main"], "Results", engine="openpyxl")
    assert len(frame) == 2 * 5 * 9 * 2
    assert list(frame.columns[:5]) == ["Pot", "Bet, share of pot", "Equity", "Fold", "Bet"]
    assert frame.columns.get_loc("EV (live)") == frame.columns.get_loc("EV") + 1
    row = frame.query("Pot == 100 and Bet == 100 and Equity == 0.2 and Fold == 0.5").squeeze()
    assert (row["EV"], row["EV (live)"], row["Verdict (live)"]) == (30, 30, "profitable")
    assert set(frame["Audit"]) == {"ok"}


def test_the_default_workbook_is_plain(tmp_path):
    workbook = openpyxl.load_workbook(path := written(tmp_path / "a.xlsx"))
    sheet = workbook["Results"]
    shown = {header: sheet.cell(2, column).value for header, column in headers(sheet).items()}
    assert [shown[header] for header in ("Pot", "Bet", "MDF (live)", "EV (live)")] == [
        *("=game_pot", "=B2*A2", "=A2/(A2+E2)", "=D2*A2+(1-D2)*Y2")
    ]
    assert len(shown) <= 26
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("E2", sheet.dimensions)
    assert max(workbook[each].max_column for each in ("Fold equity", "Equity needed", "EV")) <= 16
    assert workbook["Calculator"].max_row <= 45
    assert len(workbook.defined_names) <= 100
    assert max(map(len, formula_cells(path).values())) <= 300


def test_columns_are_those_asked_for_in_their_order(tmp_path):
    path = written(tmp_path / "a.xlsx", columns="gain,pot_odds")
    sheet = openpyxl.load_workbook(path)["Results"]
    live = [header for header in headers(sheet) if header.endswith("(live)")]
    assert live == ["Gain over checking (live)", "Pot odds (live)"]


def test_the_calculator_has_a_players_inputs_and_those_of_the_study(originals):
    def inputs(name):
        names = openpyxl.load_workbook(originals[name]).defined_names
        return {each.removeprefix("in_") for each in names if each.startswith("in_")}

    ways = {"bet_share", "outs", "street"}
    assert inputs("main") == {
        "pot",
        "bet",
        "stack",
        "equity",
        "fold",
        "check_equity",
        "facing",
        *ways,
    }
    assert inputs("columns") == INPUTS.keys() | ways


def test_each_chart_has_a_sheet_that_about_links_to(originals):
    workbook = openpyxl.load_workbook(originals["ladders"])
    titles = ["Calculator", "Game", *(chart.sheet for chart in CHARTS.values()), "Results"]
    assert workbook.sheetnames == ["About", *titles, "Record"]
    links = [cell.hyperlink.location for cell in workbook["About"]["A"] if cell.hyperlink]
    assert links == [f"'{title}'!A1" for title in titles]
    assert foldsheet.table(chart="multiway").attrs["caveat"] in [
        cell.value for cell in workbook["Multiway"]["A"]
    ]


def test_protection_leaves_just_the_inputs_open(originals):
    assert not any(sheet.protection.sheet for sheet in openpyxl.load_workbook(originals["main"]))
    workbook = openpyxl.load_workbook(originals["labels"])
    assert all(sheet.protection.sheet and not sheet.protection.password for sheet in workbook)
    assert not named(workbook, "in_pot").protection.locked
    for cell in (cell for sheet in workbook for row in sheet.iter_rows() for cell in row):
        assert cell.protection.locked == (cell.fill.fgColor.rgb != "FFFFF8DC")
        assert cell.protection.locked or cell.data_type != "f" or "game_" in cell.value


def test_a_users_text_stays_text(originals):
    sheet = openpyxl.load_workbook(originals["labels"])["Results"]
    assert [cell.value for cell in sheet[1][:2]] == ["=Member", "Audit (label)"]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert foldsheet.table(originals["labels"])["=Member"].tolist() == [
        text.strip() for text in AWKWARD_TEXTS
    ]


def test_the_coachs_mark_is_on_the_sheets_and_comes_back(tmp_path):
    Image.new("RGB", (80, 40), "navy").save(logo := tmp_path / "logo.png")
    title, look = (
        '=Tom & "Jo"',
        {"accent": "#ffee00", "unit": "bb", "paper": "letter", "layout": "cards"},
    )
    look |= {"title": title, "author": "3 of us", "logo": logo}
    path = written(tmp_path / "a.xlsx", bet="pot", equity=0, **look)
    workbook = openpyxl.load_workbook(path)
    for sheet in (workbook["About"], workbook["Calculator"]):
        assert (sheet["A1"].value, sheet["A1"].data_type, sheet["A2"].value) == (
            title,
            "s",
            "3 of us",
        )
        assert len(sheet._images) == 1
        assert sheet.page_setup.paperSize == 1
    header = workbook["Calculator"]["A3"]
    assert (header.fill.fgColor.rgb, header.font.color.rgb) == ("FFFFEE00", "FF000000")
    assert named(workbook, "in_pot").number_format == '#,##0.00" bb"'
    [back], [direct] = (
        web_pages(foldsheet.build, path),
        web_pages(foldsheet.build, bet="pot", equity=0, **look),
    )
    assert back == direct


def test_only_a_row_with_outs_has_a_street(tmp_path):
    (spots := tmp_path / "spots.csv").write_text("Pot,Bet,Outs,Equity\n10,5,9,\n20,5,,30%", "utf-8")
    path = written(tmp_path / "a.xlsx", spots)
    sheet = openpyxl.load_workbook(path)["Results"]
    assert [sheet.cell(row, headers(sheet)["Street"]).value for row in (2, 3)] == ["flop", None]
    assert foldsheet.verify(path) == []
    assert ironcalc_values(path)["Results", 3, headers(sheet)["Audit"]] == "ok"


def test_rows_are_the_same_however_they_are_chunked(tmp_path, monkeypatch):
    inputs = {"bet": "1/2,30", "stack": "40,none", "equity": "0%..50%:10%"}
    whole = stored_values(written(tmp_path / "whole.xlsx", **inputs))
    monkeypatch.setattr("foldsheet.workbook.write.sheets.results._CHUNK_ROWS", 5)
    assert stored_values(written(tmp_path / "chunks.xlsx", **inputs)) == whole


def test_a_part_that_passes_four_gigabytes_is_written_as_zip64(tmp_path, monkeypatch):
    monkeypatch.setattr("foldsheet.workbook.write.saving.PLAIN_ZIP_BYTES", 150_000)
    with pytest.warns(UserWarning, match="Excel may offer to repair"):
        path = written(tmp_path / "a.xlsx")
    monkeypatch.undo()
    assert b"PK\x03\x04\x2d\x00" in path.read_bytes()  # needs version 4.5 to unpack
    assert foldsheet.verify(path) == []


def test_an_oversize_chart_is_cut_down_with_a_warning(tmp_path):
    with pytest.warns(FoldsheetWarning, match="The sheet .* shows .* Results has them all"):
        written(tmp_path / "a.xlsx", bet="10%..200%:10%", equity="0%..99%:1%", columns="ev")


def test_limits_of_excel_and_google_sheets(tmp_path, monkeypatch):
    with pytest.raises(FoldsheetError, match=r"1,048,576 rows, and Excel holds 1,048,576.*csv"):
        written(tmp_path / "a.xlsx", pot="1..1024:1", bet="1..1024:1", equity=0)
    monkeypatch.setattr("foldsheet.base.limits.GOOGLE_SHEETS_CELLS", 1000)
    with pytest.warns(FoldsheetWarning, match="Google Sheets opens at most 1,000"):
        written(tmp_path / "a.xlsx")


def test_a_legend_follows_the_cells_that_head_its_columns(originals):
    [chart] = openpyxl.load_workbook(originals["main"])["Fold equity"]._charts
    for series in chart.series:
        sheet, top_cell = series.yVal.numRef.f.partition(":")[0].split("!")
        _, column, row = top_cell.split("$")
        assert series.tx.strRef.f == f"{sheet}!${column}${int(row) - 1}"
    assert [series.tx.strRef.strCache.pt[0].v for series in chart.series[:2]] == ["0%", "5%"]


def test_a_colour_scale_shows_even_with_a_pale_accent(tmp_path):
    path = written(tmp_path / "a.xlsx", accent="#ffffcc")
    formats = openpyxl.load_workbook(path)["Fold equity"].conditional_formatting
    [scale] = (rule.colorScale for each in formats for rule in each.rules if rule.colorScale)
    assert contrast(*("#" + colour.rgb[2:] for colour in scale.color)) > 1.5


def test_results_that_are_wider_than_a_page_repeat_their_inputs(tmp_path):
    sheet = openpyxl.load_workbook(written(tmp_path / "a.xlsx", columns=list(RESULTS)))["Results"]
    assert (sheet.page_setup.fitToWidth, sheet.print_title_cols) == (3, "$A:$D")


def test_many_opponents_fit_a_sheet_and_too_many_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("foldsheet.base.limits.SHEET_COLUMNS", 3)
    names = [f"nit-{letter}" for letter in "abcdefghijklmn"]
    curves = "".join(f'opponents.{name}.fold = {{ pot = "60%" }}\n' for name in names)
    (crowd := tmp_path / "crowd.toml").write_text(curves, encoding="utf-8")
    inputs = {"bet": "pot", "equity": "0", "fold": names}
    with pytest.warns(UserWarning, match="shows 3 of the 14 values of fold"):
        path = written(tmp_path / "a.xlsx", crowd, **inputs)
    assert len(openpyxl.load_workbook(path)["Opponents"]._charts[0].series) == 12
    monkeypatch.setattr("foldsheet.base.limits.OPPONENTS", 13)
    with pytest.raises(FoldsheetError, match="There are 14 opponents"):
        written(path, crowd, **inputs)
