"""The grid against tables built from known rectangles, and our tree against html5lib's."""

import html5lib
import kootable
from hypothesis import given
from hypothesis import strategies as st
from kootable.page.document import Page
from kootable.page.grid import EMPTY, Grid


@st.composite
def tiled_groups(draw):
    """Row groups, each cut into rectangles: its markup, and the label in each slot."""
    width, groups, label = draw(st.integers(1, 6)), [], 0
    for _ in range(draw(st.integers(1, 3))):
        height = draw(st.integers(1, 5))
        slots, markup = [[None] * width for _ in range(height)], ""
        for y, row in enumerate(slots):
            markup += "<tr>"
            for x in range(width):
                if row[x] is None:
                    free = next((n for n in range(width - x) if row[x + n] is not None), width - x)
                    across, down = draw(st.integers(1, free)), draw(st.integers(1, height - y))
                    label += 1
                    for covered in slots[y : y + down]:
                        covered[x : x + across] = [f"c{label}"] * across
                    rowspan = draw(st.sampled_from([down, 0, down + 7])) if y + down == height else down
                    colspan = draw(st.sampled_from(["{}", " +{}", "{}px", "0{}.5"])).format(across)
                    markup += f'<td rowspan="{rowspan}" colspan="{colspan}">c{label}'
        groups.append((markup, slots))
    return groups


@given(tiled_groups(), st.booleans())
def test_every_slot_has_its_cell(groups, footer_first):
    html = "".join(f"<tbody>{markup}" for markup, _ in groups[:-1])
    footer = f"<tfoot>{groups[-1][0]}</tfoot>"
    page = Page(f"<table>{footer + html if footer_first else html + footer}</table>")
    grid = Grid(page, page.tables[0])
    expected = [row for _, slots in groups for row in slots]
    assert [[grid.texts[cell] for cell in row] for row in grid.rows] == [row[: grid.width] for row in expected]
    assert all(set(row[grid.width - 1 :]) == {row[-1]} for row in expected), "only columns with no cell are clipped"
    assert not grid.overlapping


PARTS = ("table", "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th")
SOUP = st.lists(
    st.sampled_from(
        [f"<{end}{tag}>" for tag in (*PARTS, "div", "p", "b", "form") for end in ("", "/") if end + tag != "/col"]
        + ["<td rowspan=2>", "<td colspan=3>", "<td rowspan=0>", "x", "12", "<!-- -->"]
    ),
    max_size=40,
).map(lambda tokens: "<!DOCTYPE html><table>" + "".join(tokens))


@given(SOUP)
def test_table_skeleton_is_html5libs(html):
    def theirs(element):
        inside = [part for child in element for part in theirs(child)]
        return [(element.tag, inside)] if element.tag in PARTS else inside

    def ours(node):
        inside = [part for child in node for part in ours(child)]
        return [(node.tag, inside)] if getattr(node, "tag", None) in PARTS else inside

    assert ours(Page(html).root) == theirs(html5lib.parse(html, namespaceHTMLElements=False))


@given(SOUP)
def test_any_soup_gives_a_rectangle_that_holds_every_cell(html):
    page = Page(html)
    for element in page.tables:
        grid = Grid(page, element)
        assert {len(row) for row in grid.rows} <= {grid.width}
        assert {cell for row in grid.rows for cell in row} - {EMPTY} == set(range(len(grid.cells)))
    for table in kootable.extract(html, all=True):
        assert len({len(column.body.values) for column in table.columns}) <= 1


def test_a_colgroups_datatype_covers_its_span_and_its_silent_cols():
    cols = (
        '<colgroup span="2" class="wide datatype-string"></colgroup>'
        '<colgroup class="datatype-kg"><col class="datatype-integer" span="2"></col><col></col></colgroup>'
    )
    table = kootable.extract(f"<table>{cols}<tr><th>a<th>b<th>c<th>d<th>e<tr>{'<td>1' * 5}</table>")[0]
    assert [column.unit or column.type for column in table.columns] == ["string", "string", "integer", "integer", "kg"]


def test_a_very_long_table_reads_like_a_short_one():
    rows = "".join(f"<tr><td>r{n}<td>{n}" for n in range(50_001))
    table = kootable.extract(f"<table><tr><th>Row<th>N{rows}<tr><td>last<td><a href=x>7</a><sup>*</sup></table>")[0]
    body = table.columns[1].body
    assert body.values == [*range(50_001), 7]
    assert (body.annotations[50_001].marks, body.annotations[50_001].links) == (("*",), ("x",))
