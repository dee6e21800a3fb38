"""`generate` on Markdown tables."""

import random

import kootable
import pytest
from test_generate import read, values

TABLE = """\
| Plot | Budget | Opened |
|:--|--:|---|
| [North](https://example.org/n) | $1,200.50[^a] | 3 March 2021 |
| R\\|D | $300.00 | 1 May 2024 |
| **Total** | **$1,500.50** | |
"""
PAGE = f"# Report\n\n```\n| a |\n|---|\n| 1 |\n```\n\n## Budgets\n\n{TABLE}\nSource: the ledger\n\n[^a]: Estimated.\n"


def test_a_table_keeps_its_display_title_links_notes_and_total(cli, tmp_path):
    (tmp_path / "report.md").write_text(PAGE)
    done = cli("generate", "report.md")
    assert (done.returncode, done.stderr, kootable.lint(done.stdout)) == (0, "", [])
    (table,) = kootable.extract(done.stdout)
    assert (table.caption, list(table["Plot"]), table.summary[0]["Budget"]) == ("Budgets", ["North", "R|D"], 1500.5)
    assert table[0].annotations["Plot"].links == ("https://example.org/n",)
    assert table[0].annotations["Budget"].notes == ("Estimated.",)
    assert all(text in done.stdout for text in (">$1,200.50<", ">3 March 2021<", ">$1,500.50<", "the ledger"))
    assert cli("generate", "-", stdin=PAGE).stdout == done.stdout


@pytest.mark.parametrize(
    "content",
    [
        b"A | B\n--|--\nx | 1\n",
        b"|A|B|\r\n|-|-|\r\n|x|1|\r\n",
        "|A|B|\n|-|-|\n|x|1|".encode("utf-16"),
        b"```markdown\n|A|B|\n|-|-|\n|x|1|\n```\n",
    ],
)
def test_its_content_tells_that_it_is_markdown(content):
    assert values(read(content)) == [["x", 1]]


def test_other_files_with_bars_are_not_markdown():
    assert values(read("A|B\n-|-\nx|y\n", header_rows=1)) == [["-", "-"], ["x", "y"]]
    assert values(read('Id,Body\n7,"See\n| a |\n|---|\n| 1 |"\n', delimiter=",")) == [[7, "See | a | |---| | 1 |"]]


def test_the_comment_and_the_options_declare():
    data = (
        '<!-- kootable caption="Lots" types="stub kg" -->\n| Lot | 2026 / Mass | Zip |\n|--|--|--|\n| a | 4 | 123 |\n'
    )
    table = read(data, caption=None, types={"Zip": "string"})
    assert (table.caption, table.columns[1].path, table.columns[1].unit) == ("Lots", ["2026", "Mass"], "kg")
    assert values(table) == [["a", 4, "123"]]


def test_a_scale_in_the_prose_above_is_not_lost():
    html = kootable.generate("# Sales\n\nIn millions of dollars:\n\n| Line | 2026 |\n|--|--|\n| Kites | 12 |\n")
    assert "12 million" in html and kootable.extract(html)[0].columns[1].scale == 10**6


def test_closing_rows_can_be_made_a_summary():
    table = read("| A | B |\n|--|--|\n| x | 1 |\n| y | 2 |\n| Best | 2 |\n", summary_rows=1)
    assert (table.height, table.summary[0].values) == (2, {"A": "Best", "B": 2})


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ("Only prose.\n", 2, "a.md: there is no table"),
        ("| A | B |\n|---|\n| x | 1 |\n", 2, "a.md:1: "),
        ("| A | B |\n|--|--|\n| x | 1 | lost |\n", 0, "a.md:3: "),
        ('<!-- kootable types="stub integer" -->\n| A | B |\n|--|--|\n| x | lots |\n', 1, "a.md:4: 'lots'"),
    ],
)
def test_what_is_wrong_is_named_at_its_line(cli, tmp_path, text, status, message):
    (tmp_path / "a.md").write_text(text)
    done = cli("generate", "a.md", "--caption", "C")
    assert done.returncode == status and message in done.stderr


@pytest.mark.parametrize("seed", range(10))
def test_markdown_and_csv_give_the_same_table(seed):
    draw = random.Random(seed)
    forms = ["{:,.2f}", "${:,.0f}", "{:+.1f}%", "{:.1f} kg", "<{:.0f}"]
    chosen = draw.sample(forms, 3)
    rows = [["Plot", "One", "Two", "Six"]]
    rows += [[name, *(form.format(draw.uniform(0, 9e4)) for form in chosen)] for name in ("Ash", "Elm", "Oak")]
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    markdown = "\n".join([lines[0], "|--" * 4 + "|", *lines[1:]])
    as_csv = "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    assert kootable.generate(markdown, caption="C") == kootable.generate(as_csv, caption="C")
