"""One cause gives one finding, at the element to change; sound markup gives none."""

import kootable
import pytest

HEAD = '<thead><tr><th scope="col">Crop</th><th scope="col">Sacks</th></tr></thead>'
ROW = '<tr><th scope="row">Oats</th><td>4</td></tr>'
NAMED = '<thead><tr><th id="a">Crop</th><th id="b">Sacks</th></tr></thead>'
COLS = '<colgroup><col class="datatype-stub"><col class="datatype-integer"></colgroup>'


def table(rows=ROW, head=HEAD, after="", attributes=""):
    return f"<table{attributes}><caption>Harvest</caption>{head}<tbody>{rows}</tbody>{after}</table>"


def compliant(rows=ROW, cols=COLS, foot="", head=HEAD):
    html = table(rows, cols + head, f"<tfoot>{foot}</tfoot>")
    return html.replace('scope="col"', 'scope="col" class="boxhead"').replace('scope="row"', 'scope="row" class="stub"')


def assert_finds(marked, rule, profile):
    """`marked` has a ▸ before each place where a finding is due."""
    pieces = marked.split("▸")
    before = ["".join(pieces[:count]) for count in range(1, len(pieces))]
    wanted = [(rule, text.count("\n") + 1, len(text.rpartition("\n")[2]) + 1) for text in before]
    findings = kootable.lint("".join(pieces), profile=profile)
    assert [(finding.rule, finding.line, finding.column) for finding in findings] == wanted, findings


HTML_FAULTS = [
    ("invalid-span", table(ROW + '<tr>▸<td colspan="5000">None</td></tr>')),
    ("invalid-span", table('<tr><th scope="row">Oats</th>▸<td rowspan="1px">4</td></tr>')),
    ("invalid-span", table(head='▸<colgroup span="2"><col><col></colgroup>' + HEAD)),
    ("overlapping-cells", table('<tr><td>Oats</td><td rowspan="2">4</td></tr><tr>▸<td colspan="2">Rye</td></tr>')),
    ("span-past-group", table('<tr>▸<th scope="row" rowspan="2">Oats</th><td>4</td></tr>')),
    ("empty-row", table(ROW + "▸<tr></tr>" + ROW)),
    ("empty-column", table(after='<tfoot><tr>▸<td colspan="99">Source: farm</td></tr></tfoot>')),
    ("uneven-rows", table(ROW + "▸<tr><td>Rye</td><td>5</td><td>6</td></tr>" + ROW)),
    ("uneven-rows", table(ROW + "▸<tr><td>7</td></tr>")),
    ("column-count-mismatch", table(head='▸<colgroup><col span="3"></colgroup>' + HEAD)),
    ("empty-table", "▸<table><tr></tr></table>"),
    ("misordered-element", table(head="", after="▸" + HEAD)),
    ("misordered-element", table(head=HEAD + "▸<tfoot></tfoot>")),
    ("duplicate-element", table(after="▸<caption>Again</caption>")),
    ("broken-markup", table(ROW + "\n  ▸stray <b>words</b><br>" + ROW)),
    ("broken-markup", table("▸<form>" + ROW + "</form>")),
    ("broken-markup", table("▸<div>" + ROW + ROW + "</div>")),
    ("broken-markup", table('▸<th scope="row">Oats</th><td>4</td></tr>')),
    ("broken-markup", table('<tr><th scope="row">Oats▸</td><td>4</td></tr>')),
    ("broken-markup", table('<tr><th scope="row">▸<b>Oats</th><td>4</td></tr>')),
    ("broken-markup", table(ROW + "▸</tr>")),
    ("broken-markup", "<p>é😀</p>\r\n▸" + table().removesuffix("</table>")),
    ("broken-markup", table() + "\n<div>▸<tr><td>4</td></tr></div>"),
    ("broken-markup", "▸" + table().removesuffix("</table>") + table()),
    ("forbidden-content", table(head=HEAD.replace("Crop", "▸<h2>Crop</h2>"))),
    ("obsolete-attribute", table('<tr><th scope="row">Oats</th>▸<td align="right" nowrap>4</td></tr>')),
    ("duplicate-id", '<p id="x">Intro</p>▸' + table(attributes=' id="x"')),
    ("missing-caption", f"▸<table>{HEAD}{ROW}</table>"),
    ("missing-caption", f"<table>▸<caption> </caption>{HEAD}{ROW}</table>"),
    (
        "redundant-caption",
        f"<figure><table>▸<caption>A</caption>{HEAD}{ROW}</table><figcaption>A</figcaption></figure>",
    ),
    ("missing-header", "▸" + table("<tr><td>Crop</td><td>Sacks</td></tr><tr><td>Oats</td><td>4</td></tr>", "")),
    ("missing-header", table(head='<thead><tr><th scope="col">Crop</th>▸<td>Sacks</td></tr></thead>')),
    ("missing-header", table(head='<thead><tr><th scope="col">Crop</th>▸<th scope="col"></th></tr></thead>')),
    ("missing-scope", table("<tr>▸<th>Oats</th><td>4</td></tr>")),
    ("invalid-scope", table('<tr>▸<th scope="col">Oats</th><td>4</td></tr>')),
    ("invalid-scope", table('<tr>▸<td scope="row">Oats</td><td>4</td></tr>')),
    ("broken-headers-reference", table('<tr><td headers="a">Oats</td>▸<td headers="c">4</td></tr>', NAMED)),
    (
        "broken-headers-reference",
        table(head=NAMED.replace('<th id="a"', '▸<th id="a" headers="b"').replace('id="b"', 'id="b" headers="a"')),
    ),
    ("wrong-headers", table('<tr>▸<td headers="b">Oats</td>▸<td headers="a">4</td></tr>', NAMED)),
    ("wrong-headers", table('<tr><th id="r">Oats</th>▸<td headers="b">4</td></tr>', NAMED)),
    ("header-without-cells", table("<tr><td>Oats</td></tr>" * 2, HEAD.replace("</th><th", "</th>▸<th"))),
    ("invalid-role", "▸" + table(attributes=' role="table"')),
    ("invalid-role", '▸<div role="grid" aria-label="Harvest"><div role="gridcell">4</div></div>'),
    ("layout-with-semantics", "▸" + table(attributes=' role="none"')),
    ("unmarked-layout", '▸<table><tr><td><a href="/">Home</a></td><td><img src="x" alt=""></td></tr></table>'),
]

KOO_FAULTS = [
    ("missing-datatype", "▸" + compliant(cols="")),
    ("missing-datatype", compliant(cols='<colgroup><col class="datatype-stub">▸<col class="wide"></colgroup>')),
    ("unknown-datatype", compliant(cols='<colgroup><col class="datatype-stub">▸<col class="datatype-Kg"></colgroup>')),
    ("column-count-mismatch", compliant(cols='▸<colgroup><col class="datatype-stub"></colgroup>')),
    ("value-mismatch", compliant(ROW + '<tr><th scope="row">Rye</th>▸<td>many</td></tr>')),
    ("missing-thead", "▸" + compliant().replace("<thead>", "<tbody>").replace("</thead><tbody>", "")),
    ("missing-tbody", "▸" + compliant().replace("<tbody>", "").replace("</tbody>", "")),
    ("missing-tfoot", "▸" + compliant().replace("<tfoot></tfoot>", "")),
    ("missing-header-class", compliant("<tr>▸<th scope=row>Oats</th><td>4</td></tr>")),
    ("stub-not-th", compliant("<tr>▸<td>Oats</td><td>4</td></tr>")),
    ("missing-note-kind", compliant(foot='<tr>▸<td colspan="2">Source: farm</td></tr>')),
    ("missing-note-kind", compliant(ROW + '<tr>▸<td colspan="2">Source: farm</td></tr>')),
    ("undefined-mark", compliant('<tr><th scope="row">Oats</th>▸<td>4†</td></tr>')),
    (
        "mixed-cell",
        compliant('<tr><th scope="row">Oats</th>▸<td>Dry: 4<br>Wet: 5</td></tr>', COLS.replace("integer", "string")),
    ),
    ("missing-header", "▸" + compliant(ROW + '<tr><th scope="row">Farm</th><td>Elm</td></tr>', "", head="")),
]

SOUND = [
    table(),
    "<table><caption>Harvest<thead><tr><th scope=col>Crop<th scope=col>Sacks<tbody><tr><td><p>Oats<td>4</table>",
    table('<tr><th scope="row" rowspan="0">Oats</th><td>4</td></tr><tr><td>5</td></tr>'),
    table(head='<thead><tr><td></td><th scope="col">Sacks</th></tr></thead>'),
    table("<tr><td>Oats</td><td>4</td></tr>", HEAD.replace(' scope="col"', "")),
    table('<tr><th colspan="2" scope="rowgroup">Grain</th></tr>' + ROW),
    table(ROW + "<!-- <tr> --><script>'<td>'</script><template><td>Spare</td></template>"),
    table('<tr><th scope="row"><svg><path d="M0 0"/></svg>Oats<br/></th><td title="</tr>">4</td></tr>'),
    table(""),
    f'<table aria-label="Harvest">{HEAD}{ROW}</table>',
    f"<figure><figcaption>Harvest</figcaption><table>{HEAD}{ROW}</table></figure>",
    '<table role="presentation"><tr><td>Logo</td></tr><tr><td>Menu</td><td>' + table() + "</td></tr></table>",
    "<textarea><td></textarea><template><tr><td>4</td></tr></template><p>&lt;td&gt;</p>",
    "",
]


@pytest.mark.parametrize(("rule", "marked"), HTML_FAULTS)
def test_a_fault_of_html_draws_one_finding(rule, marked):
    assert_finds(marked, rule, "html")


@pytest.mark.parametrize(("rule", "marked"), KOO_FAULTS)
def test_a_fault_of_the_convention_draws_one_finding(rule, marked):
    assert_finds(marked, rule, "koo")


@pytest.mark.parametrize("html", SOUND)
def test_sound_html_draws_nothing(html):
    assert kootable.lint(html, profile="html") == []


def test_each_profile_has_its_own_place_for_tfoot():
    last = compliant(cols=COLS.replace("<col ", '<col style="width: 50%" '))
    early = last.replace("<tfoot></tfoot>", "").replace("<tbody>", "<tfoot></tfoot><tbody>")
    drawn = {
        profile: [[finding.rule for finding in kootable.lint(html, profile=profile)] for html in (early, last)]
        for profile in ("koo", "paper", "html")
    }
    assert drawn == {"koo": [[], []], "paper": [[], ["tfoot-position"]], "html": [["misordered-element"], []]}


def test_a_misspelt_datatype_is_told_what_to_write():
    (finding,) = kootable.lint(compliant(cols=COLS.replace("integer", "interger")))
    assert "did you mean datatype-integer?" in finding.message
    assert finding.fix == "safe"


def test_xhtml_may_close_any_tag_in_itself(cli, tmp_path):
    for name in ("page.html", "page.xhtml"):
        (tmp_path / name).write_text(table(ROW + '<tr><th scope="row">Rye</th><td/></tr>'))
    findings = cli("lint", "--profile", "html", "--format", "json", "page.html", "page.xhtml").json["findings"]
    assert [(finding["file"], finding["rule"]) for finding in findings] == [("page.html", "broken-markup")]
