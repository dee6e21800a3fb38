"""`kootable mine`."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from ..convention.model.table import Table
from ..extractor.options import Options
from ..extractor.records.mine import MineOptions, mine_options, prepared, with_nested
from ..extractor.records.site import Site
from ..extractor.records.survey import MinedPage, Survey, Surveyor
from ..formats.output import Output
from ..formats.writers.base import Settings
from ..page.source import Source
from ..sources.inputs import page_of
from ..sources.jobs import run_job
from ..support.errors import KootableError, SchemaMismatchError
from ..support.wording import command_line_wording, verb_flags
from .console import complain
from .pages import PageRun, add_page_arguments, assignments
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
    group.add_argument("--select", metavar="CSS", help="the records, or the element that holds them")
    group.add_argument("--save-template", type=Path, metavar="FILE", help="write what was learnt, as TOML to edit")
    group.add_argument("--template", type=Path, metavar="FILE", help="read the pages by a saved template")
    group.add_argument("--render", action="store_true", help="read the page as Chromium shows it, scripts run")
    group.add_argument("--locale", metavar="TAG", help="settles decimal marks and day order: de, en-GB, en-US")
    group.add_argument("--type", action="append", metavar="COLUMN=TYPE", help="read a column as a datatype or unit")
    add_output_arguments(parser)
    add_page_arguments(parser)


def _found(tables: list[Table], options: MineOptions, arguments: argparse.Namespace) -> Found:
    if tables:
        return Found(with_nested(tables) if arguments.long else tables)
    if options.region:
        return Found([], f"there is no region {options.region}; indexes start at 0")
    cause = f"nothing that the page shows matches {options.select!r}"
    if options.select is None:
        cause = "nothing on the page repeats, menus aside; for a single record, pass --template or --select"
    return Found([], cause + "; if scripts build the page, pass --render" * (not arguments.render))


def _by_template(options: MineOptions, arguments: argparse.Namespace, source: Source) -> Found:
    from ..extractor.records.template_reading import read_by_template

    assert options.template
    page = prepared(page_of(source, render=arguments.render), options)
    try:
        return _found([read_by_template(page, options.template, options.read)], options, arguments)
    except SchemaMismatchError as error:
        return Found([], error=str(error))


def _survey(surveyor: Surveyor, render: bool, source: Source) -> Survey:
    return surveyor.survey(page_of(source, render=render))


def _finish(flags: frozenset[str], source: Source) -> MinedPage:
    with command_line_wording(flags):
        return cast("Survey", source.context).finished()


def _finished(site: Site, pages: PageRun) -> Iterator[MinedPage]:
    """The second reading. Pages that a template reads are spread over processes again."""
    sources = (
        replace(survey.source, context=survey) if survey.needs_page else Source(survey.source.name, context=survey)
        for survey in site.surveys()
    )
    jobs = pages.arguments.jobs if site.has_further_pages else 1
    for result in run_job(partial(_finish, frozenset(verb_flags() or ())), sources, jobs):
        if isinstance(result, KootableError):
            pages.failed += 1
            complain(result)
        else:
            yield result


def _gather(options: MineOptions, pages: PageRun, surveys: Iterator[Survey]) -> Iterator[Found]:
    arguments = pages.arguments
    site = Site(surveys, saves_template=bool(arguments.save_template))
    if template := site.template():
        from ..extractor.records.template_file import write_template

        write_template(template, arguments.save_template)
    mined = _finished(site, pages)
    if arguments.merge and options.region is not None:
        from ..extractor.records.union import with_all_columns

        mined = with_all_columns(mined)
    yield from (_found(page.tables, options, arguments) for page in mined)
    if arguments.save_template and not template:
        complain(f"{arguments.save_template} is not written")


def run(arguments: argparse.Namespace) -> int:
    read = Options(locale=arguments.locale, types=assignments(arguments.type, "--type"))
    region = arguments.region
    if region is None and Output(arguments.output, arguments.format, Settings()).holds_one_table:
        region = 0
    options = mine_options(
        read, region, arguments.select, arguments.template, arguments.save_template, is_rendered=arguments.render
    )
    if options.template:
        return write_tables(arguments, partial(_by_template, options, arguments), read.require_columns)
    pages = PageRun(arguments)
    pages.protect_from(arguments.save_template)
    if (
        arguments.save_template
        and arguments.output
        and Path(arguments.output).resolve() == arguments.save_template.resolve()
    ):
        raise KootableError(f"{arguments.output}: this is the template being written; write to another file")
    job = partial(_survey, Surveyor(options), arguments.render)
    return write_tables(arguments, job, read.require_columns, partial(_gather, options, pages), pages)
