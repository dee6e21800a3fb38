"""`kootable find`."""

import argparse
import sys
from functools import partial
from pathlib import Path

from ..extractor.concepts.find import Finder
from ..extractor.concepts.model import model_text, parse_model
from ..extractor.concepts.suggest import NewLabel, as_toml, new_labels
from ..formats.files import refuse_overwriting
from ..page.loader import load_page
from ..page.source import Source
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
    add_output_arguments(parser)
    add_page_arguments(parser)


def _find(finder: Finder, source: Source) -> Found:
    table = finder.table(load_page(source))
    return Found([table], "" if any(column.body.annotations for column in table.columns) else _ADVICE)


def _sight(finder: Finder, source: Source) -> list[NewLabel]:
    return new_labels(finder, load_page(source))


def _suggest(finder: Finder, arguments: argparse.Namespace) -> int:
    if arguments.output or arguments.format:
        raise KootableError("--suggest prints TOML, so it takes neither -o nor --format; redirect it with > or >>")
    pages = PageRun(arguments)
    results = pages.results(partial(_sight, finder))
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
    return write_tables(arguments, partial(_find, finder))
