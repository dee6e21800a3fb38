"""`kootable schema`."""

import argparse
import json
from functools import partial
from typing import Any

from ..extractor.contracts.describe import NoTableError, page_schema
from ..extractor.options import Options
from ..page.source import Source
from ..sources.inputs import page_of
from ..support.errors import KootableError
from .console import COULD_NOT_RUN, FINE, PAGES_HAVE_ERRORS, complain
from .extract import READING_OPTIONS, add_reading_arguments
from .pages import PageRun, add_page_arguments, assignments
from .text_output import write_text

EXAMPLE = "kootable schema examples/harvest.html -o harvest.schema.json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="PATH", help="write the schema to this file")
    add_reading_arguments(parser)
    add_page_arguments(parser, count=1)


def _describe(options: Options, render: bool, source: Source) -> dict[str, Any] | str:
    try:
        return page_schema(page_of(source, render=render), options)
    except NoTableError as error:
        return str(error)


def run(arguments: argparse.Namespace) -> int:
    same = {name: getattr(arguments, name) for name in READING_OPTIONS}
    options = Options(
        **same, types=assignments(arguments.type, "--type"), scales=assignments(arguments.scale, "--scale")
    )
    pages = PageRun(arguments)
    pages.protect_from(arguments.output)
    results = pages.results(partial(_describe, options, arguments.render))
    reasons: list[str] = []
    schemas: list[dict[str, Any]] = []
    for result in results:
        if isinstance(result, str):
            reasons.append(result)
        elif schemas:
            raise KootableError(
                f"{arguments.sources[0]}: several pages have a table, and a schema describes one; give one page"
            )
        else:
            schemas.append(result)
    if pages.failed:
        return COULD_NOT_RUN
    if not schemas:
        complain(reasons[0] if reasons else f"{arguments.sources[0]}: no page found")
        return PAGES_HAVE_ERRORS
    write_text(json.dumps(schemas[0], indent=2, ensure_ascii=False) + "\n", arguments.output)
    return FINE
