"""What a coach finds on each sheet."""

import io
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest
from PIL import Image

from foldsheet import FoldsheetError, FoldsheetWarning
from foldsheet.analysis.charts.declarations import CHARTS
from foldsheet.base import limits
from foldsheet.base.errors import InputError
from foldsheet.poker import bet, ev
from foldsheet.poker.model import PLAIN_INPUTS, RESULTS
from foldsheet.study.branding import PrintSettings
from foldsheet.study.colours import contrast
from foldsheet.study.logo import logo_from_bytes
from foldsheet.study.study import Study
from foldsheet.workbook import check_size, read_workbook
from foldsheet.workbook.write.sheets import results
from tests.support.spots import NIT, listing
from tests.support.spreadsheets import formula_cells, ironcalc_values, named, stored_values
from tests.support.workbooks import AWKWARD_TEXTS, audit, headers, written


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
    path = written(tmp_path / "a.xlsx", columns=[ev.gain, bet.pot_odds])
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
    assert inputs("columns") == {each.name for each in PLAIN_INPUTS} | ways


def test_each_chart_has_a_sheet_that_about_links_to(originals):
    workbook = openpyxl.load_workbook(originals["ladders"])
    titles = ["Calculator", "Game", *(chart.sheet for chart in CHARTS.values()), "Results"]
    assert workbook.sheetnames == ["About", *titles, "Record"]
    links = [cell.hyperlink.location for cell in workbook["About"]["A"] if cell.hyperlink]
    assert links == [f"'{title}'!A1" for title in titles]
    assert CHARTS["multiway"].caveat in [cell.value for cell in workbook["Multiway"]["A"]]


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
    assert read_workbook(originals["labels"]).spots.labels["=Member"].tolist() == AWKWARD_TEXTS


def test_the_coachs_mark_is_on_the_sheets_and_comes_back(tmp_path):
    Image.new("RGB", (80, 40), "navy").save(picture := io.BytesIO(), "PNG")
    logo = logo_from_bytes(picture.getvalue(), "logo")
    look = PrintSettings('=Tom & "Jo"', "3 of us", logo, "#ffee00", "bb", "letter", "cards")
    path = written(tmp_path / "a.xlsx", look=look)
    workbook = openpyxl.load_workbook(path)
    for sheet in (workbook["About"], workbook["Calculator"]):
        assert (sheet["A1"].value, sheet["A1"].data_type, sheet["A2"].value) == (
            look.title,
            "s",
            "3 of us",
        )
        assert len(sheet._images) == 1
        assert sheet.page_setup.paperSize == 1
    header = workbook["Calculator"]["A3"]
    assert (header.fill.fgColor.rgb, header.font.color.rgb) == ("FFFFEE00", "FF000000")
    assert named(workbook, "in_pot").number_format == '#,##0.00" bb"'
    back = read_workbook(path).look
    assert (replace(back, logo=logo), back.logo.aspect) == (look, 2)


def test_only_a_row_with_outs_has_a_street(tmp_path):
    study = listing(pot=[10, 20], bet_chips=[5, 5], outs=[9, None], equity_given=[None, 0.3])
    path = written(tmp_path / "a.xlsx", study=study)
    sheet = openpyxl.load_workbook(path)["Results"]
    assert [sheet.cell(row, headers(sheet)["Street"]).value for row in (2, 3)] == ["flop", None]
    assert audit(path) == []
    assert ironcalc_values(path)["Results", 3, headers(sheet)["Audit"]] == "ok"


def test_rows_are_the_same_however_they_are_chunked(tmp_path, monkeypatch):
    inputs = {"bet": "1/2,30", "stack": "40,none", "equity": "0%..50%:10%"}
    whole = stored_values(written(tmp_path / "whole.xlsx", inputs))
    monkeypatch.setattr(results, "_CHUNK_ROWS", 5)
    assert stored_values(written(tmp_path / "chunks.xlsx", inputs)) == whole


def test_a_part_that_passes_four_gigabytes_is_written_as_zip64(tmp_path, monkeypatch):
    monkeypatch.setattr("foldsheet.workbook.write.saving.PLAIN_ZIP_BYTES", 150_000)
    with pytest.warns(UserWarning, match="Excel may offer to repair"):
        path = written(tmp_path / "a.xlsx")
    monkeypatch.undo()
    assert b"PK\x03\x04\x2d\x00" in path.read_bytes()  # needs version 4.5 to unpack
    assert audit(path) == []


def test_an_oversize_chart_is_cut_down_with_a_warning(tmp_path):
    with pytest.warns(FoldsheetWarning, match="The sheet .* shows .* Results has them all"):
        written(tmp_path / "a.xlsx", {"bet": "10%..200%:10%", "equity": "0%..99%:1%"}, columns=[])


def test_limits_of_excel_and_google_sheets(tmp_path, monkeypatch):
    check_size(1_048_575)
    with pytest.raises(InputError, match=r"1,048,576 rows.*--format csv"):
        check_size(1_048_576)
    monkeypatch.setattr(limits, "GOOGLE_SHEETS_CELLS", 1000)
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
    path = written(tmp_path / "a.xlsx", look=PrintSettings(accent="#ffffcc"))
    formats = openpyxl.load_workbook(path)["Fold equity"].conditional_formatting
    [scale] = (rule.colorScale for each in formats for rule in each.rules if rule.colorScale)
    assert contrast(*("#" + colour.rgb[2:] for colour in scale.color)) > 1.5


def test_results_that_are_wider_than_a_page_repeat_their_inputs(tmp_path):
    sheet = openpyxl.load_workbook(written(tmp_path / "a.xlsx", columns=RESULTS))["Results"]
    assert (sheet.page_setup.fitToWidth, sheet.print_title_cols) == (3, "$A:$D")


def test_many_opponents_fit_a_sheet_and_too_many_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_COLUMNS", 3)
    crowd = Study(opponents=tuple(replace(NIT, name=f"nit {n}") for n in range(14)))
    inputs = {"bet": "pot", "equity": "0", "fold": ",".join(each.name for each in crowd.opponents)}
    with pytest.warns(UserWarning, match="shows 3 of the 14 values of fold"):
        path = written(tmp_path / "a.xlsx", inputs, study=crowd)
    assert len(openpyxl.load_workbook(path)["Opponents"]._charts[0].series) == 12
    monkeypatch.setattr(limits, "OPPONENTS", 13)
    with pytest.raises(FoldsheetError, match="There are 14 opponents"):
        written(path, inputs, study=crowd)
