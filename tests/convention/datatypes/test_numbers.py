from decimal import Decimal

import pytest
from tables import annotation, column, headed, read, second, values


@pytest.mark.parametrize(
    ("lang", "cells", "expected"),
    [
        ("en", ["1,204", "17"], [1204, 17]),
        ("en", ["2,5", "0,75", "11,2"], [2.5, 0.75, 11.2]),
        ("de", ["1.204", "17"], [1204, 17]),
        ("de", ["1,204", "17"], [1.204, 17]),
        ("de", ["0.125", "1.250"], [0.125, 1.25]),
        ("de-CH", ["1’204.50", "3.10"], [1204.5, 3.1]),
        ("en-IN", ["12,34,567", "1,000"], [1234567, 1000]),
        ("fr", ["1&nbsp;204,5", "12&#8239;000"], [1204.5, 12000]),
        (None, ["1,204", "17"], [1204, 17]),
        ("en", ["−3", "+4", "–5", ".5"], [-3, 4, -5, 0.5]),
        ("en", ["(1,200)", "340"], [-1200, 340]),
        ("ja", ["▲12", "△3", "１，２００"], [-12, -3, 1200]),
        ("ar", ["١٢", "٣٤٥"], [12, 345]),
        ("en", ["3.2 × 10⁴", "1.5e-3", "2 x 10<sup>−2</sup>"], [32000, 0.0015, 0.02]),
        ("en", ["4", "—", "..", ":", "n/a", ""], [4, None, None, None, None, None]),
        ("en", ["18446744073709551617", "1"], [18446744073709551617, 1]),
        ("en", ["0.12345678901234567890123", "1"], [Decimal("0.12345678901234567890123"), 1]),
    ],
)
def test_numbers(lang, cells, expected):
    assert second(column(*cells, lang=lang)) == expected


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Code", ["0042", "1300"]),
        ("Build", ["3.8", "3.9", "3.10"]),
        ("Version", ["1.2", "2.0"]),
        ("Host", ["192.168.100.200", "172.116.200.100"]),
        ("Phone", ["555 123 456", "555 987 654"]),
        ("Line", ["+15550100123", "+15550100456"]),
        ("Score", ["2-1", "0-3"]),
        ("Lanes", ["1,2", "3", "4,6"]),
        ("Lanes", ["1,2,3", "4"]),
        ("Part", ["12E3", "45E1"]),
        ("Class", ["6a", "6b", "7a"]),
        ("Era", ["1980s", "1990s"]),
        ("Network", ["4G", "5G"]),
        ("Error", ["(0.11)", "(0.25)"]),
        ("Stars", ["***", "**"]),
    ],
)
def test_codes_stay_as_printed(header, cells):
    assert second(column(*cells, header=header)) == cells


def test_markup_never_glues_digits():
    assert second(column("12<br>345", "6")) == ["12 345", "6"]
    assert second(column("10<sup>3</sup>", "6")) == ["10³", "6"]
    assert second(column("<s>20</s> 150", "6")) == [150, 6]
    assert second(column("$12<sup>99</sup>", "$6")) == [12.99, 6]
    assert second(column('<span style="position:absolute;left:-9999px">99</span>5', "6")) == [5, 6]
    assert second(column("101<sub>2</sub>", "6")) == ["101₂", "6"]
    assert second(column('41<span style="vertical-align:super">2</span>', "6")) == [41, 6]
    assert second(column('41<a href="#n2">2</a>', "6")) == [41, 6]


@pytest.mark.parametrize(
    ("lang", "cells", "advice"),
    [
        (None, ["1.204", "3.500"], "locale="),
        ("en", ["1.5", "2,5"], "locale="),
        ("en", ["1,204", "12,34"], "locale="),
        ("en", ["1", "2", "closed", "closed"], "types="),
        ("en", ["-5", "(3)"], "types="),
    ],
)
def test_what_the_page_does_not_settle_stays_text_and_says_why(lang, cells, advice):
    table = column(*cells, lang=lang)
    assert second(table) == cells
    assert [(advice in problem.message, problem.severity) for problem in table.problems] == [(True, "warning")]


def test_other_columns_decide_only_without_a_language_and_locale_outranks_both():
    html = headed("Town|People|Area", "Ash|1.204|2,5", "Elm|3.500|14,25")
    assert values(read(html, None))[0] == values(read(html, "de"))[0] == ["Ash", 1204, 2.5]
    assert values(read(html, "en"))[0] == ["Ash", "1.204", 2.5]
    assert values(read(html, "en", locale="en-US"))[0] == ["Ash", 1.204, 2.5]


def test_prose_casts_doubt_but_never_settles_a_comma():
    prose = (
        "<p>La generación neta del sistema eléctrico nacional se publica cada hora junto con la demanda del país.</p>"
    )
    assert second(read(prose * 3 + headed("Zona|Carga", "Norte|2,759", "Sur|1,204"), None)) == ["2,759", "1,204"]


def test_a_declared_float_is_a_misfit_where_the_prose_casts_doubt():
    prose = "<p>Масса каждого ноутбука указана без блока питания и упаковки, по данным производителя на конец года.</p>"
    table = read(prose * 3 + headed("Модель|Масса", "Один|1,350 кг"), None, types={"Масса": "kg"})
    assert (second(table), table.problems[0].severity) == ([None], "error")


def test_standard_errors_in_brackets_are_not_negative():
    table = read(headed("Term|Model", "Age|0.52", "|(0.11)", "Wage|1.30", "|(0.25)"))
    assert second(table) == ["0.52", "(0.11)", "1.30", "(0.25)"]


def test_bounds_and_uncertainties_are_annotated():
    table = column("&lt;0.1", "≥ 5", "7.2 ± 0.3", "~4")
    assert second(table) == [0.1, 5, 7.2, 4]
    assert [annotation(table, row).qualifier for row in range(4)] == ["<", "≥", None, "~"]
    assert annotation(table, 2).uncertainty == Decimal("0.3")


def test_a_note_can_define_a_missing_sign():
    assert second(column("x", "-999", "-123", "F", note="x = suppressed; -999 means no data; F too unreliable")) == [
        None,
        None,
        -123,
        None,
    ]
    assert second(column("1", "2<sup>1</sup>", note="1 Not available before May")) == [1, 2]


def test_a_misfit_is_null_keeps_its_text_and_is_located(cli, tmp_path):
    (tmp_path / "p.html").write_text(
        '<table><caption>C</caption><col class="datatype-stub"><col class="datatype-integer">\n'
        "<tr><th>K<th>N\n<tr><th>a<td>4\n<tr><th>b<td>many\n<tr><th>c<td>2.5\n</table>"
    )
    done = cli("extract", "p.html")
    table = done.json["tables"][0]
    assert done.returncode == 1
    assert [record["values"]["N"] for record in table["records"]] == [4, None, None]
    assert table["records"][1]["annotations"]["N"]["text"] == "many"
    assert [(problem["line"], problem["column"]) for problem in table["problems"]] == [(4, 10), (5, 10)]


def test_json_keeps_the_printed_digits(cli):
    assert '"N": 4.50' in cli("extract", "-", stdin=headed("K|N", "a|4.50", "b|1")).stdout


def test_type_overrides_inference():
    assert second(column("007", "12", types={"Amount": "integer"})) == [7, 12]
    assert second(column("7", "12", types={"Amount": "string"})) == ["7", "12"]


@pytest.mark.parametrize(
    ("header", "cells", "measure"),
    [
        ("Sum", ["$1.5m", "$2m"], ("$", 10**6)),
        ("Viewers", ["4.2M", "3.9M"], (None, 10**6)),
        ("Length of sales floor", ["4.2m", "3.9m"], ("m", None)),
        ("Gain", ["2x", "3x"], ("x", None)),
        ("Price", ["PHP 45", "PHP 50"], ("PHP", None)),
        ("Engine", ["PHP 7", "PHP 8"], (None, None)),
    ],
)
def test_letters_beside_a_number_are_read_by_their_header(header, cells, measure):
    found = column(*cells, header=header).columns[1]
    assert (found.unit, found.scale) == measure


def test_a_scale_word_in_a_cell_belongs_to_the_pages_language():
    assert column("2 Billion", lang="de").columns[1].scale == 10**12


def test_a_few_cells_with_the_other_mark_are_typos_and_many_are_a_doubt():
    many = [f"{n}.5" for n in range(6)]
    assert second(column(*many, "7,25"))[-2:] == [5.5, None]
    assert second(column(*many[:3], "7,25"))[-1] == "7,25"
    assert second(column("1,5", "2,125")) == [1.5, 2.125]


def test_a_sign_proves_that_an_e_is_an_exponent():
    assert second(column("12E3", "4E-1")) == [12000, 0.4]


def test_a_typo_needs_a_sign_of_a_quantity():
    cells = "41", "4x1", "52", "63"
    assert second(column(*cells, header="Mass (kg)"))[1] is None
    assert second(column(*cells, header="Amount"))[1] is None
    assert second(column("1,041", *cells[1:], header="Other"))[1] is None
    assert second(column(*cells, header="Sales code")) == second(column(*cells, header="Other")) == [*cells]


def test_decimals_that_are_not_in_version_order_are_numbers():
    assert second(column("2.10", "2.9", "2.5", "2.75", header="Other")) == [2.1, 2.9, 2.5, 2.75]


def test_a_summary_of_integers_keeps_its_decimals():
    cols = '<col class="datatype-stub"><col class="datatype-integer">'
    table = read(headed("Plot|Trees", "A|3", "B|4", before=cols, foot="<tr><th>Total<td>7<tr><th>Mean<td>3.50"))
    assert [repr(value) for value in table.columns[1].summary.values] == ["7", "Decimal('3.50')"]


def test_english_does_not_follow_a_countrys_decimal_comma_unasked():
    table = column("1,234", "2,500", lang="en-DK")
    assert second(table) == ["1,234", "2,500"] and "locale=" in table.problems[0].message
    assert second(column("1,25", "2,500", lang="en-DK")) == [1.25, 2.5]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("1·5", "12·25", "0·03"), [1.5, 12.25, 0.03]),
        (("2·10³", "4·10⁻²", "5·10"), [2000, 0.04, 5.1]),
        (("1.2 × 10−5", "3×10-8", "0.04"), [1.2e-5, 3e-8, 0.04]),
        (("1·2·3", "4·5·6", "12·3·4"), ["1·2·3", "4·5·6", "12·3·4"]),
        (("1.2 x 103", "3.4 x 104"), ["1.2 x 103", "3.4 x 104"]),
    ],
)
def test_middle_dots_and_exponents_that_lost_their_height(cells, values):
    assert second(column(*cells)) == values


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("1.2 bn", "850 m", "95 m"), [1_200_000_000, 850_000_000, 95_000_000]),
        (("1.2M", "980K", "640"), [1_200_000, 980_000, 640]),
        (("1.5G", "700M", "12K"), ["1.5G", "700M", "12K"]),
        (("12M", "4K", "7B"), ["12M", "4K", "7B"]),
    ],
)
def test_a_letter_is_a_scale_among_other_scales(cells, values):
    assert second(column(*cells, header="Result", apply_scale=True)) == values


def test_a_second_number_shows_its_cells_decimal_mark():
    table = column("1.204 (3,5)", "2.310 (4,25)", lang="")
    assert (second(table), annotation(table, 0).secondary) == ([1204, 2310], 3.5)


def test_a_range_in_brackets_keeps_its_first_digit():
    found = annotation(column("(12.5, 14.0)", "(10.1, 11.9)", header="95% CI"), 0)
    assert (found.low, found.high) == (12.5, 14.0)


@pytest.mark.parametrize(
    ("lang", "cell", "value"),
    [
        ("ja", "1億2,000万円", 120_000_000),
        ("ja", "３兆５００億円", 3_050_000_000_000),
        ("ja", "1万2000円", 12_000),
        ("ko", "1억 2천만", 120_000_000),
        ("zh", "1万2", None),
        ("ja", "1万2億円", None),
    ],
)
def test_a_number_in_several_parts_is_their_sum(lang, cell, value):
    assert second(column(cell, "1,500", "2,500", lang=lang, apply_scale=True))[0] == value


@pytest.mark.parametrize("lang", ["de", "en", ""])
@pytest.mark.parametrize("cells", [("1.299,–", "950,–"), ("€ 1.299,-", "€ 950,-"), ("1,299.-", "950.-")])
def test_the_sign_for_no_cents_shows_the_decimal_mark(lang, cells):
    assert second(column(*cells, lang=lang)) == [1299, 950]
