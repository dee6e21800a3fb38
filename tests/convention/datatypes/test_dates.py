import pytest
from tables import annotation, column, headed, read, second


def iso(table):
    return [value.isoformat() if hasattr(value, "isoformat") else value for value in second(table)]


@pytest.mark.parametrize(
    ("lang", "cell", "expected"),
    [
        ("en", "2021-03-04", "2021-03-04"),
        ("en-GB", "2021/03/04", "2021-03-04"),
        ("en-GB", "03/04/2021", "2021-04-03"),
        ("en-US", "03/04/2021", "2021-03-04"),
        ("de", "3.4.2021", "2021-04-03"),
        ("en", "Sept. 3, 2021", "2021-09-03"),
        ("en", "Wednesday, the 3rd of March 2021", "2021-03-03"),
        ("en", "3<sup>rd</sup> March 2021", "2021-03-03"),
        ("de", "3. März 2021", "2021-03-03"),
        ("fr", "1er août 2021", "2021-08-01"),
        ("es", "3 de marzo de 2021", "2021-03-03"),
        ("ru", "3 марта 2021 г.", "2021-03-03"),
        ("ko", "2021년 3월 4일", "2021-03-04"),
        ("ja", "令和３年３月４日", "2021-03-04"),
        ("zh", "2021年3月4日", "2021-03-04"),
        ("en", "2:05 pm", "14:05:00"),
        ("en", "12 a.m.", "00:00:00"),
        ("en", "March 3, 2021 at 9:30 AM", "2021-03-03T09:30:00"),
        ("en", "2021-03-03 09:30 UTC+9", "2021-03-03T09:30:00+09:00"),
        ("en", "2021-03-03T09:30:00.25Z", "2021-03-03T09:30:00.250000+00:00"),
    ],
)
def test_dates_and_times(lang, cell, expected):
    assert iso(column(cell, header="When", lang=lang)) == [expected]


@pytest.mark.parametrize("cell", ["3 March", "1.5.21", "2021-02-30", "2-1", "9:30 EST", "3:45", "25:10"])
def test_nothing_is_made_up(cell):
    assert iso(column(cell, header="When")) == [cell]
    declared = column(cell, datatype="date")
    assert (second(declared), len(declared.problems)) == ([None], 1)


def test_durations_are_not_times_of_day():
    assert iso(column("03:45", "04:10", header="Length")) == ["03:45", "04:10"]
    assert iso(column("8:15", "17:40", header="Departs")) == ["08:15:00", "17:40:00"]


def test_order_follows_the_column_then_the_table():
    assert iso(column("03/04/2021", "25/04/2021", lang="en-US")) == ["2021-04-03", "2021-04-25"]
    assert iso(read(headed("Job|From|To", "Dig|03/04/2021|25/04/2021")))[0] == "2021-04-03"


def test_bare_english_never_settles_the_order():
    table = column("03/04/2021", "05/06/2021")
    assert iso(table) == ["03/04/2021", "05/06/2021"]
    assert "locale=" in table.problems[0].message
    assert iso(column("03/04/2021", locale="en-GB")) == ["2021-04-03"]
    assert column("03/04/2021", datatype="date").problems[0].severity == "error"


def test_marks_and_gaps_in_dates():
    table = column("2021-03-04<sup>a</sup>", "—", note="<sup>a</sup> Planned.")
    assert (iso(table), annotation(table, 0).notes) == (["2021-03-04", None], ("Planned.",))


def test_the_columns_own_cells_outrank_the_locale_and_the_other_columns():
    assert iso(column("03/04/2021", "25/04/2021", locale="en-US"))[0] == "2021-04-03"
    table = read(headed("Job|From|To", "Dig|03/04/2021|04/25/2021", "Sow|25/04/2021|04/26/2021"))
    assert iso(table)[0] == "2021-04-03"


def test_a_declared_date_that_reads_both_ways_says_so():
    assert "day or the month first" in column("03/04/2021", datatype="date").problems[0].message
    assert "is not a date" in column("2021-02-30", datatype="date").problems[0].message


def test_free_form_english_dates():
    assert iso(column("Tue., on the 3rd of March 2020", header="When")) == ["2020-03-03"]
    assert iso(column("3 pm March 2020", header="When")) == ["3 pm March 2020"]


def test_only_a_declared_column_reads_eight_digits_as_a_date():
    assert iso(column("20210304", datatype="date")) == ["2021-03-04"]
    assert second(column("20210304", "2021-03-05", "2021-03-06", header="When"))[0] is None


def test_an_offset_after_seconds_is_a_zone():
    assert iso(column("2021-03-04 09:30:00-05:00", header="When")) == ["2021-03-04T09:30:00-05:00"]


@pytest.mark.parametrize(
    ("lang", "cell", "is_date"),
    [
        ("fa", "1402-07-15", False),
        ("fa", "2023-07-15", True),
        ("en", "1402-07-15", True),
        ("ja-u-ca-japanese", "2023-07-15", False),
    ],
)
def test_a_year_may_be_of_the_languages_own_calendar(lang, cell, is_date):
    assert (column(cell, header="When", lang=lang).columns[1].type == "date") == is_date


@pytest.mark.parametrize(("header", "cell"), [("Part", "2021-04"), ("Lot", "7021-04")])
def test_a_code_is_no_month(header, cell):
    assert second(column(cell, header=header)) == [cell]
