"""`kootable find`."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..convention.model.table import Table
from ..extractor.concepts.find import Finder
from ..extractor.concepts.model import model_text, parse_model
from ..extractor.concepts.suggest import NewLabel, as_toml, new_labels
from ..formats.files import refuse_overwriting
from ..page.loader import load_page
from ..page.source import Source
from ..sources.dataset import PageRecord, Repeats, addresses_of, joined, read_list
from ..support.errors import KootableError
from .console import COULD_NOT_RUN, FINE, complain
from .pages import PageRun, add_page_arguments
from .tables import Found, add_output_arguments, write_tables

EXAMPLE = "kootable find examples/computer.toml examples/computer-ru.html examples/computer-en.html --merge"
_ADVICE = "add the labels that the pages print to the model; --hidden also reads closed tabs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help="a TOML file of concepts and their labels")
    group = parser.add_argument_group("finding")
    group.add_argument("--suggest", action="store_true", help="print labels that the model lacks, as TOML to add to it")
    group.add_argument("--hidden", action="store_true", help="also read what the page hides, such as closed tabs")
    group.add_argument("--locale", metavar="TAG", help="settles decimal marks and day order: de, en-GB, en-US")
    group = parser.add_argument_group("from many pages")
    group.add_argument(
        "--skip-empty", action="store_true", help="give no record for a page that has none of the values"
    )
    group.add_argument("--distinct", action="store_true", help="count a page once, by its canonical URL")
    group.add_argument("--join", type=Path, metavar="LIST", help="add the values to the rows that link to their pages")
    add_output_arguments(parser)
    add_page_arguments(parser)


def _find(finder: Finder, arguments: argparse.Namespace, source: Source) -> Found:
    page = load_page(source)
    table, has_value = finder.read(page)
    addresses = addresses_of(page) if arguments.distinct or arguments.join else ()
    is_skipped = arguments.skip_empty and not arguments.join and PageRecord(table, addresses, has_value).is_empty
    return Found([] if is_skipped else [table], "" if has_value else _ADVICE, addresses=addresses)


def _distinct(pages: Iterator[Found]) -> Iterator[Found]:
    repeats = Repeats()
    return (page for page in pages if not page.tables or repeats.is_new(_record(page)))


def _record(page: Found) -> PageRecord:
    return PageRecord(page.tables[0], page.addresses, not page.advice)


def _joined(listing: Table, pages: Iterator[Found]) -> Iterator[Found]:
    if records := [*map(_record, pages)]:
        yield Found([joined(listing, records)], "" if any(record.has_value for record in records) else _ADVICE)


def _new_labels(finder: Finder, source: Source) -> list[NewLabel]:
    return new_labels(finder, load_page(source))


def _suggest(finder: Finder, arguments: argparse.Namespace) -> int:
    if arguments.output or arguments.format:
        raise KootableError("--suggest prints TOML, so it takes neither -o nor --format; redirect it with > or >>")
    pages = PageRun(arguments)
    results = pages.results(partial(_new_labels, finder))
    toml = as_toml(finder.model, (new for page in results for new in page))
    sys.stdout.write(toml)
    if not toml:
        complain("nothing to suggest: no new label sits beside a known one")
    return COULD_NOT_RUN if pages.failed else FINE


def run(arguments: argparse.Namespace) -> int:
    model = parse_model(model_text(arguments.model), str(arguments.model))
    finder = Finder(model, locale=arguments.locale, hidden=arguments.hidden)
    if arguments.suggest:
        return _suggest(finder, arguments)
    refuse_overwriting(arguments.output, [arguments.model], "this is the model")
    job = partial(_find, finder, arguments)
    if arguments.join:
        refuse_overwriting(arguments.output, [arguments.join], "this is the list to join")
        listing = read_list(Source(str(arguments.join), path=arguments.join), complain)
        return write_tables(arguments, job, gather=partial(_joined, listing))
    return write_tables(arguments, job, gather=_distinct if arguments.distinct else None)
