"""Any table that we write lints clean, and extracts to what it was."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import kootable
import pytest
from kootable import Annotation, Column, Note, Table
from kootable.convention.model.table import Cells
from tables import headed, page, read

WORDS = [
    *"Yield Plot Size Größe Урожай 収量 수확량 محصول תשואה उपज ผลผลิต Σοδειά Café 👩‍🔬".split(),
    *("R&D", "a < b", "<b>bold</b>", '"quoted"', "it's", "&amp;", "</td></table>", "{{ x }}", "<!-- no -->", "A/B"),
]
STRINGS = [*WORDS, "007", "1,234", "2024-01-02", "n/a", "-", "=1+1", "12 kg", "x²", "Total"]
HEADERS = [*WORDS, "Mass (kg)", "Sales (millions)", "%", "2024", "Note"]
UNITS = [None, None, "kg", "t", "%", "°C", "m/s", "µg/mL", "USD", "$", "ft", "h", "円", "km²"]
NOTES = {
    "*": "Estimated.",
    "†": "Größe < 5 & more.",
    "a": "推定値。",
    "b": "Revised.",
    "1": "Weighed wet.",
    "2": "Dry.",
}
ZONES = [None, UTC, timezone(timedelta(hours=9)), timezone(timedelta(hours=-3, minutes=-30))]
TYPES = ["integer", "float", "float", "string", "date", "time", "datetime"]


def draw_value(draw, kind, places, zone):
    moment = datetime(1900, 1, 1, tzinfo=zone) + timedelta(days=draw.randrange(70000), seconds=draw.randrange(86400))
    moment = draw.choice([moment, moment.replace(second=0), moment.replace(microsecond=120)])
    whole = draw.randrange(-(10 ** draw.choice([1, 4, 6, 25])), 10**6)
    return {
        "integer": whole,
        "float": Decimal(f"{whole}e-{places}"),
        "string": draw.choice(STRINGS),
        "date": moment.date(),
        "time": moment.timetz(),
        "datetime": moment,
    }[kind]


def draw_annotation(draw, kind):
    marks = tuple(draw.sample(sorted(NOTES), draw.choice([1, 1, 2])))
    annotation = Annotation("", marks, tuple(NOTES[mark] for mark in marks))
    if kind in ("integer", "float"):
        annotation.qualifier = draw.choice([None, "<", "≥", "~"])
        annotation.uncertainty = draw.choice([None, Decimal("0.50") if kind == "float" else Decimal(3)])
        if annotation.uncertainty is None:
            parts = [{"low": 1, "high": 20}, {"numerator": 6, "denominator": 31}, {"secondary": "37.5"}, {}]
            annotation = replace(annotation, **{name: Decimal(part) for name, part in draw.choice(parts).items()})
    annotation.links = draw.choice([(), (), ("https://example.org/?a=1&b=2",), ("notes.html", "mailto:a@example.org")])
    return annotation


def draw_column(draw, path, height, summaries, depth):
    kind = draw.choice(TYPES + ["table"] * (depth < 2))
    column = Column(path, kind, Cells(), Cells([None] * summaries), declared=draw.random() < 0.5)
    if kind == "table":
        column.body.values = [draw.choice([None, draw_table(draw, depth + 1)]) for _ in range(height)]
        return column
    if kind in ("integer", "float"):
        column.unit = draw.choice(UNITS if kind == "float" else [None, "$", "ft"])
        column.scale = draw.choice([None, None, None, 1000, 10**6, 10**4, 12])
        column.scale = None if column.unit == "%" else column.scale
    places, zone = draw.choice([0, 1, 2, 3, 3, 9]), draw.choice(ZONES)
    for cells, count in ((column.body, height), (column.summary, summaries)):
        cells.values = [None if draw.random() < 0.15 else draw_value(draw, kind, places, zone) for _ in range(count)]
        marked = (row for row, value in enumerate(cells.values) if value is not None and draw.random() < 0.2)
        cells.annotations = {row: draw_annotation(draw, kind) for row in marked}
    if draw.random() < 0.2:
        column.marks, column.notes = ("†",), (NOTES["†"],)
    return column


def draw_paths(draw, depth):
    """A tree of headers, whose branches differ in depth."""
    for header in draw.sample(HEADERS, draw.randint(1, 3)):
        below = draw_paths(draw, depth - 1) if depth and draw.random() < 0.4 else [[]]
        yield from ([header, *path] for path in below)


def draw_table(draw, depth=0):
    height, summaries = draw.randint(1, 2 if depth else 7), draw.choice([0, 0, 1, 2])
    stubs = []
    for name in ["Région", "地区", "Row"][-draw.randint(1, 3) :]:
        labels = sorted(draw.choices(WORDS[: draw.choice([2, len(WORDS)])], k=height))
        summary = [None if stubs else draw.choice(["Mean", "P", "合計"]) for _ in range(summaries)]
        stubs.append(Column([name], "string", Cells(labels), Cells(summary), stub=True))
    columns = [draw_column(draw, path, height, summaries, depth) for path in draw_paths(draw, 0 if depth else 2)]
    notes = [Note("legend", text, mark) for mark, text in NOTES.items()]
    notes += [
        Note(kind, draw.choice(WORDS)) for kind in ("date", "source", "description", "usage")[draw.randrange(5) :]
    ]
    caption = draw.choice(WORDS) + draw.choice(["", "", " (in thousands)", " (kg)"])
    table = Table(stubs + columns, caption=caption, notes=notes)
    if draw.random() < 0.3:
        table.groups = sorted(tuple(draw.sample(WORDS[:3], draw.randrange(3))) for _ in range(height))
    return table


def described(table, *, with_texts=False):
    def cells(part):
        values = [described(v, with_texts=with_texts) if isinstance(v, Table) else (v, str(v)) for v in part.values]
        return values, {
            row: found if with_texts else replace(found, text="") for row, found in part.annotations.items()
        }

    columns = [
        (c.name, c.path, c.type, c.unit, c.scale, c.stub, c.marks, c.notes, cells(c.body), cells(c.summary))
        for c in table.columns
    ]
    return table.caption, columns, table.notes, [record.group for record in table.records]


@pytest.mark.parametrize("seed", range(120))
def test_a_generated_table_lints_clean_and_extracts_to_itself(seed):
    draw = random.Random(seed)
    table = draw_table(draw)
    options = {"page": draw.random() < 0.3, "lang": draw.choice([None, None, "de", "ja", "fr-CH"])}
    for profile in ("koo", "paper"):
        html = kootable.generate(table, profile=profile, **options)
        assert kootable.lint(html, profile=profile) == []
        found = kootable.extract(html)[0]
        assert described(found) == described(table)
        assert found.problems == []
    # Now that the annotations have printed texts, those survive too.
    again = kootable.extract(kootable.generate(found, **options))[0]
    assert described(again, with_texts=True) == described(found, with_texts=True)


@pytest.mark.parametrize("seed", range(5))
def test_our_json_carries_everything(cli, seed):
    table = draw_table(random.Random(seed))
    as_json = cli("extract", "-", "--format", "json", stdin=kootable.generate(table))
    html = cli("generate", "-", stdin=as_json.stdout)
    assert (html.returncode, html.stderr) == (0, "")
    assert described(kootable.extract(html.stdout)[0]) == described(table)


def test_a_fragment_reads_the_same_in_a_german_page():
    table = Table([Column(["Dose"], "float", Cells([Decimal("1.250"), Decimal("2.125")]))], caption="Doses")
    found = kootable.extract(f'<html lang="de">{kootable.generate(table)}')[0]
    assert [record["Dose"] for record in found.records] == [1.25, 2.125]


LIFTS = headed("Record|Lift|kg", "World|Snatch|188", "World|Jerk|224", "World|Total|412", "Asian|Total|395")
ACCOUNTS = headed(
    "Line|2026|2025",
    *(
        "<th colspan=3>Assets",
        "<th colspan=3>Current",
        "Cash|$1,000|$900",
        "Stock|500|400",
        "Total current|1,500|1,300",
    ),
    *("<th colspan=3>Fixed", "Land|70|—", "Tools|30|20", "Total fixed|100|20", "Total assets|1,600|1,320"),
    *("<th colspan=3>Owners", "Profit per share|1.25|1.10", "Margin (%)|12.5|11"),
    before="<caption>Balance (in millions, except per share amounts)</caption>",
)
RESULTS = "<h2>Results</h2>" + headed(
    "Runner|Time|Hits|Met|Odds",
    *("Ann|3:35.1|45 (37.5%)|March 2021|1.2 (0.8–1.9)", "Bob|DNF|3–5|2021 Q3|19.4 (6/31)"),
    *("Cy|3:41.0|7|4 May 2021|2.5", "Di|4:02.5|12|2020|<data value=0.3333>0.33</data>"),
)
SPANS = headed("Plot|Spring|Summer|Autumn", "North|<td colspan=2>5|7", "River|1|2|3", "East|4|<td colspan=2>6")
SPANS_OF_TWO_UNITS = headed(
    "Crew|Worked|Wage<tr><th><th>hours<th>dollars", "Day|7.5|21.5", "Night|6.5|24.5", "Late|<td colspan=2>2,074"
)
SPANS_OF_ONE_SHARE = headed("Fund|Sum ($)|Share (%)", "Bonds|410|41", "Stock|590|59", "Yield|<td colspan=2>2.5%")


@pytest.mark.parametrize("body", [LIFTS, ACCOUNTS, RESULTS, SPANS, SPANS_OF_TWO_UNITS, SPANS_OF_ONE_SHARE])
@pytest.mark.parametrize("whole", [False, True])
def test_what_a_page_states_survives(cli, body, whole):
    table = read(body)
    as_json = cli("extract", "-", "--format", "json", stdin=page(body)).stdout
    html = kootable.generate(as_json, caption=table.title or "Untitled", page=whole)
    found = kootable.extract(html)[0]
    assert kootable.lint(html) == []
    assert (found.groups, found.summary_groups) == (table.groups, table.summary_groups)
    assert described(found)[1] == described(table)[1]


def test_a_record_of_nulls_is_not_lost():
    days = Column(["Day"], "date", Cells([date(2026, 1, 2), None]))
    table = Table([days, Column(["At"], "time", Cells([time(9), None]))], caption="Visits")
    assert kootable.extract(kootable.generate(table))[0].records[1].values == {"Day": None, "At": None}
