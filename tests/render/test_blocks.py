from itertools import combinations, pairwise

from hypothesis import example, given
from hypothesis import strategies as st

from foldsheet.render.fonts import text_width
from foldsheet.render.layout.blocks import Stack
from foldsheet.render.layout.marks import Box
from foldsheet.render.layout.paging import Section, paginate
from foldsheet.render.layout.plot import Plot, Ring, Series, round_scale
from foldsheet.render.layout.table import Column, TableBlock
from foldsheet.render.layout.text import BODY, Run, Text


def lines_of(text, width):
    return ["".join(run.text for run in line) for line in text.lines(width)]


def test_a_figure_keeps_its_unit_and_its_equals_sign():
    width = text_width("a stack of 97.50 ", BODY.size)
    assert lines_of(Text("a stack of 97.50 bb."), width) == ["a stack of ", "97.50 bb."]
    assert lines_of(Text("a stack of 97 = 9.50"), width) == ["a stack of 97 ", "= 9.50"]


def test_digits_are_as_wide_as_the_typeface_says():
    assert text_width("0123456789", 100) == 497


@given(st.text("aW Ж♥漢", max_size=80), st.floats(20, 300))
def test_lines_fit_and_lose_nothing(words, width):
    lines = lines_of(Text(words), width)
    assert "".join(lines) == words
    assert all(text_width(line.rstrip(" "), BODY.size) <= width + 0.02 for line in lines)


def test_a_whole_run_moves_to_the_next_line():
    text = Text(["Steal ", Run("= pot + their bet", whole=True)])
    assert lines_of(text, 80) == ["Steal ", "= pot + their bet"]


def test_text_beyond_its_last_line_ends_in_an_ellipsis():
    assert lines_of(Text("one two three four five", most_lines=2), 45) == ["one two ", "three…"]


@given(st.integers(1, 60), st.integers(1, 30), st.floats(150, 800), st.floats(60, 500))
def test_a_tables_parts_fit_and_hold_each_cell_once(rows, columns, width, height):
    key = Column("Row", [str(row) for row in range(rows)], left=True)
    others = [
        Column(str(c), [f"{r}/{c}" for r in range(rows)], group="Group") for c in range(columns)
    ]
    seen = []
    for part in TableBlock([key, *others]).parts(width, height):
        assert part.width() <= width
        assert part.height(width) <= height
        for label, *cells in part.rows():
            headings = [column.heading for column in part.columns[1:]]
            assert [cell.text for cell in cells] == [f"{label.text}/{each}" for each in headings]
            seen += cells
    assert len(seen) == len(set(seen)) == rows * columns


def test_spare_height_goes_to_the_blocks_that_can_use_it():
    text, table = Text("A line"), TableBlock([Column("A", ["1", "2"])])
    stack = Stack([text, table], gap=10)
    first, second = stack.place(Box(0, 0, 200, stack.height(200) + 5))
    assert first.box.height == 13
    assert second.box == Box(0, 23, 200, table.height(200) + 5)


def test_pages_take_as_many_blocks_as_fit():
    pages = paginate([Text("A line")] * 7, 200, height=3 * 13 + 2 * 5, gap=5)
    assert [len(page.blocks) for page in pages] == [3, 3, 1]


def test_a_section_starts_in_the_room_that_is_left_and_repeats_its_heading():
    names = [str(row) for row in range(40)]
    section = Section.of_table("Spots", "", TableBlock([Column("Spot", names)]))
    pages = list(paginate([Text("A line"), section], 200, height=300))
    placed = [[block for block, _ in page.place(Box(0, 0, 200, 300))] for page in pages]
    assert [[b.content for b in page[:-1]] for page in placed] == [
        ["A line", "Spots"],
        ["Spots (continued)"],
        ["Spots (continued)"],
    ]
    assert [name for page in placed for name in page[-1].columns[0].cells] == names
    assert all(300 - 15 < page.height(200) <= 300 for page in pages[:-1])


@given(st.lists(st.integers(1, 8), min_size=1, max_size=30), st.integers(0, 14))
def test_rows_of_any_height_never_overfill_a_page(heights, before):
    rows = [Stack([Text("A line")] * height, gap=0) for height in heights]
    items = [Stack([Text("A line")] * before, gap=0), Section.of_blocks("Notes", "", rows)]
    assert all(page.height(200) <= 200.001 for page in paginate(items, 200, height=200))


@given(st.floats(-1e9, 1e9), st.floats(1e-3, 1e9))
def test_a_round_scale_holds_its_values_in_a_few_steps(low, span):
    scale = round_scale(low, low + span, str)
    slack = span * 1e-3
    assert scale.low - slack <= low < low + span <= scale.high + slack
    assert 2 <= len(scale.ticks) <= 8


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8), st.floats(0, 1))
@example([0.0], 0.17617108034079546)  # the labels of the two marks would just touch
def test_a_plots_labels_stay_apart_and_inside(ends, marked):
    lines = [Series(f"Line {index} " * 9, (0, 1), (0, end)) for index, end in enumerate(ends)]
    scale = round_scale(0, 1, "{:.0%}".format, "Title", steps=20)
    plot = Plot(scale, scale, lines, "", [Ring(marked, marked, "a mark")] * 2)
    box = Box(0, 0, 230, plot.height(230))
    labels = plot.drawn(box).labels()
    boxes = [
        Box(each.x, each.y - 6.5, text_width(each.text, plot.size, strong=each.strong), 8)
        for each in labels
    ]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(0 <= each.left <= 230.1 - each.width for each in boxes)
    assert all(0 <= each.top <= box.height - each.height for each in boxes)
    named = sorted((each.y, int(each.text.split()[1])) for each in labels if each.strong)
    assert len(named) == len(ends)
    assert all(ends[upper] >= ends[lower] - 0.001 for (_, upper), (_, lower) in pairwise(named))
