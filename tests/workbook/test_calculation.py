"""A saved formula is read and worked out as a spreadsheet would."""

import pytest

from foldsheet.base.xlsx.formulas import are_one_formula, moved
from foldsheet.workbook.audit.calculation import Cells, NoResultError, calculate

CELLS = {
    "A1": Cells([3.0]),
    "A2": Cells([None]),
    "A3": Cells([""]),
    "names": Cells(["Nit", "station", "nit"]),
    "sizes": Cells([0.5, 1.0, 2.0]),
    "folds": Cells([0.1, 0.2, 0.3, 0.4], width=2),
}


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("-2^2+A1*(1+A2)", 7),
        ("IF(0.1+0.2=0.3,1,1/0)", 1),
        ("MIN(A1,A2,A3)", 3),
        ('IF(AND(A2="",A2=0,A3>99),"both","no")', "both"),
        ('COUNTIF(names,"NIT")+MATCH("station",names,0)', 4),
        ('SUMIF(names,"nit",sizes)', 2.5),
        ("INDEX(folds,MATCH(1.5,sizes,1),1)", 0.3),
        ("SUMPRODUCT(1*(sizes>0.5))", 2),
        ("ROUND(-2.5,0)&N(A3)", "-30"),
    ],
)
def test_a_result(formula, result):
    assert calculate(formula, CELLS.__getitem__) == result


@pytest.mark.parametrize("formula", ["1/A2", "A3+1", "OR(1,A3+1)", "XLOOKUP(1)", "#REF!+1", "1+"])
def test_an_error_or_an_unknown_function_gives_no_result(formula):
    with pytest.raises(NoResultError):
        calculate(formula, CELLS.__getitem__)


def test_a_sheet_is_the_same_with_or_without_quotes():
    assert are_one_formula("SUM('Spots'!$A$2:$A$9)+'Sizes'!B2", "SUM(Spots!A2:A9)+B2", "Sizes")
    assert not are_one_formula("SUM('Spots'!A2:A9)", "SUM(A2:A9)", "Sizes")


def test_a_copied_formula_moves_only_what_is_not_fixed():
    assert (
        moved("'Week 1'!A1+$A1+A$1&\"A1\"+LOG10(B2)", 2, 1)
        == "'Week 1'!B3+$A3+B$1&\"A1\"+LOG10(C4)"
    )
