"""E-mail, MHTML and XHTML, and files that hold tables which we cannot read."""

import random
import re
from email.message import EmailMessage

import kootable
import pytest
from tables import headed, page, values

HTML = page(headed("Café|Cups sold on a day of the week, by the till's own count", "Señora|120450", "Öre|88100"))
ROWS = [["Señora", 120450], ["Öre", 88100]]


def message(html=HTML, charset="utf-8", cte="quoted-printable"):
    mail = EmailMessage()
    mail["Received"] = "from a.example by b.example; " + "x " * 200
    mail["Subject"] = "Cups"
    mail.set_content("See the table.")
    mail.add_alternative(html, subtype="html", charset=charset, cte=cte)
    return mail


@pytest.mark.parametrize("name", ["a.eml", "a.MHT", "report.xls"])
@pytest.mark.parametrize(
    ("charset", "cte"), [("utf-8", "quoted-printable"), ("iso-8859-1", "base64"), ("utf-8", "8bit")]
)
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_message_is_known_by_its_content(tmp_path, name, charset, cte, line_end):
    (tmp_path / name).write_bytes(message(HTML, charset, cte).as_bytes().replace(b"\n", line_end))
    assert values(kootable.extract(tmp_path / name)[0]) == ROWS


@pytest.mark.parametrize("cte", ["quoted-printable", "base64"])
def test_a_relay_may_pad_the_lines(cte):
    padded = re.sub(rb"(?<=.)\n", b" \t\n", message(cte=cte).as_bytes())
    assert values(kootable.extract(padded)[0]) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_message_saved_by_an_editor(encoding):
    text = message(cte="8bit").as_bytes().decode()
    assert [values(kootable.extract(given)[0]) for given in (text, text.encode(encoding))] == [ROWS, ROWS]


def test_a_workbook_saved_as_one_file_gives_every_sheet_with_its_styles():
    sheet = (
        "<html><link rel=Stylesheet href=sheet.css>" + headed("Lot|Bales", "{}|<span class=key>9</span>4") + "</html>"
    )
    parts = [
        ("text/html", "book.htm", "<html><frameset><frame src=one.htm></frameset></html>"),
        ("text/css", "sheet.css", ".key {display: none}"),
        *(("text/html", f"{name}.htm", sheet.format(name)) for name in ("one", "two")),
    ]
    body = "".join(
        f"--b\nContent-Location: file:///C:/x/{name}\nContent-Type: {kind}\n\n{text}\n" for kind, name, text in parts
    )
    tables = kootable.extract(f'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n{body}--b--\n')
    assert [*map(values, tables)] == [[["one", 4]], [["two", 4]]]


def test_a_pipe_table_in_its_plain_text_does_not_make_a_message_markdown():
    mail = message(cte="base64")
    mail.get_payload(0).set_content("| Café | Cups |\n|---|---|\n| Señora | 1 |", cte="quoted-printable")
    assert [*map(values, kootable.extract(mail.as_bytes()))] == [ROWS]


def test_an_attached_table_takes_nothing_from_the_text_before_it():
    mail = message("<h2>Last year</h2><p>(in millions)</p>")
    mail.add_attachment(HTML, subtype="html", filename="cups.html")
    (table,) = kootable.extract(mail.as_bytes())
    assert (table.title, table.columns[1].scale, values(table)) == (None, None, ROWS)


def test_a_message_is_linted_but_never_rewritten(cli, tmp_path):
    (tmp_path / "a.eml").write_bytes(written := message().as_bytes())
    done = cli("lint", "--fix", "a.eml")
    assert (done.returncode, "missing-caption" in done.stdout, (tmp_path / "a.eml").read_bytes()) == (1, True, written)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.xhtml", "<html>"),
        ("a.xml", "<?xml version='1.0'?><html>"),
        ("a.html", "<html xmlns='http://www.w3.org/1999/xhtml'>"),
    ],
)
@pytest.mark.parametrize("closed", ["<title/>", "<script src='a/b.js' />", "<textarea\n/>"])
def test_an_xhtml_element_that_closes_itself_swallows_nothing(tmp_path, name, start, closed):
    (tmp_path / name).write_text(f"{start}{closed}\n" + headed("Lot|Bales", "K|4&nbsp;") + "</html>")
    (table,) = kootable.extract(tmp_path / name)
    assert (values(table), table.line) == ([["K", 4]], 2 + closed.count("\n"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("%PDF-1.7\n1 0 obj", "PDF"),
        ("Content-Type: text/html; name*0*=idna''a\n\n<table>", "damaged"),
        ("Content-Type: text/html; name*0*=a; name*=b\n\n<table>", "damaged"),
        ("PK\x03\x04\0\0", "ZIP"),
        (
            "From a\nContent-Type: text/html\n\n<table>\n\nFrom b\nContent-Type: text/html\n\n<table>",
            "several messages",
        ),
        ("{\\rtf1 \\trowd}", "RTF"),
        (
            "<?xml version='1.0'?>\n<?mso-application?>\n<Workbook xmlns='x'><Table><Row/></Table></Workbook>",
            "spreadsheet",
        ),
        ("<article><table><tgroup><tbody><row><entry>1</entry></row></tbody></tgroup></table></article>", "DocBook"),
        ("<meta name='Excel Workbook Frameset'><frameset><frame src='a_files/sheet001.htm'></frameset>", "sheet001"),
        ("<html><head><script src=a.js /></head><body>" + headed("A|B", "1|2"), "never closed"),
        ("<p>Notes <textarea>" + headed("A|B", "1|2"), "never closed"),
        ("Subject: x\nContent-Type: application/pdf\n\n%PDF", "application/pdf"),
        ("Content-Type: multipart/related; boundary=a\n\n--b\nContent-Type: text/html\n\n<table>", "boundary"),
    ],
)
@pytest.mark.parametrize("verb", [kootable.extract, kootable.lint])
def test_tables_that_cannot_be_read_do_not_pass_for_none(verb, content, cause):
    with pytest.raises(kootable.KootableError, match=cause):
        verb(content.encode())


def test_a_damaged_message_is_read_or_refused():
    chance, whole = random.Random(14), message().as_bytes()
    outcomes = set()
    for _ in range(300):
        at = chance.randrange(400, len(whole))
        damaged = (
            whole[:at] + chance.choice([b"", b"\n", b"=", b"\xff", b'"', b"--"]) + whole[at + chance.randrange(40) :]
        )
        try:
            outcomes.add(len(kootable.extract(damaged)))
        except kootable.KootableError as error:
            outcomes.add(str(error)[:7])
    assert outcomes == {0, 1, "<html>:"}
