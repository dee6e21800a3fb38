"""What the page says about a table outside its cells: its caption, and notes beside it or linked from it."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile

from ...convention.datatypes.declarations import declaring_comment
from ...convention.measures.model import Statement
from ...convention.measures.prose import scales_in_prose, statements_in_prose
from ...convention.notes.legend import Legend, defined_missing_signs, leading_mark, speaks_of_letters, worded_kind
from ...convention.notes.marks import split_marks
from ...page.document import TABLES, Page
from ...page.dom import Element, Node, Text
from ...page.grid import Grid
from ...page.rich import LOWER, NESTED_TABLE, RAISE, printed, tidy
from ...page.text import BLOCKS, HEADINGS, UNSHOWN, rich_text, visible_text
from ...spec.vocabulary import any_word, words
from ...structure.notes import opens_with_mark
from ...support.patterns import pattern

_MOST_WRAPPERS = 10
_MOST_NOTES = 40
# Lines that stand for what is no text.
_NEXT_TABLE, _NOTES_HEADING = NESTED_TABLE, "\0"
_BACK_LINKS = pattern(
    lambda: rf"^(?:[\^↑] ?(?:{any_word('surroundings.back_links')}: ?)?(?:[a-z] (?=[a-z] |[A-Z\W]))*+)+|\s?↩\ufe0e?$"
)


def caption_element(grid: Grid) -> Element | None:
    """The `caption`, or the `figcaption` of a figure that holds this table alone."""
    for child in grid.children:
        if child.tag == "caption":
            return child
    figure = grid.element.closest("figure")
    if figure is None:
        return None
    nested = len(grid.element.select(TABLES))
    return figure.select_one(":scope>figcaption") if len(figure.select(TABLES)) == nested + 1 else None


def caption_text(grid: Grid) -> str:
    page = grid.page
    if element := caption_element(grid):
        return rich_text(element, page.hidden, page.styles) or rich_text(element, ())
    if comment := declaring_comment(grid.element):
        return comment.caption
    if grid.is_aria:
        labels = [page.ids.get(name) for name in (grid.element.attr("aria-labelledby") or "").split()[:4]]
        return (
            " ".join(rich_text(label, ()) for label in labels if label)
            or tidy([grid.element.attr("aria-label") or ""])[0]
        )
    return ""


def described_scales(grid: Grid, language: str | None) -> Iterator[list[Statement]]:
    """What the table's tooltip and its descriptions for screen readers say of its scale."""
    table = grid.element
    names = f"{table.attr('aria-labelledby') or ''} {table.attr('aria-describedby') or ''}".split()[:4]
    described = (each.text for name in names if (each := grid.page.ids.get(name)))
    for text in filter(None, (*map(table.attr, ("summary", "aria-label", "title")), *described)):
        yield scales_in_prose(text, language)


def header_tooltips(grid: Grid, header_rows: list[int], language: str | None) -> dict[int | None, str]:
    """By header cell, the tooltip that gives its scale."""
    holders = (each for y in header_rows for each in grid.row_elements[y].select("[title]:not(a)"))
    titles = {each: title for each in holders if scales_in_prose(title := each.attr("title") or "", language)}
    return dict(zip(grid.cells_holding([*titles]), titles.values(), strict=True)) if titles else {}


def neighbours(table: Element, *, after: bool) -> Iterator[Node]:
    """The nodes beside the table, or beside the wrappers that hold nothing else on that side."""
    node: Node = table
    for _ in range(_MOST_WRAPPERS):
        yield from node.next_siblings if after else node.previous_siblings
        parent = node.parent
        if type(parent) is not Element or parent.tag in ("td", "th", "body", "section", "article", "li"):
            return
        node = parent


def notes_below(grid: Grid) -> list[str]:
    """The lines right after the table that are its notes, as rich texts."""
    notes: list[str] = []
    lines = _lines_below(grid)
    has_heading = False
    for line in lines:
        if line == _NEXT_TABLE or len(notes) == _MOST_NOTES:
            break
        if line == _NOTES_HEADING:
            has_heading = True
        elif _is_note_of(grid, line):
            notes.append(line)
        else:
            # Among notes, a scale may follow others that we do not know for notes.
            others = takewhile(_NEXT_TABLE.__ne__, islice(lines, 3 if notes or has_heading else 0))
            scale = next((each for each in chain([line], others) if _states_scale(grid, each)), None)
            # A line that states a scale is the next table's, if one follows it.
            return [*notes, scale] if scale and _NEXT_TABLE not in islice(lines, 3) else notes
    return notes


def _states_scale(grid: Grid, line: str) -> bool:
    stated = statements_in_prose(printed(line), grid.page.language(grid.element)) if len(line) < 200 else ()
    return any(each.is_about_scale for each in stated) and not line.endswith((":", "："))


def _lines_below(grid: Grid) -> Iterator[str]:
    hidden = grid.page.hidden
    inline: list[str] = []
    for count, node in enumerate(neighbours(grid.element, after=True)):
        if type(node) is Text:
            inline.append(node.data)
        elif type(node) is Element and node.tag not in UNSHOWN and node not in hidden:
            if node.tag not in BLOCKS:
                inline.append(f"{RAISE}{node.text.strip()}{LOWER}" if node.tag == "sup" else node.text[:2000])
                continue
            if line := tidy(["".join(inline)])[0]:
                yield line
            inline = []
            if node.tag in HEADINGS:
                if len(name := node.text.strip(" :")) > 12 or worded_kind(f"{name}:") != "description":
                    return
                yield _NOTES_HEADING
                continue
            text = "" if node.select_one("th,caption") else node.text
            # A note is never a table unless its rows are each a mark and a text.
            if (node.tag == "table" or node.select_one("table")) and not opens_with_mark(text.lstrip()[:40]):
                yield _NEXT_TABLE
                return
            if len(text) > 5000:
                return
            if text.strip() and node.tag != "figcaption":
                yield from _joined_marks(rich_text(node, hidden).split("\n"))
        if count > 4 * _MOST_NOTES:
            break
    if line := tidy(["".join(inline)])[0]:
        yield line


def _joined_marks(lines: list[str]) -> Iterator[str]:
    """Lines, with a mark that stands on a line of its own put back before its text."""
    waiting = ""
    for line in lines:
        if not waiting and len(line) < 6 and leading_mark(line + " "):
            waiting = line + " "
        else:
            yield waiting + line
            waiting = ""


def _is_note_of(grid: Grid, line: str) -> bool:
    if worded_kind(line) in ("source", "description", "legend") or defined_missing_signs(line):
        return True
    if found := leading_mark(line):
        mark = found[0]
        forms = [f"{RAISE}{mark}", f"{mark}{LOWER}", f"[{mark}]", f"({mark})", printed(f"{RAISE}{mark}{LOWER}")]
        if mark.isalpha():
            forms[-1:] = (
                [f"{digit}{mark}" for digit in range(10)] if found[1] or (line[1] in " =:" and mark not in "AI") else []
            )
        if any(form in grid.all_text for form in forms):
            return True
    return len(line) < 400 and speaks_of_letters(line) and any(word in line for word in words("surroundings.differ"))


def define_linked_notes(page: Page, links: list[Element], legend: Legend) -> set[Element]:
    """Add the notes that marks among these links within the page lead to, and return those marks' links."""
    footnote_links, followed = set(), set()
    cell_texts: dict[Element, str] = {}
    for link in links:
        href = link.attr("href") or ""
        if len(label := link.text.strip()) > 10:
            continue
        cell = link.closest("td,th,caption")
        is_raised = bool(link.closest("sup") or link.select_one("sup"))
        if cell and not is_raised:
            text = cell_texts[cell] = cell_texts.get(cell) or rich_text(cell, (), page.styles)
            is_raised = RAISE + label in text
        marks = split_marks(label, ())
        if not is_raised or len(marks) != 1:
            continue
        footnote_links.add(link)
        target = page.ids.get(href[1:])
        if target is None or marks[0] in followed:
            continue
        followed.add(marks[0])
        note: list[Node] = [target]
        if len(target.text.strip()) <= len(label) + 2:  # an anchor: its note runs up to the next one
            while (
                type(outer := target.parent) is Element
                and outer.tag not in BLOCKS
                and len(outer) < 5
                and len(outer.text) <= len(label) + 2
            ):
                target = outer
            note = list(takewhile(_continues_note, islice(target.next_siblings, 50)))
        if sum(len(node.text) for node in note) < 3000:
            back_links = {link for node in note for link in node.select('a[href^="#"]:has(sup),sup:has(a[href^="#"])')}
            legend.define_linked(marks[0], _BACK_LINKS.sub("", visible_text(note, back_links)))
    return footnote_links


def _continues_note(node: Node) -> bool:
    return type(node) is not Element or not (node.tag in BLOCKS or node.matches("a[id],a[name]"))
