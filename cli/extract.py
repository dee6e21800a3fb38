"""`kootable extract`."""

import argparse
from functools import partial

from ..extractor.extract import extract_tables, why_no_table
from ..extractor.options import Options
from ..sources.source import Source
from .pages import add_page_arguments, assignments
from .tables import Found, add_output_arguments, write_tables

EXAMPLE = "kootable extract examples/harvest.html --table 0 -o harvest.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("choosing tables")
    group.add_argument("--table", metavar="INDEX|#ID", help="one table, by its index from 0 or its id")
    group.add_argument("--match", metavar="TEXT", help="tables that contain this text, in any letter case")
    group.add_argument("--all", action="store_true", help="layout tables too")
    group.add_argument("--comments", action="store_true", help="tables inside HTML comments too")
    group = parser.add_argument_group("overriding the reading")
    group.add_argument("--hidden", action="store_true", help="include hidden rows and cells")
    group.add_argument("--locale", metavar="TAG", help="settles decimal marks and day order: de, en-GB, en-US")
    group.add_argument("--header-rows", type=int, metavar="N", help="how many non-blank rows head the table")
    group.add_argument("--stub-columns", type=int, metavar="N", help="how many leading columns label its rows")
    group.add_argument("--type", action="append", metavar="COLUMN=TYPE", help="read a column as a datatype or unit")
    group.add_argument("--unit", action="append", metavar="COLUMN=UNIT", help="convert a column to this unit")
    add_output_arguments(parser)
    add_page_arguments(parser)


def _extract(options: Options, encoding: str | None, source: Source) -> Found:
    page = source.page(encoding)
    tables = extract_tables(page, options)
    return tables, "" if tables else why_no_table(page, options)


def run(arguments: argparse.Namespace) -> int:
    same = ("table", "match", "all", "comments", "hidden", "locale", "header_rows", "stub_columns")
    options = Options(
        **{name: getattr(arguments, name) for name in same},
        types=assignments(arguments.type, "--type"),
        units=assignments(arguments.unit, "--unit"),
    )
    return write_tables(arguments, partial(_extract, options, arguments.encoding), options.require_columns)
