"""The HTML report, in a real browser."""

import subprocess

import pytest


@pytest.fixture
def report(cli, tmp_path, browser_page):
    def show(*words, stdin=None):
        file = tmp_path / "report.html"
        file.write_text(cli("lint", *words, "--format", "html", stdin=stdin).stdout)
        browser_page.goto(file.as_uri())
        return browser_page

    return show


def test_it_draws_roles_types_and_pins(report, project):
    page = report(project / "examples/harvest.html", project / "examples/old-prices.html")
    prices, stalls, harvest = page.locator("article").all()  # pages with findings come first
    assert prices.locator(".header bdi").all_inner_texts() == ["Produce", "Crates", "Weight (kg)", "Sold on"]
    assert prices.locator(".stub bdi").all_inner_texts() == ["Asparagus", "Rhubarb", "Radishes", "Spinach"]
    assert prices.locator(".type").all_inner_texts() == ["string?", "integer?", "float · kg?", "date?"]
    assert harvest.locator(".type").all_inner_texts() == ["string", "integer", "float · kg", "date"]
    assert harvest.locator(".pin").count() == 0
    cells = [prices.locator(f".{role}").first for role in ("header", "stub", "data", "note")]
    assert len({cell.evaluate("cell => getComputedStyle(cell).backgroundColor") for cell in cells}) == 4
    stalls.locator("td", has_text="ask us").locator(".pin").click()
    assert "value-mismatch" in page.locator(":target").inner_text()
    stalls.locator(".types td").nth(2).locator(".pin").click()
    assert "unknown-datatype" in page.locator(":target").inner_text()


def test_page_text_stays_text_and_nothing_loads(report, browser_page, tmp_path):
    markup = '"><img src=x onerror=alert(1)> `<b>` é가'
    text = markup.replace("<", "&lt;")
    name = tmp_path / '"><img src=y>.html'
    name.write_text(
        f'<table><caption>{text}</caption><col class="datatype-integer"><col class="datatype-float" data-unit="<img>">'
        f"<tr><th>{text}<th>B<tr><td>{text}<td>1<script>alert(2)</script><img src=z></table>"
    )
    requests = []
    browser_page.on("request", lambda request: requests.append(request.url))
    page = report(name.name)
    assert page.locator("img, script, b, [onerror]").count() == 0 and len(requests) == 1
    assert page.locator(".data bdi").first.inner_text() == page.locator("h3 bdi").inner_text() == markup


def test_a_long_table_keeps_its_spans_and_its_faulty_row(report):
    rows = "".join(f"<tr><td>{'bad' if n == 700 else n}" for n in range(2, 1500))
    head = '<table><col class="datatype-string"><col class="datatype-integer"><thead><tr><th>A<th>B</thead>'
    page = report("-", "--select", "value-mismatch", stdin=f"{head}<tr><td rowspan=1499>All<td>1{rows}</table>")
    assert page.locator(".sheet tr").count() < 30 and page.locator(".gap").count() == 2
    assert page.locator(".has-error bdi").all_inner_texts() == ["bad"]
    assert page.locator(".has-error").bounding_box()["x"] == page.locator(".header").last.bounding_box()["x"]


def test_a_key_value_sheet_has_its_types_beside_the_keys(report):
    page = report("-", stdin="<table><tr><th>Mass<td>12 kg<tr><th>Made<td>2020-01-02<tr><th>Name<td>Ark</table>")
    assert page.locator(".stub .type").all_inner_texts()[1:] == ["date?", "string?"]


def test_it_is_accessible_and_fits_a_phone(report, project, node_module):
    page = report(project / "examples/old-prices.html", project / "examples/harvest.html")
    page.evaluate(node_module("axe-core/axe.min.js").read_text())
    for scheme, width in (("light", 1280), ("dark", 1280), ("light", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        violations = page.evaluate("axe.run().then(result => result.violations)")
        assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_it_is_valid_html(cli, project, node_module):
    report = cli("lint", project / "examples/old-prices.html", "-", "--format", "html", stdin="<p><td>stray").stdout
    assert "Outside any table" in report
    argv = ["java", "-jar", node_module("vnu-jar/build/dist/vnu.jar"), "--errors-only", "--filterpattern", "CSS.*", "-"]
    done = subprocess.run(argv, input=report, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_site_has_its_worst_page_first_and_its_template_once(report, tmp_path):
    bar = '<nav><table width="100%"><tr><td><a href="a.html">Previous</a></td></tr></table></nav>'
    table = "<table><tr><th>Fruit {0}<th>Crates<tr><td>Fig<td>2<tr><td>Plum<td>{0}</table>"
    for number in range(20):
        (tmp_path / f"{number:02}.html").write_text(bar + table.format(number) * (3 if number == 7 else number < 15))
    (tmp_path / "14.html").write_text(bar + table.format(14).replace("<td>2", '<td headers="none">2'))
    page = report(*sorted(path.name for path in tmp_path.glob("*.html")))
    assert page.locator(".page h2").all_inner_texts()[:2] == ["07.html", "14.html"]
    assert page.locator(".page").count() == 15
    assert page.locator(".repeats").all_text_contents() == ["The same on 19 more pages: 14.html, 00.html, 01.html, …"]
    row = page.locator(".rules tr", has_text="missing-tfoot")
    row.locator("summary").click()
    row.get_by_role("link", name="13.html").click()  # a page that starts closed
    assert page.locator(":target").is_visible() and "missing-tfoot" in page.locator(":target").inner_text()
    errors = page.locator(".findings > .error:visible").count()
    assert page.locator("main .warning:visible").count()
    page.get_by_label("Show errors only").check()
    assert (
        page.locator("main .warning:visible").count() == 0
        and page.locator(".findings > .error:visible").count() == errors
    )
