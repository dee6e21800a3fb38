"""Which of a page's tables the options choose, and why there may be none."""

from ..page.document import Page
from ..page.rich import printed
from ..support.wording import counted, option
from .options import Options
from .tables.arrangement import shown_tables
from .tables.lines_above import title_in
from .tables.reading import Reading, Readings


def _is_wanted(reading: Reading, index: int, options: Options) -> bool:
    if options.table is not None:
        if options.table not in (index, f"#{reading.element.attr('id')}"):
            return False
    elif not (options.all or reading.is_data):
        return False
    if options.title is not None and _folded(options.title) not in _title(reading):
        return False
    if options.match is None:
        return True
    return _folded(options.match) in f"{_title(reading)}\0{printed(reading.grid.all_text).casefold()}"


def wanted_tables(readings: Readings, options: Options, first_index: int = 0) -> list[Reading]:
    """The wanted tables. Where `title` is some table's whole title, those that only contain it are left out."""
    only = options.table - first_index if isinstance(options.table, int) else -1
    wanted = [
        reading for reading in shown_tables(readings, only) if _is_wanted(reading, first_index + reading.index, options)
    ]
    if options.title is None:
        return wanted
    return [reading for reading in wanted if _title(reading) == _folded(options.title)] or wanted


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _title(reading: Reading) -> str:
    return _folded(printed(reading.own_caption or title_in(reading.lines_above) or ""))


def why_no_table(page: Page, options: Options) -> str:
    if not page.content.strip():
        return "the page is empty"
    if page.markdown and (lost := page.markdown.flaws_in(None)):
        return f"on line {lost[0].position[0]}, {lost[0].message}"
    count = len(page.tables)
    has = f"the page has {counted(count, 'table')}"
    if not options.comments and page.commented():
        return f"there are tables inside HTML comments, which {option('comments', True)} reads"
    if count and options.table is not None:
        return f"{has}, but not {options.table}; indexes start at 0"
    if count and options.title is not None and options.match is None:
        return f"{has}, but no title contains {options.title!r}"
    if count and options.match is not None:
        return f"{has}, but no {'' if options.all else 'data '}table contains {options.match!r}"
    if count:
        return f"{has} used for layout, which {option('all', True)} lists"
    return "`kootable mine` finds repeated records that are not in a table"
