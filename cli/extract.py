"""`kootable extract`."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from ..extractor.extract import extract_tables
from ..extractor.options import Options
from ..extractor.selection import why_no_table
from ..page.source import Source
from ..sources.inputs import page_of
from ..support.errors import SchemaMismatchError
from .pages import add_page_arguments, assignments
from .tables import Found, add_output_arguments, write_tables

if TYPE_CHECKING:
    from ..extractor.contracts.contract import Contract

EXAMPLE = "kootable extract examples/harvest.html --table 0 -o harvest.csv"
READING_OPTIONS = ("table", "match", "title", "hidden", "locale", "header_rows", "stub_columns", "missing")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    choosing, overriding = add_reading_arguments(parser)
    choosing.add_argument("--all", action="store_true", help="layout tables too")
    choosing.add_argument("--comments", action="store_true", help="tables inside HTML comments too")
    choosing.add_argument("--schema", metavar="FILE", help="the table that this schema describes, held to it")
    choosing.add_argument("--list", action="store_true", help="one line per table: its index, title, size and columns")
    overriding.add_argument("--apply-scale", action="store_true", help="multiply each value by its scale")
    overriding.add_argument("--unit", action="append", metavar="COLUMN=UNIT", help="convert a column to this unit")
    add_output_arguments(parser)
    add_page_arguments(parser)


def add_reading_arguments(parser: argparse.ArgumentParser) -> tuple[argparse._ArgumentGroup, argparse._ArgumentGroup]:
    """The options that `schema` shares, in their two groups."""
    choosing = parser.add_argument_group("choosing tables")
    choosing.add_argument("--table", metavar="INDEX|#ID", help="one table, by its index from 0 or its id")
    choosing.add_argument("--match", metavar="TEXT", help="tables whose title or cells contain this, in any case")
    choosing.add_argument("--title", metavar="TEXT", help="tables whose title is this, or else contains it")
    group = parser.add_argument_group("overriding the reading")
    group.add_argument("--render", action="store_true", help="read the page as Chromium shows it, scripts run")
    group.add_argument("--hidden", action="store_true", help="include hidden rows and cells")
    group.add_argument("--locale", metavar="TAG", help="settles decimal marks and day order: de, en-GB, en-US")
    group.add_argument("--header-rows", type=int, metavar="N", help="how many non-blank rows head the table")
    group.add_argument("--stub-columns", type=int, metavar="N", help="how many leading columns label its rows")
    group.add_argument("--type", action="append", metavar="COLUMN=TYPE", help="read a column as a datatype or unit")
    group.add_argument("--scale", action="append", metavar="COLUMN=N", help="a column's scale: 1000 for thousands")
    group.add_argument("--missing", action="append", metavar="WORD", help="a word that means no value")
    return choosing, group


def _extract(options: Options, contract: "Contract | None", render: bool, source: Source) -> Found:
    page = page_of(source, render=render)
    try:
        tables = extract_tables(page, options, contract)
    except SchemaMismatchError as error:
        return Found([], error=str(error))
    return Found(tables, "" if tables else why_no_table(page, options))


def run(arguments: argparse.Namespace) -> int:
    options = Options(
        **{name: getattr(arguments, name) for name in (*READING_OPTIONS, "all", "comments", "apply_scale")},
        scales=assignments(arguments.scale, "--scale"),
        types=assignments(arguments.type, "--type"),
        units=assignments(arguments.unit, "--unit"),
    )
    contract = None
    if arguments.schema is not None:
        from ..extractor.contracts.loading import load_contract

        contract = load_contract(arguments.schema)
    job = partial(_extract, options, contract, arguments.render)
    if arguments.list:
        from .listing import list_tables

        return list_tables(arguments, job)
    return write_tables(arguments, job, options.require_columns)
