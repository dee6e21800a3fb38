"""`generate --page` before the HTML checker and in a browser."""

import random
import shutil
import subprocess

import kootable
import pytest
from test_round_trip import draw_table


@pytest.fixture(scope="module")
def pages(project):
    blank = {"caption": "Harvest", "columns": {"Plot": "stub", "2024 / Yield": "kg"}}
    sparse = "Site,Plot,Yield (kg)\nHill,North,1\n,South,2\nDale,East,3\nDale,West,4\n"
    typed = (
        "Plot,Budget,Share,Opened,Site\nNorth,$1.5,0.1234,3 March 2021,www.example.org\nEast,$2,0.5,May 2020,\n"
        "Subtotal,$3.5,,,\nRiver,($7),0.25,4 July 2019,jo@example.org\n"
    )
    return [
        kootable.generate(project / "examples/orchard.csv", page=True),
        kootable.generate(kootable.extract(project / "examples/harvest.html") * 2, page=True, lang="de"),
        kootable.generate(sparse, caption="الحصاد", page=True, lang="ar", stub_columns=2),
        kootable.generate(page=True, **blank),
        kootable.generate(typed, caption="Budgets", page=True, show={"Share": "0.0%"}),
        *(kootable.generate(draw_table(random.Random(seed)), page=True) for seed in range(8)),
    ]


def test_the_html_checker_has_no_error_or_warning(pages, tmp_path, node_module, require):
    java = require(shutil.which("java"), "Java is not on PATH")
    for number, html in enumerate(pages):
        (tmp_path / f"{number}.html").write_text(html, encoding="utf-8")
    command = [java, "-jar", node_module("vnu-jar/build/dist/vnu.jar"), "--Werror", "--also-check-css", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_axe_finds_nothing(pages, browser_page, node_module):
    for number, html in enumerate(pages):
        browser_page.emulate_media(color_scheme="dark" if number % 2 else "light")
        browser_page.set_content(html)
        browser_page.add_script_tag(path=node_module("axe-core/axe.min.js"))
        violations = browser_page.evaluate("axe.run().then(results => results.violations)")
        assert [(number, found["id"], found["nodes"][0]["html"]) for found in violations] == []


def test_on_a_phone_the_table_scrolls_and_the_page_does_not(pages, browser_page):
    browser_page.set_viewport_size({"width": 360, "height": 640})
    browser_page.set_content(pages[0])
    assert browser_page.evaluate("document.documentElement.scrollWidth") == 360
    assert browser_page.evaluate("document.querySelector('section').scrollWidth") > 360


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_numbers_line_up_on_the_decimal_mark(browser_page, lang):
    data = 'Plot,Change\nA,4.25\nB,"1,012.5"\nC,(7.125)\nD,9.5*\nE,2.5 ± 0.2\n'
    browser_page.set_content(kootable.generate(data, caption="C", notes={"legend": "* Wet."}, page=True, lang=lang))
    edges = browser_page.evaluate(
        """[...document.querySelectorAll('tbody td')].map(cell => {
            const point = document.createRange(), at = cell.firstChild.data.indexOf('.');
            point.setStart(cell.firstChild, at);
            point.setEnd(cell.firstChild, at + 1);
            return point.getBoundingClientRect().left;
        })"""
    )
    assert len(edges) == 5 and max(edges) - min(edges) < 1


def test_numbers_line_up_even_beside_a_mark(pages, browser_page):
    browser_page.set_content(pages[0])
    edges = browser_page.evaluate(
        """[...document.querySelectorAll('tbody td:nth-last-child(2)')].map(cell => {
            const digits = document.createRange();
            digits.selectNode(cell.firstChild);
            return Math.round(digits.getBoundingClientRect().right);
        })"""
    )
    assert len(edges) == 4 and len(set(edges)) == 1
