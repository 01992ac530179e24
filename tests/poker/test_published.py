"""Figures that others have published. figures.json names the page of each that has one."""

import json
from pathlib import Path

import pytest

from tests.support.asking import (
    results_of,
)

PUBLISHED = json.loads(Path(__file__).with_name("figures.json").read_text(encoding="utf-8"))
CASES = PUBLISHED["core"] + PUBLISHED["elsewhere"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["inputs"].values()))
def test_a_published_figure_is_reproduced(case):
    results = results_of(**case["inputs"])
    for name, expected in case["expect"].items():
        # A figure such as 56.25%, printed as 56.3%, lies exactly on the edge.
        assert results[name] == pytest.approx(expected["value"], abs=expected["within"] + 1e-12)
