import numpy as np
import pytest

import foldsheet
from foldsheet import FoldsheetError


@pytest.mark.parametrize(
    ("given", "text", "unit"),
    [
        ("14.5,39,25", "14.5, 39, 25", ""),
        ([14.5, "39", np.float64(39)], "14.5, 39, 39", ""),
        (["10,20", "30"], "10, 20, 30", ""),
        ("14/500/39/250", "14, 500, 39, 250", ""),
        ("14, 500, 39, 250", "14, 500, 39, 250", ""),
        ("14.5 39 25", "14.5, 39, 25", ""),
        ("14.5 bb / 39 BB", "14.5, 39", "bb"),
        ("14,500, 39,000, 800", "14500, 39000, 800", ""),
        ("1,200,000; 950,000", "1200000, 950000", ""),
        ("1.2m,840k", "1200000, 840000", ""),
        ("30,0,20", "30, 0, 20", ""),
    ],
)
def test_stacks_as_people_write_them(given, text, unit):
    spot = foldsheet.spot(stacks=given, payouts="2,1", pot=10, facing=1)
    assert spot["stacks"] == text
    assert ("into 10 bb" in str(spot)) == (unit == "bb")


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("'$500,$300'", "$500, $300"),
        ("$1,500 $900", "$1500, $900"),
        ("65%,35%", "65%, 35%"),
        (100, "100"),
        ("5,5,5,0", "5, 5, 5, 0"),
    ],
)
def test_payouts_keep_their_own_unit_apart_from_that_of_the_chips(given, text):
    spot = foldsheet.spot(stacks="30,20,50,10,40", payouts=given, pot=10)
    assert spot["payouts"] == text
    assert "into 10 chips" in str(spot)


@pytest.mark.parametrize(
    ("name", "given", "said"),
    [
        ("stacks", "100", "each player"),
        ("stacks", list(range(1, 12)), "bubble factor"),
        ("stacks", "0,10,10", "opponent"),
        ("stacks", "10,10,0", "opponent"),
        ("stacks", "10,-5", "-5"),
        ("stacks", "10,ten", "ten"),
        ("stacks", "10,nan", "nan"),
        ("stacks", "10bb,$5", "one unit"),
        ("stacks", "14,500,39,000", "14500"),
        ("stacks", "14,500,39,250,12,300", "14/500/39/250/12/300, or 14500/39250/12300"),
        ("stacks", "14,5; 39", "decimal"),
        ("payouts", "20,30,50", "first place"),
        ("payouts", "1,500,900", "comma"),
        ("payouts", "0,0", "No prize"),
        ("payouts", "", "No prize"),
    ],
)
def test_what_cannot_be_a_tournament_is_refused_with_the_mend(name, given, said):
    with pytest.raises(FoldsheetError, match=f"^{name}: .*{said}"):
        foldsheet.load(**{"stacks": "30,20,50", "payouts": "2,1", name: given})
