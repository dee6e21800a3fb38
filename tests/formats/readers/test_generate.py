"""`generate` on text files, templates and hostile text."""

import json
import warnings

import jinja2
import kootable
import pytest

CLEAN = "Plot,Trees,Yield (kg),Picked\nNorth,1204,4.50,2026-09-13\nCafé,35,1200.25,2026-10-02\n"
SEMICOLONS = "Plot;Trees;Yield (kg);Picked\nNorth;1.204;4,50;13.09.2026\nCafé;35;1.200,25;02.10.2026\n"


def read(data, **options):
    """The table that comes back from the generated HTML, which must lint clean."""
    html = kootable.generate(data, **{"caption": "Harvest", **options})
    assert kootable.lint(html) == []
    return kootable.extract(html)[0]


def values(table):
    return [list(record.values.values()) for record in table.records]


def test_types_and_units_are_inferred_and_digits_are_kept():
    table = read(CLEAN)
    assert [(c.name, c.type, c.unit, c.stub, c.declared) for c in table.columns] == [
        ("Plot", "string", None, True, True),
        ("Trees", "integer", None, False, True),
        ("Yield (kg)", "float", "kg", False, True),
        ("Picked", "date", None, False, True),
    ]
    assert [str(value) for value in table.columns[2].body.values] == ["4.50", "1200.25"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("é", "e\u0301").encode(),
        CLEAN.replace(",", " , ").encode(),
        CLEAN.replace("\n", ",,\n,,,,,\n").encode(),
        CLEAN.replace("North", "\x1b[31mNorth\x1b[0m\0").encode(),
        CLEAN.replace("\nCafé", f"\n{CLEAN.splitlines()[0]}\nCafé").encode(),
        CLEAN.replace(" (kg)", "").replace("\nNorth", "\n,,kg,\nNorth").encode(),
        f"Harvest,,,\n,,,\n{CLEAN}".encode(),
        f"sep=|\n{CLEAN.replace(',', '|')}".encode(),
        f"```csv\n{CLEAN}```\n".encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_table(content):
    with warnings.catch_warnings(action="error"):
        assert kootable.generate(content, caption="Harvest") == kootable.generate(CLEAN, caption="Harvest")


@pytest.mark.parametrize("content", [SEMICOLONS, CLEAN.replace("1204", '"1,204"')])
def test_other_separators_give_the_same_values(content):
    assert values(read(content)) == values(read(content, page=True)) == values(read(CLEAN))


def test_a_legacy_encoding_is_named(cli, tmp_path):
    (tmp_path / "old.csv").write_bytes(CLEAN.encode("cp1252"))
    done = cli("generate", "old.csv", "--caption", "Harvest")
    assert "Café" in done.stdout and "windows-1252" in done.stderr and "--encoding" in done.stderr


def test_the_example_gets_its_caption_groups_summary_and_notes(cli, project):
    done = cli("generate", project / "examples/orchard.csv")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("<tbody>") == 2
    assert '<th scope="rowgroup" class="stub" rowspan="2">Hill</th>' in done.stdout
    assert '<th scope="colgroup" class="boxhead" colspan="2">2025</th>' in done.stdout
    assert ">Total<" in done.stdout.partition("<tfoot>")[2]
    table = kootable.extract(done.stdout)[0]
    assert (table.caption, table.header_rows, table.stub_columns) == ("Orchard harvest by plot", 2, 2)
    assert table.records[0].annotations["2026 / Yield (kg)"].notes == ("Weighed wet.",)
    assert table.records[3].annotations["2026 / Yield (kg)"].qualifier == "<"
    assert [note.kind for note in table.notes] == ["legend", "source"]


@pytest.mark.parametrize("top", [",Yield,,Price", "Plot,Yield,Yield,Price"])
def test_a_row_of_groups_heads_the_names_below_it(top):
    table = read(f"{top}\n{'' if top[0] == 'P' else 'Plot'},2025,2026,2026\nNorth,1,2,3\nRiver,4,5,6\n")
    assert [column.name for column in table.columns] == ["Plot", "Yield / 2025", "Yield / 2026", "Price / 2026"]


def test_a_doubtful_second_header_row_is_named():
    with pytest.warns(UserWarning, match=":2: .*header_rows=1"):
        table = read("Where,,Crop\nSite,Plot,Trees\nHill,North,1\nDale,East,2\n")
    assert [column.name for column in table.columns] == ["Where / Site", "Where / Plot", "Crop / Trees"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("Mass\n1,5\n2\n", [[1.5], [2]]),
        ("A\tB\nx\t1,5\ny\t2,75\n", [["x", 1.5], ["y", 2.75]]),
        ("Dose\n1.250\n2.500\n", [[1.25], [2.5]]),
        ("Item,Count\nPen,3\nNote book,\n", [["Pen", 3], ["Note book", None]]),
        ("Plot,Q1,Q1\nA,-,tbc\nB,-,tbc\n", [["A", "-", "tbc"], ["B", "-", "tbc"]]),
        ('Name\tSize\n"Big" Al\t5\n', [['"Big" Al', 5]]),
    ],
)
def test_records_are_not_taken_for_anything_else(data, expected):
    assert values(read(data)) == expected


def test_export_details_are_notes_and_no_caption():
    with pytest.raises(kootable.KootableError, match="caption="):
        kootable.generate(f"# Exported: 2026-10-05\n{CLEAN}")
    assert [note.text for note in read(f"Exported:,2026-10-05\n{CLEAN}").notes] == ["Exported: 2026-10-05"]


def test_a_total_that_does_not_add_up_stays_a_record_unless_asked():
    data = "Firm,Wells\nShell,10\nBP,20\nTotal,17\n"
    with pytest.warns(UserWarning, match="<data>:4: .*summary_rows=1"):
        assert read(data).height == 3
    assert read(data, summary_rows=1).summary[0].values == {"Firm": "Total", "Wells": 17}


@pytest.mark.parametrize(
    ("data", "message", "options", "expected"),
    [
        ("A;B\nx;1,250\ny;2,125\n", r":2: '1,250'.*locale=", {"locale": "de"}, 1.25),
        ("A\tB\nx\t1,250\ny\t7\n", r":2: '1,250'.*locale=", {"locale": "en"}, 1250),
        ("A,B\nx,01/02/2026\n", r":2: .*day or the month.*locale", {"types": {"B": "string"}}, "01/02/2026"),
        ("A,10\nx,20\ny,30\n", r":1: .*looks like data.*header_rows=1", {"header_rows": 1}, 20),
        ("Crops\nA,B\nx,y\n", r":2: .*under a title", {"header_rows": 2}, "y"),
        ("x,10\ny,20\n", "columns=", {"header_rows": 0, "columns": {"A": "stub", "B": "kg"}}, 10),
    ],
)
def test_what_is_ambiguous_names_its_option(data, message, options, expected):
    with pytest.raises(kootable.KootableError, match=message):
        read(data)
    assert values(read(data, **options))[0][1] == expected


@pytest.mark.parametrize(
    ("words", "data", "message"),
    [
        ([], CLEAN, "--caption"),
        (["--caption", " "], CLEAN, "--caption"),
        (["--caption", "C"], "", "no data"),
        (["--caption", "C"], "A,B\nx,1\nSmith, Jo,2\n", "-:3: this row has 3 fields"),
        (["--caption", "C"], 'A,B\n"x,1\ny,2\n', "-:2: a quoted field"),
        (["--caption", "C"], CLEAN.encode("utf-16le"), "--encoding"),
        (["--caption", "C"], b"PK\x03\x04broken", "XLSX"),
        (["--caption", "C"], b"PAR1\0broken", "Parquet"),
        (["--caption", "C"], '{"tables": [}', "-:1:13: not valid JSON"),
        (["--caption", "C"], '[{"a": 1, "a": 2}]', "'a' is given twice"),
        (["--caption", "C"], "<table><tr><td>1</table>", "kootable extract"),
        (["--caption", "C", "--type", "Tree=kg"], CLEAN, "did you mean 'Trees'"),
        (["--caption", "C", "--type", "Trees=intger"], CLEAN, "did you mean integer"),
        (["--caption", "C", "--type", "Trees=table"], CLEAN, "nested tables"),
        (["--caption", "C", "--note", "remark=x"], CLEAN, "date, source"),
        (["--caption", "C", "--column", "Trees=kg"], CLEAN, "--type"),
        (["--caption", "C", "--lang", "qq"], CLEAN, "language tag"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(cli, tmp_path, words, data, message):
    (tmp_path / "out.html").write_text("before")
    done = cli("generate", "-", "-o", "out.html", *words, stdin=data)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert (tmp_path / "out.html").read_text() == "before"


def test_the_data_is_never_overwritten(cli, tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    assert cli("generate", "a.csv", "--caption", "C", "-o", "./a.csv").returncode == 2
    assert (tmp_path / "a.csv").read_text() == CLEAN


def test_a_str_is_never_a_path(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    with pytest.raises(kootable.KootableError, match="Path"):
        read(str(tmp_path / "a.csv"))
    with (tmp_path / "a.csv").open("rb") as file:
        assert values(read(file)) == values(read(tmp_path / "a.csv")) == values(read(CLEAN))


def test_type_overrides_the_inference():
    table = read("Zip,Mass\n12345,500 g\n54321,2\n", types={"Zip": "string", "Mass": "kg"})
    assert values(table) == [["12345", 0.5], ["54321", 2]]


def test_a_value_that_breaks_its_type_is_kept_and_exits_1(cli):
    done = cli("generate", "-", "--caption", "C", "--type", "B=integer", stdin="A,B\nx,1\ny,lots\n")
    assert done.returncode == 1 and "-:3: 'lots' is not a number" in done.stderr and ">lots<" in done.stdout


@pytest.mark.parametrize(("cell", "message"), [("3 or 4", "'3 or 4' is not a number"), ("#DIV/0!", "formula")])
def test_one_odd_cell_is_named(cell, message):
    with pytest.warns(UserWarning, match=f":3: .*{message}"):
        assert values(read(f"A,B\nx,1\ny,{cell}\nz,2\n"))[1] == ["y", cell]


def test_a_subtotal_stays_where_it_was():
    data = "Item,Cost\nPears,1\nPlums,2\nSubtotal,3\nRakes,40\nHoes,50\nSubtotal,90\nTotal,93\n"
    html = kootable.generate(data, caption="Costs")
    assert html.index("Plums") < html.index("Subtotal") < html.index("Rakes")
    assert (read(data).height, [row["Cost"] for row in read(data).summary]) == (4, [3, 90, 93])


def test_na_is_a_gap_among_numbers_only():
    assert values(read("Code,Share\nNA,1.5\nDE,NA\n")) == [["NA", 1.5], ["DE", None]]


def test_units_that_no_header_shows_stay_in_the_cells():
    data = "Firm,Sales,Share,Depth (ft)\nA,$5 million,12%,3\nB,-$2 million,7.5%,4\n"
    assert [(c.unit, c.scale) for c in read(data).columns[1:]] == [("$", 10**6), ("%", None), ("ft", None)]
    html = kootable.generate(data, caption="Firms")
    assert ">-$2 million<" in html and ">7.5%<" in html and 'data-unit="$" data-scale="1000000"' in html


def test_the_captions_scale_is_declared():
    assert 'class="datatype-USD" data-scale="1000"' in kootable.generate("A,B\nx,5\n", caption="Sales (USD thousands)")


def test_the_five_kinds_of_note(cli):
    kinds = ["date", "source", "description", "legend", "usage"]
    done = cli("generate", "-", "--caption", "C", *(f"--note={kind}=x = {kind}" for kind in kinds), stdin=CLEAN)
    assert [(note.kind, note.text) for note in kootable.extract(done.stdout)[0].notes] == [
        (kind, f"x = {kind}") for kind in kinds
    ]


def test_an_unexplained_mark_is_named():
    with pytest.warns(UserWarning, match="no note explains \\*"):
        kootable.generate("A,B\nx,1*\ny,2\n", caption="C")


def test_the_paper_profile_has_widths_and_its_footer_first():
    html = kootable.generate(CLEAN, caption="C", profile="paper")
    assert html.index("<tfoot") < html.index("<tbody") and html.count('style="width:25%"') == 4


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "parquet", "arrow", "json"])
def test_our_own_files_come_back_in(cli, tmp_path, extension):
    data = "Site,Lead (mg/L),Remark\nA,<0.1*,=1+1\nB,2.5 ± 0.2,fine\nC,3.5,-\n"
    (tmp_path / "in.html").write_text(kootable.generate(data, caption="Lead", notes={"legend": "* Retested."}))
    assert cli("extract", "in.html", "-o", f"out.{extension}").returncode == 0
    lacking = {"caption": "Lead", "notes": {"legend": "* Retested."}} if extension.endswith("sv") else {}
    assert kootable.generate(tmp_path / f"out.{extension}", **lacking) == (tmp_path / "in.html").read_text()


def test_several_tables_of_json_are_all_written_or_one_is_chosen(cli):
    page = kootable.generate(CLEAN, caption="One") + kootable.generate(CLEAN, caption="Two")
    listed = cli("extract", "-", "--format", "json", stdin=page).stdout
    assert cli("generate", "-", stdin=listed).stdout == page == kootable.generate(kootable.extract(page))
    assert "--table" in cli("generate", "-", "--caption", "C", stdin=listed).stderr
    assert kootable.extract(cli("generate", "-", "--table", "1", stdin=listed).stdout)[0].caption == "Two"


def test_a_table_can_be_retyped_without_being_changed():
    table = read(CLEAN)
    again = read(table, types={"Trees": "string", "Yield (kg)": "g"})
    assert again.records[0].values["Trees"] == "1204" and again.records[0].values["Yield (g)"] == 4500
    assert values(table) == values(read(CLEAN))


def test_nested_records_become_nested_tables():
    records = [{"Plot": "North", "Crops": [{"Crop": "pear", "Mass (kg)": 4.5}]}, {"Plot": "River", "Crops": None}]
    assert [record.values for record in read(json.dumps(records)).records] == records


HOSTILE = '</td></table><script>alert(1)</script>" onclick="x\' &amp;'


@pytest.mark.parametrize("write", [kootable.generate, lambda table: table._repr_html_()])
@pytest.mark.filterwarnings("ignore:.*links")
def test_text_stays_text_and_only_safe_links_are_written(write):
    table = read([{HOSTILE: HOSTILE, "B": 1}], caption=HOSTILE, notes={"source": HOSTILE})
    unsafe = ("javascript:alert(1)", " JaVa\nScript:alert(1)", "\x01data:text/html,x", "file:///etc/passwd")
    table.columns[0].body.annotations[0] = kootable.Annotation(HOSTILE, links=(*unsafe, 'a b"><i>', "mailto:a@b.org"))
    table.id = table.columns[1].unit = '"><script>'
    html = write(table)
    found = kootable.extract(html)[0]
    assert "<script" not in html and html.count("href=") == 2
    assert found.records[0].annotations[HOSTILE].links == ("a%20b%22%3E%3Ci%3E", "mailto:a@b.org")
    assert found.caption == found.notes[0].text == found.records[0][HOSTILE] == HOSTILE


def test_a_notebook_shows_only_the_first_records():
    html = read([{"N": n, "Square": n * n} for n in range(1000)])._repr_html_()
    assert kootable.extract(html)[0].height == 50 and "of 1,000 records" in html


TEMPLATE = ["generate", "--caption", "Harvest {{ 1 }}", "--column", "Plot=stub", "--column", "2024 / Yield=kg"]


@pytest.mark.parametrize("profile", ["koo", "paper"])
def test_a_blank_table_lints_clean_and_has_no_records(cli, profile):
    html = cli(*TEMPLATE, "--column", "Parts=table", "--column", "Depth (ft)", "--profile", profile).stdout
    table = kootable.extract(html)[0]
    assert kootable.lint(html, profile=profile) == [] and table.records == []
    assert [(c.path, c.type, c.unit) for c in table.columns] == [
        (["Plot"], "string", None),
        (["2024", "Yield"], "float", "kg"),
        (["Parts"], "table", None),
        (["Depth (ft)"], "float", "ft"),
    ]


@pytest.mark.parametrize("autoescape", [False, True])
@pytest.mark.parametrize("page", [[], ["--page"]])
def test_a_jinja_template_escapes_each_value(cli, autoescape, page):
    template = jinja2.Environment(autoescape=autoescape).from_string(cli(*TEMPLATE, "--jinja", *page).stdout)
    html = template.render(rows=[{"Plot": HOSTILE, "2024 / Yield": 0}, ("River", None)])
    table = kootable.extract(html)[0]
    assert kootable.lint(html) == []
    assert (table.caption, values(table)) == ("Harvest {{ 1 }}", [[HOSTILE, 0], ["River", None]])
