"""`kootable generate`."""

import argparse
import sys
from pathlib import Path

from ..convention.model.profiles import PROFILES
from ..formats.files import refuse_overwriting
from ..generator.generation import read_tables, write_html
from ..page.source import Source
from ..support.errors import KootableError
from ..support.limits import MAX_PAGE_BYTES
from .console import FINE, PAGES_HAVE_ERRORS, say
from .pages import assignments
from .text_output import write_text

EXAMPLE = "kootable generate examples/orchard.csv --page -o orchard.html"
_READING = (
    "caption",
    "table",
    "locale",
    "lang",
    "encoding",
    "delimiter",
    "header_rows",
    "stub_columns",
    "summary_rows",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        nargs="?",
        metavar="DATA",
        help="a CSV, TSV, Markdown, XLSX, Parquet, Arrow or JSON file, or - for stdin",
    )
    group = parser.add_argument_group("the table")
    group.add_argument("--caption", metavar="TEXT", help="what the table shows (default: the data's title)")
    group.add_argument("--column", action="append", metavar="NAME=TYPE", help="a column of a blank table")
    group.add_argument("--type", action="append", metavar="COLUMN=TYPE", help="a column's datatype or unit")
    group.add_argument(
        "--show", action="append", metavar="COLUMN=PATTERN", help="a CLDR pattern, such as '#,##0.00' or 'd MMM y'"
    )
    group.add_argument(
        "--note", action="append", metavar="KIND=TEXT", help="a note: date, source, description, legend or usage"
    )
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", metavar="PATH", help="write to this file")
    group.add_argument("--page", action="store_true", help="a whole, styled document, not a fragment")
    group.add_argument("--jinja", action="store_true", help="a Jinja template that loops over `rows`")
    group.add_argument("--profile", choices=PROFILES, default="koo", help="paper adds widths and puts tfoot first")
    group.add_argument(
        "--lang", metavar="TAG", help="the table's language, for separators and month names (default: --locale)"
    )
    group = parser.add_argument_group("reading the data")
    group.add_argument("--table", metavar="NAME|INDEX", help="a workbook's sheet, or one table of several")
    group.add_argument("--locale", metavar="TAG", help="settles decimal marks and day order: de, en-GB, en-US")
    group.add_argument("--encoding", metavar="NAME", help="the text's encoding (default: detected)")
    group.add_argument("--delimiter", metavar="CHAR", help="what separates fields, or `tab` (default: detected)")
    group.add_argument("--header-rows", type=int, metavar="N", help="how many non-blank rows head the table")
    group.add_argument("--stub-columns", type=int, metavar="N", help="how many leading columns label its rows")
    group.add_argument("--summary-rows", type=int, metavar="N", help="how many closing rows are totals or the like")


def _note(option: str) -> tuple[str, str]:
    kind, equals, text = option.partition("=")
    if not (equals and text.strip()):
        raise KootableError(f"--note {option}: write it as KIND=TEXT, such as 'source=Own survey'")
    return kind.strip().lower(), text


def _column(option: str) -> tuple[str, str]:
    name, equals, datatype = option.rpartition("=")
    return (name, datatype) if equals else (option, "")


def _source(name: str | None, output: str | None) -> Source | None:
    if name == "-":
        return Source(name, content=sys.stdin.buffer.read(MAX_PAGE_BYTES + 1))
    refuse_overwriting(output, [name] if name else [], "-o would overwrite the data")
    return None if name is None else Source(name, path=Path(name))


def run(arguments: argparse.Namespace) -> int:
    source = _source(arguments.data, arguments.output)
    tables = read_tables(
        source,
        [*map(_column, arguments.column or ())],
        assignments(arguments.type, "--type"),
        [*map(_note, arguments.note or ())],
        lambda message: say(f"kootable: warning: {message}"),
        **{name: getattr(arguments, name) for name in _READING},
    )
    look = {name: getattr(arguments, name) for name in ("page", "jinja", "profile")}
    look |= {"lang": arguments.lang or arguments.locale, "show": assignments(arguments.show, "--show")}
    write_text(write_html(tables, is_blank=source is None, **look), arguments.output)
    problems = [problem for table in tables for problem in table.problems]
    for problem in problems:
        say(f"kootable: error: {problem.message}; mend the value, or choose another --type")
    return PAGES_HAVE_ERRORS if problems else FINE
