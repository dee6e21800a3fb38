"""Giving the tables of unlike pages the same columns, so that they can be merged."""

from collections.abc import Iterable, Iterator

from ...convention.measures.names import bare_name
from ...convention.model.diagnostics import Problem
from ...convention.model.table import Cells, Column, unique_names
from ...formats.spool import Spool
from ...support.wording import offers, option
from .naming import is_vague
from .survey import MinedPage


def with_all_columns(pages: Iterable[MinedPage]) -> Iterator[MinedPage]:
    """Each page's first table with every column that any of them has."""
    spool = Spool()
    # A name such as `detail` means one thing within a layout, and another in the next.
    known: dict[tuple[str, object], Column] = {}
    layouts: dict[int | None, str] = {}
    for position, page in enumerate(pages):
        spool.append(page)
        for table in page.tables[:1]:
            layouts.setdefault(page.layout_number, table.source)
            for key, column in _keyed(page, position).items():
                known.setdefault(key, Column(column.path, name=column.name))
    names = dict(zip(known, unique_names(column.name for column in known.values()), strict=True))
    first = next(iter(layouts), None)
    for position, page in enumerate(spool):
        for table in page.tables[:1]:
            own = _keyed(page, position)
            for key, model in known.items():
                blank = Cells([None] * table.height), Cells([None] * table.summary_height)
                column = own.get(key) or Column(model.path, "string", *blank, name=model.name)
                if names[key] != model.name:
                    column.name, column.path = names[key], [names[key]]
                own[key] = column
            table.columns = [own[key] for key in known]
            if page.layout_number not in (first, None) and layouts.pop(page.layout_number, ""):
                table.problems.append(Problem(table.line, 1, _warning(layouts[first])))
        yield page


def _keyed(page: MinedPage, position: int) -> dict[tuple[str, object], Column]:
    layout = -1 - position if page.layout_number is None else page.layout_number
    columns = page.tables[0].columns
    names = [*map(bare_name, columns)]
    return {
        (name if names.count(name) == 1 else column.name, layout if is_vague(name) else None): column
        for name, column in zip(names, columns, strict=True)
    }


def _warning(first_source: str) -> str:
    advice = " or ".join(option(name) for name in ("url", "select") if offers(name))
    return (
        f"these records are unlike those of {first_source}, and are merged with them; to leave them out, use {advice}"
    )
