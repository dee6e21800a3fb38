"""Fixes mend what they say, in the page's own style, and never change a value."""

import kootable
import pytest
from test_rules import COLS, HEAD, ROW, compliant, table

OLD = """\
<h2>Harvest <a href="#h">¶</a></h2>
<table>
\t<tr><td><b>Crop</b></td><td><b>Mass (kg)</b></td></tr>
\t<tr><td>Oats</td><td>4.50*</td></tr>
\t<tr><td>Rye</td><td>12.25</td></tr>
\t<tr><td colspan=2>* Weighed wet.</td></tr>
</table>
"""
UNSEEN = (
    '<span style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); '
    'white-space: nowrap">{}</span></caption>'
)
CAPTION = '<caption style="height: 0; margin: 0; padding: 0; border: 0">' + UNSEEN
NEW = f"""\
<h2>Harvest <a href="#h">¶</a></h2>
<table>
\t{CAPTION.format("Harvest")}
\t<colgroup>
\t\t<col class="datatype-stub">
\t\t<col class="datatype-kg">
\t</colgroup>
\t<thead>
\t<tr><th scope="col" class="boxhead" STYLE><b>Crop</b></th>\
<th scope="col" class="boxhead" STYLE><b>Mass (kg)</b></th></tr>
\t</thead>
\t<tbody>
\t<tr><th scope="row" class="stub" STYLE>Oats</th><td>4.50*</td></tr>
\t<tr><th scope="row" class="stub" STYLE>Rye</th><td>12.25</td></tr>
\t</tbody>
\t<tfoot>
\t<tr><td class="column-legend" colspan=2>* Weighed wet.</td></tr>
\t</tfoot>
</table>
""".replace("STYLE", 'style="font-weight: inherit; text-align: inherit"')
PLAIN = "<tr><th>Crop</th><th>Sacks</th></tr><tr><th>Oats</th><td>4</td></tr>"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_old_table_is_made_to_comply(line_end):
    assert kootable.fix(OLD.replace("\n", line_end), unsafe=True) == NEW.replace("\n", line_end)
    assert kootable.lint(NEW) == []


def test_safe_fixes_leave_what_rests_on_inference():
    fixed = kootable.fix(OLD)
    assert "<th" not in fixed and "<col" not in fixed and "<caption" not in fixed
    assert not [finding for finding in kootable.lint(fixed) if finding.fix == "safe"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (compliant(cols=COLS.replace("integer", "interger")), compliant()),
        (compliant().replace('scope="row"', 'scope="rows"'), compliant()),
        (
            compliant().replace("<caption>Harvest</caption>", "").replace("</table>", "<caption>Harvest</table>"),
            compliant(),
        ),
        (compliant().replace("<thead>", "<tbody>").replace("</thead><tbody>", ""), compliant()),
        (compliant().replace("<tbody>", ""), compliant()),
    ],
)
def test_safe_fixes(old, new):
    assert kootable.fix(old) == new


def test_tfoot_goes_where_the_profile_wants_it():
    early = kootable.fix(compliant(), profile="paper")
    assert "</thead><tfoot></tfoot><tbody>" in early
    assert kootable.fix(early, profile="html") == compliant()


@pytest.mark.parametrize(
    ("old", "wanted"),
    [
        (
            f'<table><tr><th colspan=2 id=t>The <a href="/h">harvest</a></tr>{PLAIN}</table>',
            CAPTION.format("The harvest"),
        ),
        (f'<table summary="Oats &amp; &lt;rye>">{PLAIN}</table>', "<table>" + CAPTION.format("Oats &amp; &lt;rye&gt;")),
        (
            f"<h3>Harvest</h3><div><table><caption></caption>{PLAIN}</table></div>",
            "<caption>" + UNSEEN.format("Harvest"),
        ),
        (
            table(head='<col span=2 class="wide">' + HEAD),
            '<col class="wide datatype-stub"><col class="wide datatype-integer">',
        ),
        (table(head="<colgroup span=2></colgroup>" + HEAD), COLS),
        (table(ROW.replace("4", "4 ft")), '<col class="datatype-integer" data-unit="ft">'),
        ("<table><tr><td>Logo</td><td>Menu</td></tr></table>", '<table role="presentation">'),
        ('<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml">' + table(), '<col class="datatype-stub" />'),
    ],
)
def test_unsafe_fixes(old, wanted):
    assert wanted in kootable.fix(old, unsafe=True)
    assert wanted not in kootable.fix(old)


@pytest.mark.parametrize("extra", ["<!-- keep -->", "<script>go()</script>", "stray", '<td><img src="logo.png"></td>'])
def test_a_title_row_that_holds_more_is_not_cut_out(extra):
    old = f"<table><tr><th colspan=2>Harvest</th>{extra}</tr>{PLAIN}</table>"
    assert extra in kootable.fix(old, unsafe=True)


def test_no_words_are_invented():
    fixed = kootable.fix(f"<h2>Farm</h2><p>Other words.</p><table>{PLAIN}</table>", unsafe=True)
    assert [finding.rule for finding in kootable.lint(fixed)] == ["missing-caption"]


def test_a_section_label_stays_one_when_datatypes_are_declared():
    records = "<tr><td>Oats</td><td>4</td></tr>" * 2
    rows = "".join(f"<tr><td><b>{name}</b></td><td></td></tr>{records}" for name in ("North", "South"))
    fixed = kootable.fix(table(rows), unsafe=True)
    assert kootable.lint(fixed) == []
    assert [record.group for record in kootable.extract(fixed)[0].records] == [("North",)] * 2 + [("South",)] * 2


def test_mixed_cells_become_nested_tables():
    rows = "".join(ROW.replace("4", f"<b>Dry:</b> {n} kg<br>Wet: {n + 1} kg") for n in (4, 6))
    fixed = kootable.fix(table(rows), unsafe=True)
    assert kootable.lint(fixed) == []
    sacks = [record["Sacks"] for record in kootable.extract(fixed)[0].records]
    assert sacks == [[{"Dry": 4, "Wet": 5}], [{"Dry": 6, "Wet": 7}]]


def test_a_fix_that_would_change_a_value_is_neither_offered_nor_made(cli, tmp_path):
    old = compliant(ROW.replace("4", "4.5"), COLS.replace("integer", "interger"))
    (tmp_path / "page.html").write_text(old)
    done = cli("lint", "--fix", "page.html")
    assert (tmp_path / "page.html").read_text() == old
    assert "[unknown-datatype]" in done.stdout and "--fix" not in done.stdout


def test_a_refusal_does_not_hold_up_the_next_table():
    stubborn = compliant(ROW.replace("4", "4.5"), COLS.replace("integer", "interger"))
    assert kootable.fix(stubborn + compliant(cols=COLS.replace("integer", "interger"))) == stubborn + compliant()


def test_a_character_that_the_encoding_lacks_becomes_a_reference():
    old = f'<meta charset="windows-1251"><h2>Урожай &#937;</h2><table>{PLAIN}</table>'.encode("cp1251")
    assert CAPTION.format("Урожай &#937;").encode("cp1251") in kootable.fix(old, unsafe=True)


def test_an_ignored_finding_is_not_fixed():
    fixed = kootable.fix(f"<!-- kootable-ignore missing-scope --><table>{PLAIN}</table>")
    assert "scope=" not in fixed and "<thead>" in fixed
