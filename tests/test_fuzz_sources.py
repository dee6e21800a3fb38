"""The readers of Markdown, messages, XHTML, data files and templates under Hypothesis."""

import csv
import io
import warnings
from contextlib import suppress
from email.message import EmailMessage
from html import escape

import kootable
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from kootable.generator.generation import read_tables
from kootable.page.source import Source
from tables import headed, page, values

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TEXTS = ["Fen", "Öre", "Total", "12", "-3.50", "1,204", "$5", "(£40)", "7%", "2 kg", "<0.5", "4*", "n/a", "DNF", ""]
TEXTS += ["2021-03-04", "3 March 2021", "9:30", "007", "a=b", "R&D", "45 (37.5%)", "3–5", "From here", "--", "1e3"]
NAMES = ["Plot", "Mass (kg)", "Sales ($m)", "Année", "Share (%)", "Note"]
LINE_ENDS = st.sampled_from(["\n", "\r\n", "\r"])


@st.composite
def grids(draw):
    """A header and rows. Each column draws on few texts, so that many have a type."""
    names, height = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3, unique=True)), draw(st.integers(1, 4))
    pools = [draw(st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3)) for _ in names]
    return [["Lot", *names], *([f"Lot {y}", *(draw(st.sampled_from(pool)) for pool in pools)] for y in "KLMN"[:height])]


def as_html(grid):
    return page(headed(*("|".join(map(escape, row)) for row in grid)))


def readings(tables):
    return [[(c.name, c.type, c.unit, c.scale, c.body.values, c.summary.values) for c in t.columns] for t in tables]


def contents(tables):
    """With no types, since whole numbers in a unit may be declared floats."""
    return [[(name, *rest) for name, _, *rest in table] for table in readings(tables)]


def soup(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


@given(grids(), LINE_ENDS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["", "> ", "  "]))
def test_markdown_reads_as_its_html_does(grid, line_end, encoding, prefix):
    rows = [grid[0], ["---"] * len(grid[0]), *grid[1:]]
    lines = ["---", "lang: en", "---", *(f"{prefix}| {' | '.join(row)} |" for row in rows)]
    markdown = line_end.join(lines).encode(encoding)
    assert readings(kootable.extract(markdown)) == readings(kootable.extract(as_html(grid)))


MARKDOWN = [
    *["| a | 1 |\n", "| B | N |\n|-|-:|\n", "\n"] * 4,
    "|",
    "-",
    "> ",
    "- ",
    "    ",
    "x",
    "2.5",
    "\\",
    "`",
    "*",
    "\r",
]
MARKDOWN += [
    "```\n",
    "```{table} T\n",
    ":::\n",
    "!!! note\n",
    "[^a]",
    "[^a]: n\n",
    "<!--",
    "-->",
    "<div>",
    "<b>",
    "# T\n",
]
MARKDOWN += [
    '<!-- kootable caption="C" types="stub kg" -->\n',
    "---\n",
    "<table><td>",
    "[l](u)",
    "&#10;",
    "\t",
    "\0",
    "\x0c",
]


@given(soup(MARKDOWN, 14))
def test_any_markdown_is_read_linted_and_fixed(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "soup.md"
    file.write_bytes(text.encode())
    with suppress(kootable.KootableError):
        kootable.generate(file, caption="C")
    try:
        before, findings, fixed = kootable.extract(file), kootable.lint(file), kootable.fix(file, unsafe=True)
    except kootable.KootableError:
        return
    assert all(1 <= finding.line <= len(text.encode().splitlines()) for finding in findings)
    file.write_bytes(fixed if isinstance(fixed, bytes) else fixed.encode())
    assert [*map(values, kootable.extract(file))] == [*map(values, before)]


def message(html, charset, transfer, wrappers):
    mail = EmailMessage()
    mail["Subject"] = "Lots"
    mail.set_content(html, subtype="html", charset=charset, cte=transfer)
    for wrapper in wrappers:
        outer = EmailMessage()
        outer.set_content("See below.")
        getattr(outer, f"make_{wrapper}")()
        outer.attach(mail)
        mail = outer
    return mail.as_bytes()


MESSAGE = {
    "grid": grids(),
    "charset": st.sampled_from(["utf-8", "windows-1252", "gb18030"]),
    "transfer": st.sampled_from(["quoted-printable", "base64", "8bit"]),
    "wrappers": st.lists(st.sampled_from(["mixed", "alternative", "related"]), max_size=3),
}


@given(line_end=LINE_ENDS, **MESSAGE)
def test_a_message_reads_as_its_html_does(grid, charset, transfer, wrappers, line_end):
    html = as_html(grid).replace('<meta charset="utf-8">', "")
    sent = message(html, charset, transfer, wrappers).replace(b"\n", line_end.encode())
    assert readings(kootable.extract(sent)) == readings(kootable.extract(html))


HEADERS = [b"Content-Type: ", b"Content-Transfer-Encoding: ", b"Content-Location: ", b"Content-Language: ", b"\n", b" "]
HEADERS += [b"text/html", b"text/css", b"multipart/mixed", b"message/rfc822", b"base64", b"x-uuencode", b"\xff", b"\0"]
HEADERS += [
    b"; charset=",
    b"; charset*=",
    b"; name*0*=",
    b"; boundary=",
    b"utf-16",
    b"idna''a",
    b'"',
    b"=",
    b"--",
    b"http://[",
]


@given(at=st.floats(0, 1), damage=st.lists(st.sampled_from(HEADERS), max_size=6).map(b"".join), **MESSAGE)
def test_any_damage_to_a_message_is_read_or_refused(grid, charset, transfer, wrappers, at, damage):
    lines = message(as_html(grid), charset, transfer, wrappers).splitlines(keepends=True)
    lines.insert(int(at * len(lines)), damage + b"\n")
    with suppress(kootable.KootableError):
        assert all(table.source for table in kootable.extract(b"".join(lines)))


CLOSED = ["<script src='a/b.js'/>", "<title/>", "<a id='x'/>", "<div hidden='' />", "<b/>", "<style\n/>"]


@given(grids(), soup(CLOSED, 4))
def test_xhtml_reads_as_its_html_does(grid, closed):
    html = as_html(grid)
    xhtml = "<?xml version='1.0'?>" + html.replace("<table>", closed + "<table>")
    assert readings(kootable.extract(xhtml)) == readings(kootable.extract(html))


@given(grids(), st.sampled_from(",;\t"), st.sampled_from([None, "en-GB", "de", "fr"]), st.booleans())
def test_a_data_file_is_published_as_it_was_read(grid, delimiter, lang, is_page):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(grid)
    options = {"caption": "C", "locale": "en-GB"}
    try:
        meant = read_tables(Source(content=text.getvalue()), None, None, None, warnings.warn, **options)
    except kootable.KootableError:
        assume(False)
    html = kootable.generate(text.getvalue(), lang=lang, page=is_page, **options)
    published = kootable.extract(html)
    assert contents(published) == contents(meant)
    assert [finding.rule for finding in kootable.lint(html) if finding.severity == "error"] == []


@given(soup([*TEXTS, *NAMES, *",,,,;\t\"'\n\n\n\n", "\r", "sep=;", "\0", "[", "{", "#", " / ", " [low]"], 25))
def test_any_text_is_published_or_refused(text):
    with suppress(kootable.KootableError):
        assert kootable.extract(kootable.generate(text.encode(), caption="C"))


FIELDS = {
    "title": "<h3><a href=/p/{n}>Spade {word}</a></h3>",
    "price": "<p class=price>${n}.50</p>",
    "old": "<del>${n}9.00</del>",
    "mass": "<p>Weight: {n} kg</p>",
    "image": "<img src=/i/{n}.png alt=''>",
    "tags": "<ul><li>steel</li><li>{word}</li></ul>",
    "date": "<time datetime=2026-03-{n:02}>{n} March</time>",
}
OPTIONAL = st.lists(st.sampled_from([*FIELDS][2:]), unique=True)


def shop(fields, lacking, first=1):
    words = "ash birch cedar elm fir hazel larch maple".split()
    cards = (
        "".join(FIELDS[name] for name in ("title", "price", *fields) if name not in absent).format(
            n=n, word=words[n % 8]
        )
        for n, absent in enumerate(lacking, first)
    )
    return page(f"<main>{''.join(f'<div class=card>{card}</div>' for card in cards)}</main>")


@given(OPTIONAL, st.lists(OPTIONAL, max_size=3))
def test_a_template_gives_the_records_that_it_was_learnt_from_or_warns(tmp_path_factory, fields, lacking):
    template = tmp_path_factory.getbasetemp() / "learnt.toml"
    html = shop(fields, [[]] * 4 + lacking)
    mined = kootable.mine(html, save_template=template)[:1]
    assert contents(kootable.mine(html, template=template)) == contents(mined) or mined[0].problems
    later = shop(fields, [[]] * 4 + lacking, first=11)
    (table,) = kootable.mine(later, template=template)
    assert [column.name for column in table.columns] == [column.name for column in mined[0].columns]
    assert [*table["price"]] == [n + 0.5 for n in range(11, 15 + len(lacking))]


KEYS = "version selector name attribute label type required decimal_mark".split()
EDITS = """true -1 1e30 "" "a>" "*" ":has(" "li" "table" "m**9**9" [""] {} [ """.split()
EDIT = st.builds("{} = {}".format, st.sampled_from(KEYS), st.sampled_from(EDITS)) | st.sampled_from(["", "[[columns]]"])


@given(st.floats(0, 1), EDIT, st.booleans())
def test_an_edited_template_is_used_or_refused(tmp_path_factory, at, edit, replaces):
    template, html = tmp_path_factory.getbasetemp() / "edited.toml", shop([*FIELDS][2:], [[]] * 4)
    kootable.mine(html, save_template=template)
    lines = [line for line in template.read_text("utf-8").splitlines() if line and line[0] != "#"]
    lines[(at := int(at * len(lines))) : at + replaces] = [edit]
    template.write_text("\n".join(lines))
    with suppress(kootable.KootableError):
        assert len(kootable.mine(html, template=template)) == 1
