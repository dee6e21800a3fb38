"""`kootable.mine`."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from ..convention.model.table import Table
from ..extractor.options import Options
from ..extractor.records.mine import mine_options, prepared
from ..extractor.records.site import Site
from ..extractor.records.survey import Surveyor
from ..extractor.records.template_file import write_template
from ..extractor.records.template_reading import read_by_template
from ..formats.files import refuse_overwriting
from ..page.loader import PAGE_EXTENSIONS
from ..sources.inputs import PageInput, page_of, sources_of
from ..support.wording import offering

_ARGUMENTS = ("region", "select", "template", "save_template", "render", "locale", "types", "encoding")


def mine(
    source: "PageInput | list[PageInput] | tuple[PageInput, ...]",
    *,
    region: int | None = None,
    select: str | None = None,
    template: str | PathLike[str] | None = None,
    save_template: str | PathLike[str] | None = None,
    render: bool = False,
    locale: str | None = None,
    types: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> list[Table]:
    """The repeated records of each page: a typed table for each region, the main one first.

    `source` is HTML as `str` or `bytes`, a `Path`, an open file, what `fetch` returns, or a list of these. Pages of one
    layout get the same columns. The other arguments are the options of `kootable mine`: `template` and `save_template`
    are paths, and `types` maps a column's name to a datatype. A page that does not fit the template raises
    `SchemaMismatchError`.
    """
    read = Options(locale=locale, types=types)
    options = mine_options(read, region, select, template, save_template, is_rendered=render)
    given = source if isinstance(source, list | tuple) else [source]
    if save_template is not None:
        paths = [Path(each) for each in given if isinstance(each, PathLike)]
        refuse_overwriting(Path(save_template), paths, "this is a page being read", PAGE_EXTENSIONS)
    pages = (page_of(each, render=render) for one in given for each in sources_of(one, encoding))
    learnt = None
    with offering(_ARGUMENTS):
        if options.template:
            tables = [read_by_template(prepared(page, options), options.template, read) for page in pages]
        else:
            site = Site(map(Surveyor(options).survey, pages), saves_template=save_template is not None)
            learnt = site.template()
            tables = [table for survey in site.surveys() for table in survey.finished().tables]
    read.require_columns(column.name for table in tables for column in table.columns)
    if learnt and save_template is not None:
        write_template(learnt, Path(save_template))
    return tables
