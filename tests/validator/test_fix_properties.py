"""Whatever the table, encoding and line ends, a fix keeps values and outside bytes, and a second run does nothing."""

import re

import kootable
from hypothesis import given
from hypothesis import strategies as st

# Each encoding with a word in it, and bytes that it cannot decode.
ENCODINGS = {
    "utf-8": ("Größe 😀", b""),
    "utf-8-sig": ("Größe", b"\xff\xc3"),
    "utf-16": ("Größe 㰀㱁", b""),
    "windows-1252": ("Größe", b"\x81"),
    "koi8-r": ("Урожай", b""),
    "shift_jis": ("表の値", b"\x81 \xff"),
    "euc-kr": ("수확량", b"\xb0"),
    "gb18030": ("产量𠀀", b"\x81\x30"),
    "iso-2022-jp": ("実質主", b""),
}
COLUMNS = [
    ["Oats", "Rye", "WORD", "&Omega; &amp; co", "<a href='#n'>Spelt</a>", "Total"],
    ["1,204", "7", "-3", "", "12*", "007"],
    ["4.50", "0.5 kg", "&lt;0.1", "&ndash;", "2<sup>1</sup>"],
    ["2020-01-02", "3 May 2021", "n/a"],
    ["$4", "$1,000", "(5)"],
    ["<table><tr><th>Side<th>cm<tr><td>Width<td>4<tr><td>Depth<td>5</table>", ""],
]
ATTRIBUTES = [
    "",
    "",
    "",
    "",
    "",
    " class=x",
    " class",
    ' scope="column"',
    " colspan=2",
    " rowspan=2",
    " hidden",
    "\nid='a>b'",
]
ODD_ROWS = [
    "<tr><td colspan=WIDTH>* Weighed wet.</td></tr>",
    "<tr><th colspan=WIDTH>WORD (in thousands)</th></tr>",
    "<tr><td><b>North</b></td></tr>",
    "<tr></tr>",
    "<!-- </table> -->",
    "<form>",
    "</tbody>",
    "<tbody class=more>",
    "<tfoot>",
    "<thead>",
    "<caption>WORD</caption>",
    "<colgroup><col span=2 class='datatype-Float'></colgroup>",
    "<col>",
]


@st.composite
def tables(draw):
    columns = draw(st.lists(st.sampled_from(COLUMNS), min_size=1, max_size=4))
    closes, case = draw(st.booleans()), draw(st.sampled_from([str.lower, str.upper]))

    def row(tag, texts):
        cells = [f"<{tag}{draw(st.sampled_from(ATTRIBUTES))}>{text}{f'</{tag}>' * closes}" for text in texts]
        return f"<tr>{''.join(cells)}{'</tr>' * closes}"

    rows = [row(case(draw(st.sampled_from(["th", "td"]))), ["Crop", "WORD", "Mass (kg)", "Day"][: len(columns)])]
    rows += [
        row(case("td"), [draw(st.sampled_from(texts)) for texts in columns]) for _ in range(draw(st.integers(0, 4)))
    ]
    for odd in draw(st.lists(st.sampled_from(ODD_ROWS), max_size=3)):
        rows.insert(draw(st.integers(0, len(rows))), odd.replace("WIDTH", str(len(columns))))
    opening = draw(st.sampled_from(["<table>", "<TABLE summary='WORD &#937;' border=1>"]))
    return draw(st.sampled_from(["", "\n  ", "\n\t"])).join([opening, *rows]) + "\n</table>"


def values(content):
    return [
        [(record.values, record.group) for record in (*table.records, *table.summary)]
        + [(column.unit, column.scale) for column in table.columns]
        for table in kootable.extract(content)
    ]


@given(
    st.lists(tables(), min_size=1, max_size=2),
    st.sampled_from(sorted(ENCODINGS)),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["koo", "paper", "html"]),
    st.booleans(),
)
def test_fixing_keeps_its_promises(tables, encoding, line_end, profile, unsafe):
    word, invalid = ENCODINGS[encoding]

    def encoded(text, codec=encoding):
        return text.replace("WORD", word).replace("\n", line_end).encode(codec)

    rest = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le"}.get(encoding, encoding)
    top = encoded(f'<meta charset="{encoding}">\n<p>WORD') + invalid + encoded("</p>\n<h2>WORD</h2>\n", rest)
    between, bottom = encoded("\n<p class = between>WORD\n", rest), encoded("\n<p>WORD", rest) + invalid
    old = top + between.join(encoded(table, rest) for table in tables) + bottom

    new = kootable.fix(old, profile=profile, unsafe=unsafe)

    assert new.startswith(top) and new.endswith(bottom) and new.count(between) == len(tables) - 1
    assert values(new) == values(old)
    assert kootable.fix(new, profile=profile, unsafe=unsafe) == new
    text = new.decode(encoding, "replace")
    assert not {"\r", "\n"} & set(text.replace(line_end, ""))
    assert text.count("\ufffd") == old.decode(encoding, "replace").count("\ufffd")


SOUP = [
    *(
        f"<{slash}{tag}>"
        for tag in "table caption colgroup col thead tbody tfoot tr td th b form".split()
        for slash in ("", "/")
    ),
    *[
        "<tr>",
        "<td>",
        "<th>",
        "Oats",
        "4",
        "<tr><th>Crop<th>Sacks<tr><td>Oats<td>4",
        "\n",
        "<template>",
        "<div role=row>",
    ],
    *["<td colspan=2 rowspan=0>", "<th id=a headers=a scope=row>", "<td hidden>", "<col class=datatype-kgs span=2>"],
    *["{% if x %}", "{% else %}", "{% endif %}", "{{ x }}", "<th {{ x }}>", "{% include 'x' %}"],
]


@given(st.sampled_from(["<table>", "<tr>", "<div role=table>"]), st.lists(st.sampled_from(SOUP), max_size=25))
def test_any_tag_soup_is_linted_and_fixed_without_harm(opening, soup):
    old = opening + "".join(soup) + "</table>"
    kootable.lint(old, profile="paper")
    new = kootable.fix(old, unsafe=True)
    assert kootable.fix(new, unsafe=True) == new
    assert re.findall(r"\{.*?\}+", new) == re.findall(r"\{.*?\}+", old)
    assert "{" in old or values(new) == values(old)
