"""The command, the API, models and suggestions."""

import csv
import io
import tomllib

import kootable
import pytest

NAMES = [
    "processor / frequency",
    "processor / cores",
    "memory / size",
    "memory / frequency",
    "memory / standard",
    "weight",
]
RUSSIAN, ENGLISH = [2200, 2, 8, 2666, "DDR4", 1.35], [3100, 8, 32, 5600, "LPDDR5X", 1.9]


@pytest.fixture
def model(project):
    return project / "examples/computer.toml"


@pytest.fixture
def pages(project):
    return [project / f"examples/computer-{language}.html" for language in ("ru", "en")]


def test_each_page_is_a_table_with_one_record(cli, model, pages):
    done = cli("find", model, *pages)
    assert (done.returncode, done.stderr) == (0, "")
    for table, values in zip(done.json["tables"], (RUSSIAN, ENGLISH), strict=True):
        (record,) = table["records"]
        assert record["values"] == {f"computer / {name}": value for name, value in zip(NAMES, values, strict=True)}
    first = done.json["tables"][0]
    assert first["columns"][0]["path"] == ["computer", "processor", "frequency"]
    assert first["columns"][0]["unit"] == "MHz"
    assert first["records"][0]["annotations"]["computer / processor / frequency"] == {"text": "2,2 ГГц", "line": 11}


def test_merging_gives_a_row_per_page_even_an_empty_one(cli, model, pages):
    done = cli("find", model, *pages, "-", "--merge", "--format", "csv", "--jobs", "2", stdin="<p>Nothing here")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert done.returncode == 0
    assert [row["computer / processor / frequency (MHz)"] for row in rows] == ["2200", "3100", ""]


def test_finding_nothing_in_a_whole_run_is_status_1(cli, model):
    done = cli("find", model, "-", stdin="<p>Nothing here")
    assert done.returncode == 1 and "add the labels" in done.stderr
    assert set(done.json["tables"][0]["records"][0]["values"].values()) == {None}


def test_a_value_of_the_wrong_kind_is_status_1(cli, model):
    done = cli("find", model, "-", stdin="<p>\n<p>Weight: 3 GHz")
    assert done.returncode == 1 and ":2:1: error: computer.weight: '3 GHz'" in done.stderr


def test_a_bad_source_does_not_stop_the_rest(cli, model, pages):
    done = cli("find", model, "missing.html", pages[0])
    assert (done.returncode, len(done.json["tables"])) == (2, 1)


def test_explain_shows_the_tag_path(cli, model, pages):
    assert "tr[2/12]/td[1/2]" in cli("find", model, pages[0], "--explain").stderr


def test_the_locale_outranks_the_page(cli, model):
    done = cli("find", model, "-", "--locale", "de", stdin="<html lang=en><p>Weight: 1,350 kg")
    assert done.json["tables"][0]["records"][0]["values"]["computer / weight"] == 1.35


def test_the_model_is_a_path_text_or_dict(model, pages):
    text = model.read_text("utf-8")
    for given in (model, str(model), text, tomllib.loads(text)):
        (table,) = kootable.find(given, pages[0].read_text("utf-8").replace("utf-8", "cp1251").encode("cp1251"))
        assert list(table.records[0].values.values()) == RUSSIAN


def test_a_table_may_be_called_type_and_a_whole_may_have_a_value():
    model = '[disk]\nlabels = "disk"\ntype = "GB"\n[school.type]\nlabels = ["type"]\n[disk.pattern]\nlabels = ["tags"]'
    (table,) = kootable.find(model, "<p>Type: Private<p>Disk: 1 TB")
    assert table.records[0].values == {"disk": 1000, "disk / pattern": None, "school / type": "Private"}


def test_a_model_saved_on_windows_reads_the_same(tmp_path, model, pages):
    saved = tmp_path / "model.toml"
    saved.write_bytes(b"\xef\xbb\xbf" + model.read_bytes().replace(b"\n", b"\r\n").replace(b"= ", "=\xa0".encode()))
    assert list(kootable.find(saved, pages[0])[0].records[0].values.values()) == RUSSIAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "has no concept"),
        ('labels = ["a"]', "labels is outside any concept"),
        ('[a.b]\ntype = "kg"', r"\[a.b\] has no labels"),
        ('[a.b]\nlabel = ["b"]', r"\[a.b\]: unknown setting 'label'; did you mean labels"),
        ('[a]\nlabels = ["a"]\nunit = "kg"', "did you mean type"),
        ("[a]\nlabels = []", r"\[a\]: labels must be a list"),
        ("[a]\nlabels = [1]", r"\[a\]: labels must be a list"),
        ('[a]\nlabels = "weight, mass"', "one label or several"),
        ('[a]\nlabels = [" "]', "has no letter or digit"),
        ('[a]\nlabels = ["a"]\ntype = 3', r"\[a\]: type must be"),
        ('[a]\nlabels = ["a"]\ntype = "int"', r"\[a\]: unknown datatype 'int'; did you mean integer"),
        ('[a]\nlabels = ["a"]\ntype = "MHZ"', "did you mean mHz or MHz"),
        ("```toml", "backticks"),
        ('[a]\nlabels = ["a"]\ntype = "table"', "one value, not a table"),
        ('[a]\nlabels = ["a"]\npattern = "("', r"\[a\]: the pattern is not a regular expression"),
        ('[a]\nlabels = ["a"]\npattern = "\\d"', "line 3.*single quotes"),
        ('[a]\nlabels = ["a"]\npattern = "\\bx"', "backspace"),
        ("[a]\nlabels = [“a”]", "straight quotes"),
        ('[вес]\nlabels = ["вес"]', "needs quotes"),
        ('[a]\nlabels = ["a"]\n[a]\ntype = "kg"', "once"),
        ('[[a]]\nlabels = ["a"]', "single brackets"),
        (f'[{".".join("a" * 40)}]\nlabels = ["a"]', "nest deeper"),
        ("<!DOCTYPE html>", "the model comes first"),
    ],
)
def test_a_bad_model_names_the_concept_and_the_cause(text, message):
    with pytest.raises(kootable.KootableError, match=message):
        kootable.find(text + "\n", "<p>")


def test_an_unreadable_model_is_one_line(cli, tmp_path, model, pages):
    (tmp_path / "old.toml").write_bytes(model.read_text("utf-8").encode("cp1251"))
    for name, cause in (("old.toml", "save it as UTF-8"), ("missing.toml", "No such file")):
        done = cli("find", name, pages[0])
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert name in done.stderr and cause in done.stderr


def test_the_model_is_never_overwritten(cli, tmp_path, model, pages):
    (tmp_path / "m.toml").write_bytes(model.read_bytes())
    assert cli("find", "m.toml", pages[0], "-o", "m.toml", "--format", "json").returncode == 2
    assert (tmp_path / "m.toml").read_bytes() == model.read_bytes()


def test_suggestions_paste_into_the_model_and_then_are_found(cli, tmp_path, model, pages):
    grown = tmp_path / "grown.toml"
    grown.write_text(model.read_text("utf-8") + cli("find", model, *pages, "--suggest").stdout, "utf-8")
    russian, english = (table["records"][0]["values"] for table in cli("find", grown, *pages).json["tables"])
    new = {name: russian[name] or english[name] for name in russian if name.removeprefix("computer / ") not in NAMES}
    assert new == {
        "computer / processor / кэш": 4,
        "computer / processor / power": 45,
        "computer / экран / частота": 60,
        "computer / shipping_weight": 3.2,
        "computer / colour": "slate grey",
    }
    again = cli("find", grown, *pages, "--suggest")
    assert (again.returncode, again.stdout) == (0, "") and "nothing to suggest" in again.stderr


@pytest.mark.parametrize(
    "row", ["<li><b>{}</b> {}", "<p>{}: {}", "<div><div>{}</div><div>{}</div></div>", "<b>{}</b><br>{}<br>"]
)
def test_only_labels_in_a_known_labels_block_are_suggested(row):
    pairs = [("Mass", "2 kg"), ('Lid "A"', "Steel"), ("Depth (cm)", "30"), ("Type", "Box")]
    html = f"<section>{''.join(row.format(*pair) for pair in pairs)}</section><table><tr><td>Phone:<td>555</table>"
    suggested = tomllib.loads(kootable.find('[box.mass]\nlabels = ["mass"]', html, suggest=True))
    assert suggested == {
        "box": {
            "lid_a": {"labels": ['Lid "A"']},
            "depth": {"labels": ["Depth"], "type": "cm"},
            "type_2": {"labels": ["Type"]},
        }
    }
