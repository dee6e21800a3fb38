"""`kootable mine`."""

import argparse
from functools import partial

from ..extractor.options import Options
from ..extractor.records.mine import mine_tables, with_nested
from ..formats.output import Output
from ..formats.writers.base import Settings
from ..page.source import Source
from ..sources.inputs import page_of
from .pages import add_page_arguments, assignments
from .tables import Found, add_output_arguments, write_tables

EXAMPLE = "kootable mine examples/shop.html -o products.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("mining")
    group.add_argument(
        "--region",
        type=int,
        metavar="INDEX",
        help="one region of each page (default: all; for CSV and the like 0, the main one)",
    )
    group.add_argument("--render", action="store_true", help="read the page as Chromium shows it, scripts run")
    group.add_argument("--locale", metavar="TAG", help="settles decimal marks and day order: de, en-GB, en-US")
    group.add_argument("--type", action="append", metavar="COLUMN=TYPE", help="read a column as a datatype or unit")
    add_output_arguments(parser)
    add_page_arguments(parser)


def _mine(options: Options, region: int | None, arguments: argparse.Namespace, source: Source) -> Found:
    tables = mine_tables(page_of(source, render=arguments.render), options, region, is_rendered=arguments.render)
    if tables:
        return Found(with_nested(tables) if arguments.long else tables)
    if region:
        return Found([], f"there is no region {region}; indexes start at 0")
    advice = "" if arguments.render else "; if scripts build it, pass --render"
    return Found([], f"nothing on the page repeats{advice}")


def run(arguments: argparse.Namespace) -> int:
    options = Options(locale=arguments.locale, types=assignments(arguments.type, "--type"))
    region = arguments.region
    if region is None and Output(arguments.output, arguments.format, Settings()).holds_one_table:
        region = 0
    job = partial(_mine, options, region, arguments)
    return write_tables(arguments, job, options.require_columns)
