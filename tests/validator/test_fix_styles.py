"""A fix that a style sheet would notice is unsafe, and a new `th` is drawn as its `td` was."""

import kootable
import pytest

TABLE = (
    '<table class="t"><caption>Harvest</caption><tr class="top"><th>Crop</th><th>Sacks</th></tr>'
    "<tr><td>Oats</td><td>4</td></tr><tr><td>Rye</td><td>5</td></tr></table>"
)


def page(css):
    return f"<style>{css}</style>{TABLE}"


def fixed(html, **options):
    return kootable.fix(html, **options).partition("</style>")[2]


@pytest.mark.parametrize(
    ("css", "markup"),
    [
        ("TR:First-Child {color: red}", "<thead"),
        (".t > * > :nth-child(2n) {color: red}", "<thead"),
        (".top + tr td {color: red}", "<thead"),
        ("@media (min-width: 30em) {tr:nth-child(2) {color: red}}", "<thead"),
        (".t {& tr:first-child {color: red}}", "<thead"),
        (".t {color: blue; tr {&:nth-child(odd) {color: red}}}", "<thead"),
        ("table > tbody > tr > th {color: red}", "<thead"),
        ("body:has(thead) {color: red}", "<thead"),
        (".t {height: 400px}", "<thead"),
        ("table {display: grid}", "<thead"),
        ("table > * {border: 2px solid}", "<tfoot"),
        ("table > :last-child {color: red}", "<tfoot"),
        ("th[scope=col] {color: red}", "scope="),
        ("table:has(th[scope]) {color: red}", "scope="),
        ("th:not([class]) {color: red}", "boxhead"),
        ('@import "https://example.org/site.css";', "<thead"),
    ],
)
def test_what_a_sheet_would_notice_is_unsafe(css, markup):
    assert markup not in fixed(page(css)) and markup in fixed(page(css), unsafe=True)


@pytest.mark.parametrize(
    "css",
    [
        "li:first-child, .other tr:first-child {color: red}",
        "td:first-child {color: red}",
        "@media print {thead {display: table-header-group}}",
        ".other {height: 400px} table {height: auto; line-height: 2}",
    ],
)
def test_other_rules_leave_the_fixes_safe(css):
    assert not [finding for finding in kootable.lint(page(css), select=["missing-thead"]) if finding.fix != "safe"]
    assert "<thead>" in fixed(page(css)) and "<tfoot>" in fixed(page(css))


@pytest.mark.parametrize("css", [".boxhead {color: red}", "[class^=box] {color: red}"])
def test_a_class_that_a_sheet_uses_is_not_added(css):
    assert 'class="column-header"' in fixed(page(css))


def test_a_linked_sheet_is_read_with_its_imports(tmp_path):
    (tmp_path / "site.css").write_text('@import "rows.css";')
    (file := tmp_path / "a.html").write_text(f'<link rel="stylesheet" href="site.css?v=2">{TABLE}')
    for css, is_safe in (("td {color: red}", True), ("tr:first-child {color: red}", False)):
        (tmp_path / "rows.css").write_text(css)
        assert (b"<thead>" in kootable.fix(file)) == is_safe


def test_a_new_th_restates_what_its_td_had():
    new = fixed(page("td {padding: 8px} th {padding: 2px; background: blue}"), unsafe=True)
    assert 'style="font-weight: inherit; text-align: inherit; background: revert; padding: 8px">Oats' in new
