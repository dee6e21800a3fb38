"""Sections, totals and notes among a table's rows, in a page and in a file alike."""

import pytest
from grids import FORMS, first_column, read_as
from kootable.spec.vocabulary import words
from tables import headed, read, rows_html

LANGUAGES = "ar cs de en es fr hi id it ja ko nl pl pt ru sv tr uk vi zh".split()
every_form = pytest.mark.parametrize("form", FORMS)
with_formatting = pytest.mark.parametrize("form", ["html", "xlsx"])


def groups(table):
    return [" > ".join(record.group) for record in table]


@every_form
def test_a_label_with_a_colon_is_a_section_and_a_total_closes_it(form):
    table = read_as(form, "Crop|Beds / Fruit:| / Fig|2 / Plum|3 / Subtotal|5 / Hay|1 / Roots:| / Beet|4")
    assert (groups(table), first_column(table.summary)) == (["Fruit:", "Fruit:", "", "Roots:"], ["Subtotal"])


@with_formatting
@pytest.mark.parametrize("row", ["Fruit|<|<", "Fruit|<|", "**Fruit||"])
def test_a_spanning_or_bold_label_is_a_section(form, row):
    assert groups(read_as(form, f"Crop|Beds|Rows / Hay|1|1 / {row} / Fig|2|3")) == ["", "Fruit"]


@every_form
@pytest.mark.filterwarnings("ignore:.*read as sections")
def test_plain_labels_that_open_the_body_and_come_again_are_sections(form):
    assert groups(read_as(form, "Crop|Beds|Rows / Fruit|| / Fig|2|3 / Roots|| / Beet|4|5")) == ["Fruit", "Roots"]


@every_form
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "sketch",
    [
        "Crop|Beds|Rows / Fig|| / Plum|2|3 / Beet|4|5",
        "Crop|Beds|Rows / Hay|1|1 / Fig|| / Plum|2|3 / Kale|| / Beet|4|5",
        "Crop|Beds / Fig| / Plum|2 / Kale| / Beet|4",
        "Crop|Beds|Rows / Fig|| / Plum|| / Kale|| / Beet|4|5",
        "Day|Beds|Rows / 2026-01-01|| / 2026-01-02|2|3 / 2026-01-03|| / 2026-01-04|4|5",
        "Crop|Beds / Hay:|1 / Fig:| / Plum:|2",
        "**Crop|**Soil / Hay|wet / |Dry: / Plum|sand",
        "Crop|Beds / Hay|1 / Fig:|",
        "Crop|Beds / Hay|1 / Note book|",
        "Crop|Beds / Hay|1 / | / Winter wheat|",
        "Crop|Beds / Hay|1 / Wheat sown in the autumn|",
        "Crop|Beds / Hay|1 / Source: a spring| / Plum|2",
        "Crop|Beds / Hay|1 / *|",
    ],
)
def test_a_record_with_few_values_stays_a_record(form, sketch):
    table = read_as(form, sketch)
    assert (len(table), table.notes) == (sketch.replace(" / | / ", " / ").count(" / "), [])


@with_formatting
def test_a_label_beside_or_over_a_span_is_a_record(form):
    assert len(read_as(form, "Crop|Beds / Hay|1 / **Fig|^ / Plum|2")) == 3
    assert len(read_as(form, "Crop|Beds / Hay|1 / Fig:| / ^|2")) == 3


def test_sections_that_the_markup_states():
    assert groups(read(headed("Crop|Beds", "<td scope=rowgroup>Fruit|", "Fig|2"))) == ["Fruit"]
    assert groups(read(headed("Crop|Beds", "<th>Fruit|", "Fig|2"))) == ["Fruit"]
    bodies = (
        f"<tbody>{rows_html('Beet|4')}<tbody>{rows_html('<th colspan=2>Leaves')}<tbody>{rows_html('Kale|1')}</table>"
    )
    table = read(headed("Crop|Beds", "<th colspan=2>Fruit", "Fig|2").replace("</table>", bodies))
    assert groups(table) == ["Fruit", "", "Leaves"]


def test_in_a_declared_table_only_a_full_span_is_a_section_or_a_note():
    cols = '<col class="datatype-stub"><col class="datatype-integer" span=2>'
    rows = (
        "<td colspan=3>Fruit",
        "Dry:||",
        "Crop|Beds|Rows",
        "<td colspan=2>Fig|",
        "Source: me||",
        "<td colspan=3>End",
    )
    table = read(headed("Crop|Beds|Rows", *rows, before=cols))
    assert (first_column(table), set(groups(table))) == (["Dry:", "Crop", "Fig", "Source: me"], {"Fruit"})
    assert [note.text for note in table.notes] == ["End"]


@every_form
@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("Source: the gardener|", 1),
        ("Source 2026 census|", 1),
        ("Note that beds differ widely|", 1),
        ("† Under glass|", 1),
        ("※ビニールハウスで栽培したもの|", 1),
        ("| / Counted by hand.|", 1),
        ("| / All beds were counted|", 1),
        ("Notes:| / Beds vary| / Rows too|", 3),
    ],
)
def test_closing_lines_are_notes(form, lines, count):
    table = read_as(form, f"Crop|Beds / Hay|1 / Fig| / {lines}")
    assert (first_column(table), len(table.notes)) == (["Hay", "Fig"], count)


@with_formatting
def test_a_spanning_line_is_a_note_only_at_the_end(form):
    table = read_as(form, "Crop|Beds|Rows / Hay|1|2 / Fallow|<|< / Fig|| / Counted twice|<|< / a|<|<")
    assert (groups(table), len(table.notes)) == (["", "Fallow"], 2)


@pytest.mark.parametrize(
    ("row", "is_note"),
    [
        ("(1)|Under glass|<", True),
        ("Source|The gardener|<", True),
        ("Fig|none grown|<", False),
        ("Source of seed|The gardener|<", False),
        ("(1)|Under glass|", False),
    ],
)
def test_a_mark_beside_a_wide_text_is_a_note(row, is_note):
    assert len(read_as("html", f"Crop|Beds|Rows / Hay|1|2 / {row}").notes) == is_note


def test_a_table_of_notes_alone_keeps_its_first_row():
    assert len(read_as("html", "Source: one| / Source: two|", stub_columns=0)) == 1


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("Counted by hand||", "description"),
        ("<th colspan=3>Counted by hand", "description"),
        ("<td class=source>The gardener|<td>and her son|", "source"),
        ("Source|<td colspan=2>The gardener", "source"),
        ("Source|The gardener|", None),
        ("Best|<td colspan=2>Hay", None),
        ("<td class=date>Total|1|2", None),
        ("<th>Total||", None),
        ("7||", None),
        ("|many|", None),
    ],
)
def test_a_footer_row_is_a_note_or_a_summary(row, kind):
    table = read(headed("Crop|Beds|Rows", "Hay|1|2", foot=rows_html(row)))
    assert ([note.kind for note in table.notes], len(table.summary)) == (([kind], 0) if kind else ([], 1))


def test_a_header_repeated_in_the_footer_is_dropped():
    table = read(headed("Crop|Beds", "Crop|1", foot=rows_html("Crop|Beds", "Total|1")))
    assert (first_column(table), first_column(table.summary)) == (["Crop"], ["Total"])


@every_form
@pytest.mark.filterwarnings("ignore:.*does not add up", "ignore:.*no note explains")
@pytest.mark.parametrize(
    ("body", "summary"),
    [
        ("Hay|10 / Fig|20 / Total|30", ["Total"]),
        ("TOTAL:|30 / Hay|10 / Fig|20", ["TOTAL:"]),
        ("Hay|10 / Total|10", ["Total"]),
        (
            "Hay|10 / Fig|20 / Sub-total|30 / Oats|5 / Rye|6 / Sub total|11 / Grand total|41",
            ["Sub-total", "Sub total", "Grand total"],
        ),
        ("Hay|10 / Fig|20 / Total crops|30", ["Total crops"]),
        ("Hay|10 / Fig|20 / Kosten gesamt|30", ["Kosten gesamt"]),
        ("Hay|10 / Fig|20 / 資産合計|30", ["資産合計"]),
        ("Hay|10 / Fig|20 / 合 計|30", ["合 計"]),
        ("Hay|10 / Fig|– / Oats|20 / Total|30", ["Total"]),
        ("Hay|100.4 / Fig|200.4 / Total|300.9", ["Total"]),
        ("Hay|-100 / Fig|-200 / Total|-301", ["Total"]),
        ("Hay|10 / Fig|20 / Average|99", ["Average"]),
        ("Hay|10 / Fig|21 / Media|16", ["Media"]),
        ("Hay|wet / Fig|dry / Total|mixed", ["Total"]),
        ("Hay|100.4 / Fig|200.4 / Total|301.0", []),
        ("Hay|10 / Fig|20 / Total|31", []),
        ("Hay|10 / Fig|20 / Total|20", []),
        ("Hay|0 / Fig|0 / Total|0", []),
        ("Hay|10 / Fig|20 / Total|", []),
        ("Hay|10 / Fig|20 / Totality|30", []),
        ("Hay|10 / Fig|20 / Opossum|30", []),
        ("Hay|10 / Fig|20 / 時計|30", []),
        ("Hay|wet / Fig|dry / Total eclipse|rare", []),
        ("Hay|10 / Average|15 / Fig|20", []),
        ("Hay|10 / Media|15 / Fig|20", []),
        ("Banks|10 / Mining|21 / Media|17", []),
        ("Banks|10 / Mining|10 / Media|10", []),
        ("Total hay|10 / Total figs|20 / Total|30", []),
    ],
)
def test_a_total_is_proven_by_its_sum(form, body, summary):
    assert first_column(read_as(form, f"Crop|Beds / {body}").summary) == summary


@with_formatting
def test_a_closing_total_that_is_set_apart_need_not_add_up(form):
    assert first_column(read_as(form, "Crop|Beds / Hay|10 / Fig|20 / **Total|99").summary) == ["Total"]
    table = read_as(form, "Site|Crop|Beds / Hill|Hay|10 / Hill|Fig|20 / Total|<|99")
    assert list(table.summary[0].values.values()) == ["Total", None, 99]
    assert read_as(form, "Crop|Beds / Hay|10 / **Total|99 / Fig|20").summary == []


def test_the_label_is_the_rows_first_text_and_a_stub_proves_nothing():
    assert len(read_as("html", "Rank|Crop|Beds / 1|Hay|10 / 2|Fig|20 / |Total|30").summary) == 1
    assert read_as("html", "Rank|Lot|Beds / a|1|10 / b|2|20 / Total|3|99", stub_columns=2).summary == []


def test_a_long_run_is_checked_whole_when_the_total_closes_or_opens_it():
    rows = [f"Bed {n}|2" for n in range(600)]
    for body in ([*rows, "Total|1200"], ["Total|1200", *rows]):
        assert len(read(headed("Crop|Rows", *body)).summary) == 1


@pytest.mark.parametrize(("label", "problems"), [("Total", 1), ("Subtotal", 1), ("Total protein", 0), ("Media", 0)])
def test_only_a_plain_total_that_fails_is_a_problem(label, problems):
    assert len(read_as("html", f"Crop|Beds / Hay|10 / Fig|20 / {label}|99").problems) == problems


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_totals_subtotals_and_averages(language):
    averages = words("totals.average", language) + words("totals.mean", language)
    for listed, value in (
        (words("totals.total", language), 30),
        (words("totals.subtotal", language), 30),
        (averages, 15),
    ):
        assert listed
        for word in listed:
            assert len(read(headed("A|B", "x|10", "y|20", f"{word.capitalize()}|{value}")).summary) == 1, word
