"""A table's schema, and each way in which the table may change under it."""

import json
import pickle
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import jsonschema
import kootable
import pytest
from kootable.extractor.contracts.loading import load_contract

COLUMNS = {
    "Plot": ["North", "River"],
    "Trees": ["12", "35"],
    "Yield (kg)": ["4.5", "1200"],
    "Sales (USD millions)": ["2", "3"],
    "Picked": ["2026-09-13", "2026-10-02"],
}


def table(columns=COLUMNS, caption="Harvest", attributes=""):
    """An ordinary table, with each record's cell on a line of its own."""
    head = "".join(f"<th>{name}</th>" for name in columns)
    rows = ("<tr>" + "".join(f"\n<td>{text}</td>" for text in row) for row in zip(*columns.values(), strict=True))
    return f"<table{attributes}>{f'<caption>{caption}</caption>' * bool(caption)}<tr>{head}{''.join(rows)}</table>\n"


def changed(old, new, texts=None):
    return {new if name == old else name: texts if name == old and texts else was for name, was in COLUMNS.items()}


def without(gone):
    return {name: texts for name, texts in COLUMNS.items() if name != gone}


OTHER = table({"Name": ["a", "b"], "Size": ["1", "2"]}, "Something else")


@pytest.fixture
def held(cli, tmp_path):
    """`held(page, verb)` runs the verb with the schema of `table()`, or of `original`, after `edit(schema)`."""

    def run(page, verb="extract", *, original=None, edit=lambda schema: None, words=()):
        schema = kootable.schema(original or table(), table=0)
        edit(schema)
        (tmp_path / "schema.json").write_text(json.dumps(schema))
        (tmp_path / "page.html").write_text(page)
        words = words or (["--select", "schema-mismatch"] if verb == "lint" else [])
        return cli(verb, "page.html", "--schema", "schema.json", "--format", "json", *words)

    return run


def rows(done):
    (found,) = done.json["tables"]
    return [list(record["values"].items()) for record in found["records"]]


ROWS = [
    list(zip(COLUMNS, ["North", 12, 4.5, 2, "2026-09-13"], strict=True)),
    list(zip(COLUMNS, ["River", 35, 1200, 3, "2026-10-02"], strict=True)),
]


def test_any_validator_can_apply_the_schema(cli):
    records = [{"Plot": "a", "At": "09:30:00", "When": "2026-01-02 03:04", "Parts": [{"N": 1}], "Mass (t)": None}]
    page = kootable.generate(records, caption="All kinds", types={"At": "time"}) + table()
    for index in (0, 2):
        schema = cli("schema", "-", "--table", index, stdin=page).json
        jsonschema.Draft202012Validator.check_schema(schema)
        validator = jsonschema.Draft202012Validator(schema, format_checker=jsonschema.FormatChecker())
        values = cli("extract", "-", "--table", index, "--format", "json", stdin=page).json["tables"][0]["records"][0]
        validator.validate(values["values"])
        assert not validator.is_valid(values["values"] | {"Plot": 1}) and not validator.is_valid({"Plot": "a"})
    assert (schema["title"], schema["x-kootable"]["version"]) == ("Harvest", 2)
    assert schema["properties"]["Sales (USD millions)"]["x-kootable"] == {
        "path": ["Sales (USD millions)"],
        "type": "integer",
        "unit": "USD",
        "scale": 1000000,
    }


def test_schema_needs_exactly_one_table(cli):
    several, none = cli("schema", "-", stdin=table() + OTHER), cli("schema", "-", stdin="<p>Nothing")
    assert several.returncode == 2 and "--table: 0 (Harvest), 1 (Something else)" in several.stderr
    assert none.returncode == 1 and "no table" in none.stderr


def test_an_unchanged_table_passes_in_silence(held):
    done = held(table())
    assert (done.returncode, done.stderr, rows(done)) == (0, "", ROWS)


HARMLESS = {
    "moved on the page, from index 0 to 1": OTHER + table(),
    "reordered": table(dict(reversed(COLUMNS.items()))),
    "'Grower' was added": table(COLUMNS | {"Grower": ["Ada", "Bo"]}),
    "now headed 'TREES'": table(changed("Trees", "TREES")),
    "now headed 'Yield(kg)'": table(changed("Yield (kg)", "Yield(kg)")),
    "now headed 'SALES (usd MILLIONS)'": table(changed("Sales (USD millions)", "SALES (usd MILLIONS)")),
    "now in USD thousands": table(changed("Sales (USD millions)", "Sales (USD thousands)", ["2,000", "3,000"])),
    "now in g; its values are converted": table(changed("Yield (kg)", "Yield (g)", ["4500", "1200000"])),
    "now in t;": table(changed("Yield (kg)", "Yield, t", ["0.0045", "1.2"])),
    "caption changed": table(caption="Harvest, revised"),
}


@pytest.mark.parametrize("message", HARMLESS)
def test_harmless_change_is_absorbed_and_reported(held, message):
    done = held(HARMLESS[message])
    assert (done.returncode, rows(done)) == (0, ROWS)
    assert message in done.stderr
    (found,) = done.json["tables"]
    assert [column.get("unit") for column in found["columns"]] == [None, None, "kg", "USD", None]
    assert kootable.lint(HARMLESS[message], schema=kootable.schema(table()), select=["schema-mismatch"]) == []


HARMFUL = {
    "column 'Trees' is gone; remove": table(without("Trees")),
    "column 'Trees' is gone; was it renamed 'Tree count'?": table(changed("Trees", "Tree count") | {"Age": ["1", "2"]}),
    "'Picked' is gone; was it renamed 'Day'?": table(changed("Picked", "Day") | {"Age": ["1", "2"]}),
    "'Picked' changed type from date to string": table(COLUMNS | {"Picked": ["early", "late"]}),
    "'Trees' changed type from integer to float": table(COLUMNS | {"Trees": ["1.5", "2"]}),
    "changed dimension: it was in kg and is now in L": table(changed("Yield (kg)", "Yield (L)")),
    "was in kg and is now in no unit": table(changed("Yield (kg)", "Yield")),
    "is now in EUR millions": table(changed("Sales (USD millions)", "Sales (EUR millions)")),
    "the table 'Harvest' is gone": OTHER,
    "'Harvest' is gone: no table": "<p>Nothing",
}


@pytest.mark.parametrize("message", HARMFUL)
def test_harmful_change_exits_1_and_gives_no_records(held, message):
    done, linted = held(HARMFUL[message]), held(HARMFUL[message], "lint")
    assert done.returncode == linted.returncode == 1
    assert message in done.stderr and "North" not in done.stdout
    assert [message in finding["message"] for finding in linted.json["findings"]] == [True]
    with pytest.raises(kootable.KootableError) as raised:
        kootable.extract(HARMFUL[message], schema=kootable.schema(table()))
    assert message in str(raised.value)


def test_harmful_change_leaves_the_last_good_output(held, tmp_path):
    (tmp_path / "out.json").write_text("good")
    assert held(OTHER, words=["-o", "out.json"]).returncode == 1
    assert (tmp_path / "out.json").read_text() == "good"


def test_a_declared_unit_is_converted_back(project):
    page = (project / "examples/harvest.html").read_text(encoding="utf-8")
    (found,) = kootable.extract(page.replace("datatype-kg", "datatype-ton"), schema=kootable.schema(page))
    assert [record["Yield"] for record in found.records] == [412500, 1200, 500]


def test_a_prefix_that_changes_case_is_not_converted():
    schema = kootable.schema(table(changed("Yield (kg)", "Dose (mg)")))
    with pytest.raises(kootable.KootableError, match="from mg to Mg"):
        kootable.extract(table(changed("Yield (kg)", "Dose (Mg)")), schema=schema)


@pytest.mark.parametrize(("mine", "twin"), [("2026", "2025"), ("2026", None), (None, "2025"), (None, None)])
def test_a_lookalike_is_never_taken_for_the_table(mine, twin):
    ours, theirs = table(caption=mine), table(COLUMNS | {"Trees": ["1", "1"]}, twin)
    schema = kootable.schema(theirs + ours, table=1)
    assert kootable.extract(OTHER + theirs + ours, schema=schema)[0].records[0]["Trees"] == 12
    with pytest.raises(kootable.KootableError, match="gone"):
        kootable.extract(theirs, schema=schema)


def test_columns_with_one_header_cannot_come_or_go():
    def page(count):
        return f"<table><caption>C</caption><tr><th>Name{'<th>Score' * count}<tr><td>a{'<td>1' * count}</table>"

    assert kootable.extract(page(2), schema=kootable.schema(page(2)))[0].problems == []
    with pytest.raises(kootable.KootableError, match="cannot be told"):
        kootable.extract(page(3), schema=kootable.schema(page(2)))


def test_a_column_with_no_values_has_not_changed_type(held):
    done = held(table(COLUMNS | {"Picked": ["", ""]}))
    assert done.returncode == 0 and rows(done)[0][-1] == ("Picked", None)


def test_a_schema_remembers_how_its_table_was_read():
    page = table({"Zip": ["12345", "54321"], "Day": ["01/02/2026", "03/04/2026"]})
    schema = kootable.schema(page, locale="en-GB", types={"Zip": "string"})
    record = kootable.extract(page, schema=schema)[0].records[0]
    assert (record["Zip"], record["Day"].month) == ("12345", 2)


def test_the_user_may_rename_drop_and_make_optional(held):
    def edit(schema):
        schema["properties"]["count"] = schema["properties"].pop("Trees")
        del schema["properties"]["Yield (kg)"], schema["properties"]["Sales (USD millions)"]
        schema["required"] = ["count", "Plot"]

    done = held(table(without("Picked")), edit=edit)
    assert done.returncode == 0 and rows(done)[0] == [("count", 12), ("Plot", "North"), ("Picked", None)]


def test_nested_tables_are_held_to_the_schema_too():
    def page(name, mass):
        return kootable.generate([{"Plot": "North", "Crops": [{"Crop": "pear", name: mass}]}], caption="Crops")

    schema = kootable.schema(page("Mass (kg)", 4.5))
    assert kootable.extract(page("Mass (g)", 500), schema=schema)[0].records[0]["Crops"] == [
        {"Crop": "pear", "Mass (kg)": 0.5}
    ]
    with pytest.raises(kootable.KootableError, match="under 'Crops': column 'Mass \\(kg\\)' is gone"):
        kootable.extract(page("Height (m)", 2), schema=schema)


@pytest.mark.parametrize(
    ("column", "constraint", "lines", "message"),
    [
        ("Trees", {"minimum": 20}, [3], "12 is less than the minimum of 20"),
        ("Plot", {"enum": ["North"]}, [7], "'River' is not one of ['North']"),
        ("Picked", {"pattern": "-09-"}, [11], "'2026-10-02' does not match"),
        ("Yield (kg)", {"exclusiveMaximum": 4.5}, [4, 9], "4.5 is greater than or equal to the maximum of 4.5"),
        ("Yield (kg)", {"multipleOf": 0.1}, [], ""),
        ("Trees", {"$ref": "#/$defs/few"}, [8], "maximum of 20"),
    ],
)
def test_each_violation_is_at_its_cells_line(held, column, constraint, lines, message):
    def edit(schema):
        schema["properties"][column] |= constraint
        schema["$defs"] = {"few": {"maximum": 20}}

    in_grams = table(changed("Yield (kg)", "Yield (g)", ["4500", "1200000"]))
    done, linted = held(in_grams, edit=edit), held(in_grams, "lint", edit=edit)
    errors = [problem for problem in done.json["tables"][0]["problems"] if problem["severity"] == "error"]
    assert [error["line"] for error in errors] == [finding["line"] for finding in linted.json["findings"]] == lines
    assert done.returncode == linted.returncode == bool(lines) and message in done.stderr and rows(done) == ROWS


def test_a_constraint_on_the_whole_record(held):
    rule = {"if": {"properties": {"Plot": {"const": "River"}}}, "then": {"properties": {"Trees": {"maximum": 9}}}}
    done = held(table(), edit=lambda schema: schema.update(rule, additionalProperties=False))
    assert done.returncode == 1 and done.stderr.startswith("page.html:8:") and done.stderr.count("\n") == 1


def test_a_remote_ref_is_never_fetched(held):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        reference = {"$ref": f"http://127.0.0.1:{server.server_port}/rule.json"}
        done = held(table(), edit=lambda schema: schema["properties"]["Trees"].update(reference))
        server.shutdown()
    assert (done.returncode, asked) == (2, []) and "$defs" in done.stderr


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda schema: schema["x-kootable"].update(version=3), "format version is 3"),
        (lambda schema: schema.pop("x-kootable"), "not a table's schema"),
        (lambda schema: schema["properties"]["Trees"].update(minimum="low"), "properties/Trees/minimum"),
        (lambda schema: schema["properties"]["Plot"].update(pattern="("), "properties/Plot/pattern"),
        (lambda schema: schema["properties"]["Plot"].update(minimun=1), "did you mean 'minimum'"),
        (lambda schema: schema["properties"].update(Trees=True), "stands where an object"),
        (lambda schema: schema["properties"].pop("Trees"), "'Trees' is in required"),
    ],
)
def test_a_broken_schema_is_refused_in_one_line(held, edit, message):
    done = held(table(), edit=edit)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and message in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_schema_as_windows_saves_it_with_sorted_keys(tmp_path, encoding):
    (tmp_path / "s.json").write_text(json.dumps(kootable.schema(table()), sort_keys=True), encoding=encoding)
    assert list(kootable.extract(table(), schema=tmp_path / "s.json")[0].records[0].values) == list(COLUMNS)


def test_a_contract_can_be_sent_to_another_process():
    schema = kootable.schema(table(), locale="de")
    schema["properties"]["Yield (kg)"]["minimum"] = 0.5
    assert pickle.loads(pickle.dumps(load_contract(schema))).shape.columns[2].constraints == {"minimum": 0.5}


def test_extract_can_render_first(cli, chromium):
    page = f"<body><script>document.write({json.dumps(table())})</script>"
    assert cli("extract", "-", stdin=page).returncode == 1
    assert rows(cli("extract", "-", "--render", "--format", "json", stdin=page)) == ROWS
