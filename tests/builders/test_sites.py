"""The example sites, built by the real builders."""

import shutil
import subprocess
import sys

import kootable
import pytest

HARVEST = ("Harvest, 2026", [("string", None), ("integer", None), ("float", "kg"), ("date", None)])
PRESSING = ("Pressing, 2026", [("string", None), ("string", None), ("float", "L")])
FROSTS = ("Late frosts", [("string", None), ("integer", None), ("date", None)])
COMMANDS = {
    "mkdocs": [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", "built"],
    "sphinx": [sys.executable, "-m", "sphinx", "-W", "-q", ".", "built"],
    "hugo": ["hugo", "--quiet", "--destination", "built"],
}


class Site:
    def __init__(self, project, builder, folder):
        self.builder, self.folder = builder, shutil.copytree(project / "examples" / builder, folder)
        self.built = self.folder / "built"

    def edit(self, name, old, new):
        """Gives the line of the change."""
        text = (self.folder / name).read_text()
        (self.folder / name).write_text(text.replace(old, new, 1))
        return text[: text.index(old)].count("\n") + 1

    def add(self, name, text):
        """Gives the number of lines before the new text."""
        before = (self.folder / name).read_text()
        (self.folder / name).write_text(before + text)
        return before.count("\n")

    def build(self, *options, passes=True):
        done = subprocess.run([*COMMANDS[self.builder], *options], cwd=self.folder, capture_output=True, text=True)
        assert (done.returncode == 0) == passes and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def declared(self):
        tables = kootable.extract(self.built)
        assert all(column.declared for table in tables for column in table.columns)
        return [(table.caption, [(column.type, column.unit) for column in table.columns]) for table in tables]


@pytest.fixture
def site(project, tmp_path):
    return lambda builder, name="site": Site(project, builder, tmp_path / name)


@pytest.mark.parametrize(
    ("builder", "tables"), [("mkdocs", [HARVEST, PRESSING]), ("sphinx", [HARVEST, FROSTS, PRESSING])]
)
def test_the_output_complies_and_has_the_declared_types(builder, tables, site):
    site = site(builder)
    site.build()
    assert kootable.lint(site.built) == []
    assert site.declared() == tables
    assert 'class="datatype-kg"' in (site.built / "index.html").read_text()


def test_mkdocs_fails_at_the_line_of_each_fault(site):
    site, page = site("mkdocs"), "docs/index.md"
    typo, total = site.edit(page, "412.50", "412..5"), site.edit(page, "698.5", "69x8")
    extra = site.edit(page, "2026-09-20 |", "2026-09-20 | late |")
    end = site.add(page, '\n<!-- kootable caption="Lost" -->\n\nNo table.\n')
    said = site.build(passes=False)
    assert f"{page}:{typo}:22: '412..5' is not a number" in said and f"{page}:{total}:23: '69x8'" in said
    assert f"{page}:{extra}:44: this row has 5 cells" in said and f"{page}:{end + 2}:1: no table follows" in said


def test_sphinx_fails_at_the_line_of_each_fault(site):
    site = site("sphinx")
    typos = {"412..5": ("index.rst", "412.50"), "2026-15-06": ("index.rst", "2026-05-06"), "2x8": ("press.md", "288")}
    places = {typo: f"{file}:{site.edit(file, right, typo)}" for typo, (file, right) in typos.items()}
    csv = '\n.. kootable types="stub integer"\n\n.. csv-table:: Bins\n   :header: Bin,Pears\n\n   Top,4\n   Low,4y4\n'
    places["4y4"] = f"index.rst:{site.add('index.rst', csv) + 8}"
    said = site.build(passes=False)
    assert [typo for typo, place in places.items() if f"{place}: WARNING: '{typo}'" not in said] == [], said


def test_undeclared_tables_stay_as_built_and_the_configuration_holds(site):
    site, page = site("mkdocs"), "docs/index.md"
    site.add(page, "\n| Bin | Pears |\n|---|---|\n| Top | 4 |\n| Low | 5 |\n")
    site.edit(page, 'caption="Harvest, 2026" ', "")
    assert 'add caption="…" to its comment' in site.build(passes=False)
    (site.folder / "kootable.toml").write_text('ignore = ["missing-caption"]')
    site.build()
    assert "<th>Bin</th>" in (site.built / "index.html").read_text()


def test_sphinx_builds_in_parallel_again_and_for_other_formats(site):
    site = site("sphinx")
    site.build("-b", "dirhtml", "-j", "2")
    site.add("press.md", "\nMore.\n")
    site.build("-b", "dirhtml")
    assert kootable.lint(site.built) == [] and site.declared() == [HARVEST, FROSTS, PRESSING]
    assert 'id="frosts"' in (site.built / "index.html").read_text()
    site.build("-b", "text")
    assert "kootable" not in (site.built / "index.txt").read_text()


def test_a_checkout_does_not_hide_the_builders(project):
    code = "import mkdocs.plugins, sphinx.application"
    assert subprocess.run([sys.executable, "-c", code], cwd=project).returncode == 0


def test_hugo_by_fixing_the_built_site(site, require, cli):
    require(shutil.which("hugo"), "Hugo is not on PATH")
    site = site("hugo")
    site.build()
    assert cli("lint", "--fix", site.built).returncode == 0
    assert site.declared() == [HARVEST]


@pytest.mark.parametrize(
    ("builder", "file", "plugin"),
    [("mkdocs", "mkdocs.yml", "- kootable"), ("sphinx", "conf.py", ', "kootable.sphinx"')],
)
def test_the_theme_looks_the_same_but_for_the_captions(builder, file, plugin, site, browser_page):
    plain, published = site(builder, "plain"), site(builder, "published")
    plain.edit(file, plugin, "")
    browser_page.route("http*://**", lambda request: request.abort())
    pictures = []
    for each in (plain, published):
        each.build()
        browser_page.goto((each.built / "index.html").as_uri())
        assert bool(browser_page.locator("tbody th").count()) == (each is published)
        # The corners of the sidebar's search box differ between two loads of one page.
        pictures.append(browser_page.locator("[role=main]").screenshot(style="caption { display: none }"))
    assert pictures[0] == pictures[1]
