"""A fix writes only what the page supports, and lint offers only the fixes that will be made."""

import kootable
import pytest
from kootable.page.source import Source

HEAD = "<tr><th>Crop</th><th>Sacks</th></tr>"


def rows(*texts, tag="td"):
    return "".join("<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in text.split("|")) + "</tr>" for text in texts)


def table(content):
    return f"<table><caption>Harvest</caption>{content}</table>"


def read(html):
    return [
        [(record.values, record.group, record.annotations) for record in (*each.records, *each.summary)]
        + [(column.unit, column.scale) for column in each.columns]
        for each in kootable.extract(html)
    ]


def fixed(html):
    new = kootable.fix(html, unsafe=True)
    assert read(new) == read(html)
    assert not [finding for finding in kootable.lint(new) if finding.fix]
    return new


@pytest.mark.parametrize(
    "values",
    [
        "4.5 5.5 6.5 4..5",
        "12 15 1O 18",
        "4.5 1.2.3",
        "2021-03-04 2021-04-05 2021-O5-06",
        "1,564 2,759",
        "06:10 06:2O",
    ],
)
def test_a_column_with_a_typo_or_a_doubt_is_left_undeclared(values):
    new = fixed(
        table(HEAD + rows(*(f"Crop {name}|{value}" for name, value in zip("abcd", values.split(), strict=False))))
    )
    if kootable.extract(new)[0].problems:
        (finding,) = kootable.lint(new)
        assert finding.rule == "missing-datatype" and "typo" in finding.message
    assert "datatype-string" not in new


@pytest.mark.parametrize(("value", "is_typo"), [("4..5 kg", True), ("12O", True), ("5.3 °C / -4.1 °C", False)])
def test_a_lone_value_with_a_typo_is_left_undeclared(value, is_typo):
    new = fixed(table(f"<tr><th>Mass</th><td>{value}</td></tr><tr><th>Width</th><td>3 m</td></tr>"))
    assert ("datatype-string" not in new) == is_typo


def test_codes_that_are_all_alike_are_text():
    new = fixed(table(HEAD + rows("Oats|6–3, 7–5", "Rye|4–6, 5–7", "Spelt|6–1, 6–0, 6–2")))
    assert kootable.lint(new) == [] and '<col class="datatype-string">' in new


def test_a_word_in_place_of_a_value_is_declared_on_its_cell():
    new = fixed(table(HEAD + rows("Oats|4", "Rye|5", "Spelt|6", "Millet|Failed")))
    assert kootable.lint(new) == [] and '<td class="datatype-string">Failed' in new


@pytest.mark.parametrize(
    ("html", "unwanted"),
    [
        (table(rows("Sow|Reap|Thresh", "Plough|Harrow|Roll")), "<th"),
        (table(HEAD + rows("<ul><li>Oats<li>Rye</ul>|<ul><li>Jute<li>Paper</ul>")), 'scope="row"'),
        (table(HEAD + rows("Oats|4", "Oats|5", "Oats|6", "Rye|7")), 'scope="row"'),
        (f'<h3><a href="#top">Contents</a></h3><table>{HEAD}{rows("Oats|4")}</table>', "<caption"),
        (f'<table>{rows("Crop|Price")}<tr><td>Oats</td><td id="a"></td></tr></table>', "presentation"),
        ('<table><tr><td colspan="4">Loading…</td></tr></table>', "presentation"),
        ('<table><tbody id="rows"><tr><td>No data yet</td></tr></tbody></table>', "presentation"),
        ('<table id="prices"><tr><td></td><td></td></tr></table>', "presentation"),
        (f'<table id="prices">{rows("Crop|Price")}<tbody></tbody></table>', "presentation"),
    ],
)
def test_what_nothing_shows_is_not_written(html, unwanted):
    assert unwanted not in fixed(html)


def test_a_heading_that_links_to_itself_gives_the_caption():
    html = f'<h2 id="h"><a href="#h">Harvest</a></h2><table>{HEAD}{rows("Oats|4")}</table>'
    assert kootable.extract(fixed(html))[0].caption == "Harvest"


@pytest.mark.parametrize(
    "content",
    [
        rows("<b>Use</b>|Digs beds", "<b>Mass</b>|1.9 kg", "<b>Bought</b>|2024-03-02"),
        rows("Use:|Digs beds|Mass:|1.9 kg", "Tines:|4|Bought:|2024-03-02"),
        "<tr><th>Use</th><td>Digs beds</td></tr><tr><th>Mass (kg)</th><td>1.9</td></tr>",
    ],
)
def test_a_key_value_table_complies_by_its_rows(content):
    new = fixed(table(content))
    assert kootable.lint(new) == [] and "datatype-kg" in new and "<col" not in new and "<thead" not in new
    assert any("turn it" in finding.message for finding in kootable.lint(new, profile="paper"))


def test_units_that_run_by_row_are_declared_there():
    new = fixed(table(rows("Trait|Oats|Rye", tag="th") + rows("Mass (kg)|4.5|5.5", "Height (cm)|90|140")))
    assert kootable.lint(new) == [] and '<tr data-unit="kg">' in new and '<tr data-unit="cm">' in new


def test_rows_that_declare_their_datatypes_need_no_columns():
    body = "".join(
        f'<tr class="datatype-{unit}"><th scope="row" class="stub">{name}</th><td>{value}</td></tr>'
        for unit, name, value in (("kg", "Mass", "4.5"), ("cm", "Height", "VALUE"))
    )
    html = kootable.fix(table(HEAD + body))
    assert kootable.lint(html.replace("VALUE", "90")) == []
    assert [finding.rule for finding in kootable.lint(html.replace("VALUE", "9 kg"))] == ["value-mismatch"]
    assert "unknown-datatype" in [finding.rule for finding in kootable.lint(html.replace("-cm", "-lenght"))]


def test_a_display_that_belies_its_exact_value_is_reported():
    html = fixed(table(HEAD + rows('Oats|<data value="4.26">4.3</data>', "Rye|5.5")))
    assert kootable.lint(html) == []
    assert [finding.rule for finding in kootable.lint(html.replace(">4.3<", ">7.3<"))] == ["value-mismatch"]


def test_rows_that_are_no_records_stay_where_they_are_read():
    parts = ['<tr><td colspan="2">(in thousands)</td></tr>', HEAD, rows("Oats|4", "Rye|5"), HEAD, rows("Spelt|6")]
    new = fixed(table("".join(parts)))
    assert kootable.lint(new) == [] and new.index("thousands") < new.index("Crop")


def test_tables_stacked_in_one_element_are_not_declared_as_one():
    second = rows("Cart|Wheels|Load", tag="th") + rows("Dray|4|900", "Gig|2|150")
    html = table(rows("Mill|Sacks|Hands", tag="th") + rows("Upper|40|3", "Lower|55|4") + second)
    assert len(kootable.extract(html)) == 2 and "datatype" not in fixed(html)


def test_notes_join_a_footer_above_its_totals():
    note, total = '<tr><td colspan="2">Source: farm</td></tr>', rows("Total|9")
    new = fixed(table(f"<thead>{HEAD}</thead><tbody>{rows('Oats|4', 'Rye|5')}{note}</tbody><tfoot>{total}</tfoot>"))
    assert kootable.lint(new) == [] and new.index("<tfoot>") < new.index("Source") < new.index("Total")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<tr><td>Oats</td><td /></tr>", "<tr><td>Oats</td><td></td></tr>"),
        ("<tr><td>Oats</td><td/>4</td></tr>", "<tr><td>Oats</td><td>4</td></tr>"),
        ("<tr><td>Oats</th><td>4</td></tr>", "<tr><td>Oats</td><td>4</td></tr>"),
        ("<tr><td>Oats</font></td><td>4</td></tr></tr>", "<tr><td>Oats</td><td>4</td></tr>"),
        ("<td>Oats</td><td>4</td></tr>", "<tr><td>Oats</td><td>4</td></tr>"),
        ('<tr><td rowspan="3">Oats</td><td>4</td></tr>', '<tr><td rowspan="1">Oats</td><td>4</td></tr>'),
    ],
)
def test_an_exact_replacement_is_made(old, new):
    assert {finding.fix for finding in kootable.lint(table(HEAD + old), profile="html")} == {"safe"}
    assert kootable.fix(table(HEAD + old), profile="html") == table(HEAD + new)


def test_a_comment_is_written_out():
    comment = '<!-- kootable caption="Oats &amp; rye" types="stub kg" -->\n'
    html = f"{comment}<table><thead>{HEAD}</thead><tbody>{rows('Oats|4', 'Rye|5')}</tbody></table>"
    new = kootable.fix(html)
    assert kootable.lint(new.removeprefix(comment)) == [] and read(new.removeprefix(comment)) == read(html)
    assert "<table><caption>Oats &amp; rye</caption>" in new and new.count('<th scope="row"') == 2


@pytest.mark.parametrize("types", ["stub heaviness", "stub"])
def test_a_faulty_comment_is_reported_and_not_written_out(types):
    html = f'<!-- kootable types="{types}" --><table>{HEAD}{rows("Oats|4")}</table>'
    assert "<col" not in (new := kootable.fix(html, unsafe=True))
    assert "unknown-datatype" in [finding.rule for finding in kootable.lint(new)]


def test_xhtml_keeps_the_tags_that_close_themselves():
    top = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><script src="a.js"/><a id="é"/>'
    new = kootable.fix(Source("a.xhtml", content=(top + table(HEAD + rows("Oats<b/>|4"))).encode()), unsafe=True)
    assert new.decode().startswith(top) and b"Oats<b/></th>" in new
    assert kootable.lint(Source("a.xhtml", content=new)) == []


def test_an_e_mail_is_linted_but_not_fixed(cli, tmp_path):
    mail = f"Subject: Harvest\nContent-Type: text/html\n\n{table(HEAD + rows('Oats|4'))}\n"
    (tmp_path / "a.eml").write_text(mail)
    done = cli("lint", "--fix", "--format", "json", "a.eml")
    assert (tmp_path / "a.eml").read_text() == mail and "not fixed" in done.stderr
    assert {finding["fix"] for finding in done.json["findings"]} == {None}
