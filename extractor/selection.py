"""Which of a page's tables the options choose, and why there may be none."""

from ..page.document import Page
from ..page.text import printed
from ..support.wording import counted, option
from .options import Options
from .tables.lines_above import title_in
from .tables.reading import Reading


def is_wanted(reading: Reading, index: int, options: Options) -> bool:
    if options.table is not None:
        if options.table not in (index, f"#{reading.element.attr('id')}"):
            return False
    elif not (options.all or reading.is_data):
        return False
    if options.match is None:
        return True
    return (
        " ".join(options.match.casefold().split())
        in printed(f"{reading.own_caption or title_in(reading.lines_above) or ''}\0{reading.grid.all_text}").casefold()
    )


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
    if count and options.match is not None:
        return f"{has}, but no {'' if options.all else 'data '}table contains {options.match!r}"
    if count:
        return f"{has} used for layout, which {option('all', True)} lists"
    return "`kootable mine` finds repeated records that are not in a table"
