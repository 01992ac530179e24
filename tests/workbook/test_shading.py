"""A profit must never look like a loss, whatever the accent is."""

import openpyxl
import pytest

import foldsheet


@pytest.mark.parametrize("accent", ["#8a2d3b", "orange", "navy"])
def test_profits_are_cool_and_losses_warm(accent, tmp_path):
    [path] = foldsheet.build(charts="ev", bet="pot", accent=accent, format="xlsx", out=tmp_path)
    formats = openpyxl.load_workbook(path)["EV"].conditional_formatting
    [scale] = [rule.colorScale for each in formats for rule in each.rules if rule.colorScale]
    loss, _, profit = (bytes.fromhex(colour.rgb[2:]) for colour in scale.color)
    assert loss[0] > loss[2]
    assert profit[0] < profit[2]
