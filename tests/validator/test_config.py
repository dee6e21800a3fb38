import json
import re

import jsonschema
import kootable
import pytest

TABLE = "<table><tr><th>Fruit<th>Crates<tr><td>Apple<td>12<tr><td>Pear<td>7</table>"
CAPTION = 'select = ["missing-caption"]\n'


@pytest.fixture
def write(tmp_path):
    def make(name, content=TABLE):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return make


@pytest.fixture
def lint(cli):
    def run(*words, **options):
        findings = cli("lint", *words, "--format", "json", **options).json["findings"]
        return {(finding["file"], finding["rule"]) for finding in findings}

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("kootable.toml", CAPTION),
        ("kootable.toml", f"\ufeff{CAPTION}".replace("\n", "\r\n")),
        ("kootable.toml", f"[tool.kootable]\n{CAPTION}"),
        ("pyproject.toml", f'[project]\nname = "site"\n[tool.kootable]\n{CAPTION}'),
        ("pyproject.toml", f'[ tool . "kootable" ]\n{CAPTION}'),
        ("pyproject.toml", f"[tool]\nkootable.{CAPTION}"),
    ],
)
def test_ways_to_write_it(lint, write, name, content):
    write(name, content), write("a.html")
    assert lint("a.html") == {("a.html", "missing-caption")}


def test_each_page_uses_the_nearest(lint, write, tmp_path):
    write("kootable.toml", CAPTION), write("a/pyproject.toml", "[tool.ruff]"), write("a/x.html")
    write("b/kootable.toml", 'select = ["missing-tfoot"]'), write("b/deep/x.html")
    assert lint(".") == {("a/x.html", "missing-caption"), ("b/deep/x.html", "missing-tfoot")}
    assert lint("../b/deep/x.html", cwd=tmp_path / "a") == {("../b/deep/x.html", "missing-tfoot")}
    assert lint("-", stdin=TABLE) == {("-", "missing-caption")}
    assert lint("a", "--config", "b/kootable.toml") == {("a/x.html", "missing-tfoot")}
    assert len(lint("a", "--no-config")) > 3


def test_options_outrank_it(lint, write):
    write("kootable.toml", 'profile = "html"\nignore = ["missing-caption"]'), write("a.html")
    assert lint("a.html") == set()
    koo = lint("a.html", "--profile", "koo", "--ignore", "missing-thead")
    assert {rule for _, rule in koo} & {"missing-tfoot", "missing-thead", "missing-caption"} == {"missing-tfoot"}
    assert lint("a.html", "--select", "missing-caption") == {("a.html", "missing-caption")}


def test_severity_decides_the_exit_status(cli, write):
    write("kootable.toml", f'{CAPTION}severity.missing-caption = "warning"'), write("a.html")
    done = cli("lint", "a.html", "--format", "json")
    assert done.returncode == 0 and [finding["severity"] for finding in done.json["findings"]] == ["warning"]


@pytest.mark.parametrize("pattern", ["old", "old/", "./old", "old/**", "old\\x.html", "**/x.html"])
@pytest.mark.parametrize("setting", ["exclude = ['{}']", "per-file-ignores.'{}' = ['missing-caption']"])
def test_patterns(write, tmp_path, setting, pattern):
    config = write("kootable.toml", CAPTION + setting.format(pattern))
    write("old/x.html")
    kept = write("new/y.html")
    assert [finding.file for finding in kootable.lint(tmp_path, config=config)] == [str(kept)]


def test_an_excluded_page_is_not_fixed_even_when_named(cli, write, tmp_path):
    write("kootable.toml", 'exclude = ["/old/*.html"]')
    page = write("old/x.html")
    done = cli("lint", "x.html", "--fix", cwd=tmp_path / "old")
    assert done.returncode == 0 and "excludes 1 page" in done.stdout and page.read_text() == TABLE


def test_extensions(lint, write, tmp_path):
    config = write("kootable.toml", f'{CAPTION}extensions = ["NJK", ".html.j2"]')
    write("a.html"), write("b.njk"), write("c.html.j2")
    assert {file for file, _ in lint(".")} == {"b.njk", "c.html.j2"}
    assert {file for file, _ in lint(".", "--extensions", "html")} == {"a.html"}
    assert {finding.file for finding in kootable.lint(tmp_path, config=config)} == {
        str(tmp_path / name) for name in ("b.njk", "c.html.j2")
    }


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("per_file_ignores = {}", "did you mean per-file-ignores?"),
        ('profile = "strict"', "profile: 'strict' is unknown; use one of koo, paper, html"),
        ('ignore = "missing-scope"', "ignore: 'missing-scope' must be a list"),
        ('ignore = ["missing-scpoe"]', "did you mean missing-scope?"),
        ('severity.missing-scope = "off"', "severity.missing-scope: 'off' is unknown"),
        ('severity.missing-scpoe = "error"', "did you mean missing-scope?"),
        ("select = []", "select: [] is empty"),
        ('exclude = ["!"]', "exclude"),
        ("\nprofile = html", "line 2"),
        ('profile = "html"'.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_file_gets_one_line(cli, write, content, words):
    write("kootable.toml", content), write("a.html"), write("b.html")
    done = cli("lint", ".", "--format", "json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "kootable.toml" in done.stderr and words in done.stderr


def test_the_api_reads_none_unasked(write, tmp_path, monkeypatch):
    write("kootable.toml", CAPTION)
    monkeypatch.chdir(tmp_path)
    assert len({finding.rule for finding in kootable.lint(write("a.html"))}) > 3


def test_the_documented_example(project, write):
    example = re.search(r"```toml\n(.*?)```", (project / "docs/linting.md").read_text(), re.S)[1]
    write("kootable-baseline.json", (project / "tests/released/lint/baseline.json").read_text())
    findings = kootable.lint(write("a.html"), config=write("pyproject.toml", example))
    assert [(finding.rule, finding.severity) for finding in findings] == [("missing-caption", "warning")]


@pytest.mark.parametrize("name", ["config", "baseline", "lint"])
def test_the_schemas_are_valid(project, name):
    jsonschema.Draft202012Validator.check_schema(json.loads((project / f"spec/{name}.schema.json").read_text()))
