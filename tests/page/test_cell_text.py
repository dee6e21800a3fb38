"""A cell's value is what a reader sees in it."""

import random

import kootable
import pytest
from tables import annotation, column, headed, page, read, second, values


def styled(css, *cells, lang="en"):
    rows = (f"Lot {letter}|{cell}" for letter, cell in zip("KLMNOP", cells, strict=False))
    return read(f"<style>{css}</style>" + headed("Lot|Amount", *rows), lang)


def says(table, words):
    return any(words in problem.message for problem in table.problems)


APART = [
    ("", "31<span style='display:block'>7</span>"),
    ("td b {display: block}", "<b>31</b>7"),
    (".under {display: block}", "<span>31</span><span class=under>7</span>"),
    ("td > div {display: flex; flex-direction: column}", "<div><span>31</span><span>7</span></div>"),
    (".badge {margin-left: 6px}", "31<span class=badge>7</span>"),
    (".badge {padding: 2px .5em}", "<a class=badge>31</a>7"),
    ("", "31<em style='float:right'>7</em>"),
    ("", "31<small>7</small>"),
    ("", "31<span style='font-size:60%'>7</span>"),
    ("", "31<i class='icon-star'></i>7"),
    ("", "31<img src=dot.png>7"),
    ("@media (min-width: 40em) {i {display: none}} @media (max-width: 39em) {b {display: none}}", "<b>31</b><i>7</i>"),
]
WHOLE = [
    ("", "<span lang=en>3</span><span style='color:black'>17</span>"),
    (".c1 {font-size: 11pt} .c2 {font-size: 11pt; margin: 0}", "<span class=c1>3</span><span class=c2>17</span>"),
    ("", "3<span style='font-size:10pt'>17</span>"),
    ("", "3<b>1</b><o:p></o:p><a name=here></a>7"),
    ("", "3<span style='margin-left:.25em'>17</span>"),
    ("span {display: block} td .part {display: inline}", "3<span class=part>17</span>"),
    ("@media print {span {display: block}}", "3<span>17</span>"),
    ("", "3<wbr>17"),
]


@pytest.mark.parametrize(("css", "cell"), APART)
def test_digits_that_stand_apart_are_not_joined(css, cell):
    assert second(styled(css, cell, cell)) == ["31 7", "31 7"]


@pytest.mark.parametrize(("css", "cell"), WHOLE)
def test_a_number_split_over_inline_elements_stays_whole(css, cell):
    table = styled(css, cell, "5")
    assert (second(table), table.problems) == ([317, 5], [])


def test_words_on_separate_lines_are_not_joined():
    assert second(styled("small {display:block}", "Ash<small>Leeds</small>")) == ["Ash Leeds"]


def test_a_join_that_a_missing_style_sheet_may_undo_is_a_problem():
    table = read("<link rel=stylesheet href=site.css>" + headed("Lot|Score", "K|31<span class=extra>7</span>"))
    assert says(table, "style sheet")


@pytest.mark.parametrize(
    ("css", "mark"),
    [
        ("td .ref {vertical-align: super}", "<span class=ref>3</span>"),
        ("[data-note] {position: relative; top: -.5em}", "<i data-note>3</i>"),
        ("", "<b style='vertical-align:super'>3</b>"),
        (".ref {vertical-align: top; font-size: 70%}", "<span class=ref>3</span>"),
    ],
)
def test_a_digit_raised_by_a_style_is_a_mark(css, mark):
    table = styled(css, f"58{mark}", "61")
    assert (second(table), annotation(table, 0).marks) == ([58, 61], ("3",))


@pytest.mark.parametrize(
    ("lang", "cell", "value"),
    [
        ("en", "£7<sup>95</sup>", 7.95),
        ("en", "<sup>$</sup>7<sup>95</sup>", 7.95),
        ("en", "<span>$</span><span>7</span> <small>95</small>", 7.95),
        ("en", "$7<span style='font-size:.6em'>95</span>", 7.95),
        ("en", "$7<span class='price-cents'>95</span>", 7.95),
        ("en", "$7.<sup>95</sup>", 7.95),
        ("en", "$7<sup>.95</sup>", 7.95),
        ("en", "7.<small>95</small>", 7.95),
        ("en", "$1,207<sup>95</sup>", 1207.95),
        ("de", "1.207<sup>95</sup> €", 1207.95),
        ("fr", "7<sup>95 €</sup>", 7.95),
        ("fr", "7€<sup>95</sup>", 7.95),
    ],
)
def test_small_or_raised_cents_are_cents(lang, cell, value):
    assert second(styled("", cell, cell, lang=lang)) == [value, value]


def test_a_raised_number_that_begins_a_note_is_no_cents():
    table = read(headed("Lot|Cost", "K|$7<sup>12</sup>", "L|$9") + "<p><sup>12</sup> Before the levy.</p>")
    assert (second(table), annotation(table, 0).notes) == ([7, 9], ("Before the levy.",))


@pytest.mark.parametrize(
    ("css", "cell", "value"),
    [
        ("", "<del>$30</del> <ins>$24</ins>", 24),
        (".was {text-decoration: line-through}", "$24<span class=was>$30</span>", 24),
        ("", "<div style='text-decoration:line-through'>$30</div><div>$24</div>", 24),
        ("", "$<s>30</s>24", 24),
        ("", "<s>$24</s>", 24),
    ],
)
def test_a_struck_value_gives_way_to_its_replacement(css, cell, value):
    assert second(styled(css, cell, "$5")) == [value, 5]


MATH = "<math><semantics><mn>{0}</mn><annotation>{0}</annotation></semantics></math>"


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (f"<span class=katex><span>{MATH.format(27)}</span><span aria-hidden=true>27</span></span>", 27),
        (f"<span><nobr aria-hidden=true>27</nobr><span class=sr-only>{MATH.format(27)}</span></span>", 27),
        (f"<span><span style='display:none'>{MATH.format(27)}</span><img aria-hidden=true alt='{{27}}'></span>", 27),
        ("<math>\n <mn>3</mn> <mo>×</mo>\n <msup><mn>10</mn> <mn>4</mn></msup></math>", 30000),
        ("<math><mn>2</mn><mfrac><mn>1</mn><mn>4</mn></mfrac></math>", 2.25),
        ("<math><mo>−</mo><mn>8</mn></math>", -8),
        ("<math><msup><mn>10</mn><mn>3</mn></msup></math>", "10³"),
        ("<math><msqrt><mn>2</mn></msqrt></math>", "√2"),
    ],
)
def test_mathematics_is_read_once_with_its_layout(cell, value):
    assert second(column(cell, cell)) == [value, value]


@pytest.mark.parametrize(
    "icon",
    [
        "<span class=tick aria-label={0}></span>",
        "<i class=tick title={0}>&nbsp;</i>",
        "<svg><title>{0}</title><path d='M0 0'/></svg>",
        "<span title={0}><i class=tick></i></span>",
        "<i class=tick aria-hidden=true></i><span class=visually-hidden>{0}</span>",
        "<span class=material-icons aria-label={0}>done</span>",
        "<div class=tick role=img aria-label={0}></div>",
        "<img src=tick.png title={0}>",
    ],
)
def test_a_labelled_icon_gives_its_label(icon):
    table = column(icon.format("Open"), icon.format("Shut"))
    assert (second(table), table.problems) == (["Open", "Shut"], [])


@pytest.mark.parametrize(
    ("rise", "fall"),
    [
        ("<img alt=Increase> 3.5", "<img alt=Decrease> 1.5"),
        ("3.5 <svg aria-label='trending up'></svg>", "1.5 <svg aria-label='trending down'></svg>"),
        ("<span class=sr-only>Up by</span>3.5", "<span class=sr-only>Down by</span>1.5"),
        ("<i title=up></i>+3.5", "<i title=down></i>−1.5"),
        ("<i class='bi bi-arrow-up'></i>3.5", "<i class='bi bi-arrow-down'></i>1.5"),
        ("<i class=material-icons>arrow_upward</i>3.5", "<i class=material-icons>arrow_downward</i>1.5"),
    ],
)
def test_an_arrow_gives_its_sign(rise, fall):
    assert second(column(rise, fall, header="Change")) == [3.5, -1.5]


def test_a_sign_that_a_style_sheet_prints_counts():
    assert second(styled(r".loss::before {content: '\2212'}", "<td class=loss>4", "<b class=loss>2</b>", "3")) == [
        -4,
        -2,
        3,
    ]


@pytest.mark.parametrize(
    "cells",
    [
        ("<i class='fa fa-check'></i>", "<i class='fa fa-xmark'></i>"),
        ("<img src=yes.gif>", ""),
        ("<svg><use href='#on'/></svg>", "<svg><use href='#off'/></svg>"),
        ("<i class=caret-down></i> 4", "6"),
    ],
)
def test_unlabelled_icons_that_differ_are_a_problem(cells):
    assert says(column(*cells), "icons")


@pytest.mark.parametrize(
    "cells",
    [
        ("<i class=camera></i> 4", "<i class=camera></i> 6"),
        ("<img src=fr.png> Nantes", "<img src=es.png> Vigo"),
        ("4 <i class=info title='Counted twice'></i>", "6"),
    ],
)
def test_icons_that_only_decorate_add_nothing(cells):
    table = column(*cells)
    assert (second(table) in ([4, 6], ["Nantes", "Vigo"]), table.problems) == (True, [])


@pytest.mark.parametrize("label", ["<span class=label>{}</span>", "<b>{}:</b> ", "<div>{}</div>", "<span>{}</span>: "])
def test_a_copy_of_the_header_in_each_cell_is_dropped(label):
    rows = [("Ford", "14", "3"), ("Weir", "9", ""), ("Lock", "21", "8")]
    names = ("Site", "Voles seen", "2031")
    cells = ("|".join(label.format(name) + text for name, text in zip(names, row, strict=True)) for row in rows)
    assert values(read(headed("|".join(names), *cells))) == [["Ford", 14, 3], ["Weir", 9, None], ["Lock", 21, 8]]


def test_values_that_begin_alike_are_no_copies():
    assert second(column("<b>Week</b> 1", "<b>Week</b> 2", header="Week")) == ["Week 1", "Week 2"]
    table = column("<p>100</p>", "<p>100</p><p>(40)</p>", "<p>100</p><p>(60)</p>", datatype="string")
    assert second(table) == ["100", "100 (40)", "100 (60)"]


def test_an_invisible_cell_keeps_its_place():
    table = read("<style>.off {visibility: hidden}</style>" + headed("Lot|Low|High", "K|<td class=off>1|8", "L|2|9"))
    assert (values(table), says(table, "hidden")) == ([["K", None, 8], ["L", 2, 9]], True)


@pytest.mark.parametrize(
    ("ending", "is_cut"),
    [("45", True), ("45</t", True), ("45</td></tr>\n", True), ("45</table>", False), ("45</body></html>", False)],
)
def test_a_page_that_ends_inside_a_table_is_a_problem(ending, is_cut):
    assert says(read(f"<table><tr><th>Lot<th>Bales<tr><td>K<td>120<tr><td>L<td>{ending}"), "ends inside") == is_cut


def test_any_inline_markup_keeps_every_digit_in_order():
    tags = ["b", "small", "sup", "span class=cents", "span style=display:block", "i class=x", "math", "a href=#n"]
    chance = random.Random(14)
    for _ in range(300):
        pieces = [str(chance.randrange(200)) for _ in range(chance.randint(1, 4))]
        wrappers = (chance.choice(tags) for _ in pieces)
        cell = chance.choice(["", "$"]) + "".join(
            f"<{t}>{p}</{t.split()[0]}>" for t, p in zip(wrappers, pieces, strict=True)
        )
        (table,) = kootable.extract(page(headed("Lot|Code", f"K|{cell}")), types={"Code": "string"})
        text = annotation(table, 0).text if annotation(table, 0) else second(table)[0]
        assert "".join(
            str(int(c.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))) for c in text if c.isdigit()
        ) == "".join(pieces), cell


@pytest.mark.parametrize("rowspan", [2, 3])
def test_a_rowspan_over_a_hidden_row_shifts_nothing(rowspan):
    rows = f"<tr><td rowspan={rowspan}>East<td>K<td>1<tr hidden><td>L<td>2<tr><td>M<td>3<tr><td>West<td>N<td>4"
    table = read(f"<table><tr><th>Side<th>Lot<th>Bales{rows}</table>")
    assert values(table) == [["East", "K", 1], ["East", "M", 3], ["West", "N", 4]]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("3<sup>1</sup>⁄<sub>2</sub>", 3.5),
        ("<span>2<span class=sr-only>+</span><span class=num>1</span>⁄<span class=den>4</span></span>", 2.25),
        ("<math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>", 0.75),
        ("<progress value=40 max=100></progress>", 40),
        ("<meter value=0.5></meter> 50", 50),
        ("⬇️ 3.5", -3.5),
        ("🔻2", -2),
        ("12.–", 12),
        ("NaN", None),
    ],
)
def test_other_ways_to_show_a_number(cell, value):
    assert second(column(cell, "7.5", "2"))[0] == value


@pytest.mark.parametrize(
    ("css", "is_named"),
    [
        (".on {background: url(tick.png)} .off {background: url(cross.png)}", True),
        ("td::after {content: attr(class)}", True),
        (".on {background: #eee}", False),
    ],
)
def test_what_only_a_style_sheet_draws_is_named(css, is_named):
    table = read(f"<style>{css}</style>" + headed("Plan|Backup|Seats", "K|<td class=on>|1", "L|<td class=off>|2"))
    assert ["style sheet" in problem.message for problem in table.problems] == [True] * is_named


@pytest.mark.parametrize("aside", ["<dialog>3</dialog>", "<span popover>3</span>"])
def test_what_opens_only_on_request_is_not_in_the_cell(aside):
    assert second(column(f"12{aside}", "7")) == [12, 7]


@pytest.mark.parametrize(
    ("css", "cell", "value"),
    [
        ("", "<font face=Symbol>¾</font>", None),
        ("", "<p style='font-family:Symbol'>¾</p>", None),
        ("i {font-family: 'Symbol', serif}", "<i>&#xf02d;</i>5", -5),
        ("", "<font face=Webdings>6</font>5", -5),
        ("", "<span style=\"font-family:'Wingdings 3'\">p</span>5", 5),
        ("", "<font face=Arial>1</font>5", 15),
    ],
)
def test_a_font_of_symbols_is_read_as_it_is_drawn(css, cell, value):
    table = styled(css, cell, "7", "9")
    assert (second(table), table.problems) == ([value, 7, 9], [])


def test_the_symbol_fonts_m_is_micro():
    assert column("5", "7", header="Dose (<font face=Symbol>m</font>g)").columns[1].unit == "μg"


def test_an_unknown_dingbat_is_an_icon_and_no_digit():
    table = column("<font face=Webdings>1</font>5", "<font face=Webdings>2</font>7")
    assert second(table) == [5, 7] and says(table, "icons")


@pytest.mark.parametrize(("style", "value"), [("color:transparent", 5), ("color:transparent;background-clip:text", 50)])
def test_a_transparent_digit_only_pads_a_number(style, value):
    assert second(column(f"5<span style='{style}'>0</span>", "7"))[0] == value


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("5<span style='color:#FFF'>0</span>", 5),
        ("<font color=white>9,9</font>5", 5),
        ("<span style='color: white'>50</span>", 50),
        ("<div style='background:navy'>5<span style='color:white'>0</span></div>", 50),
        ("<style>.dark{color:white}</style><b class=dark>5<span style='color:white'>0</span></b>", 50),
    ],
)
def test_a_white_digit_on_white_only_pads_a_number(cell, value):
    assert second(column(cell, "7"))[0] == value
