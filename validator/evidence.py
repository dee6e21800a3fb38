"""Whether a page supports what the extractor infers well enough for a fix to write it down."""

from collections import Counter

from ..convention.datatypes.recognition import is_amount, is_date_like, is_number
from ..convention.datatypes.strays import stands_for_value
from ..convention.model.diagnostics import quoted
from ..convention.model.table import Column
from ..convention.notes.legend import MISSING_SIGNS
from ..extractor.tables.reading import Reading
from ..page.dom import Element
from ..page.rich import NESTED_TABLE
from ..spec.vocabulary import word_set
from ..structure.headers import IS_HEADER
from ..support.patterns import pattern

_NOT_SETTLED = ("ambiguous-notation", "kept-as-text")
_NUMBER = pattern(r"\d{1,3}(?:[., \xa0]\d{3})++(?:[.,]\d++)?(?!\d)|\d++(?:[.,]\d++)?")
_DATE = "9-9-9 date"
_PLAIN_FORMS = ("9", "9:9", "9:9:9", _DATE)
_LONGEST_LABEL = 120
_SAMPLE = 200
_NOT_IN_LABEL = "ul,ol,dl,pre,form,textarea,select"
_WAITS_FOR_VALUE = ":is(td,td>span,td>div,td>b,tbody):is([id],[data-field],[data-id],[data-name],[data-key])"


def has_header(reading: Reading) -> bool:
    """Whether more than its being the first row sets the header apart."""
    roles, grid = reading.roles, reading.grid
    if not roles.header:
        return False
    if IS_HEADER.weights.get(roles.header_evidence, (2,))[0] > 1:
        return True
    candidate = [grid.texts[cell] for cell in grid.filled[roles.header[0]]]
    if 2 * sum(text.lower().rstrip(":") in word_set("headers.names") for text in candidate) >= len(candidate):
        return True
    # Words above a column that has only digits in each record, such as ranks or dates.
    body = [grid.rows[y] for y in roles.body[:_SAMPLE]]
    return len(body) > 1 and any(
        not _has_digit(grid.texts[cell]) and all(grid.texts[row[x]][:1].isdigit() for row in body)
        for x, cell in enumerate(grid.rows[roles.header[0]])
        if grid.texts[cell]
    )


def has_stubs(reading: Reading) -> bool:
    """Whether the first columns hold short labels that tell the records apart."""
    grid, count = reading.grid, reading.stubs[0]
    rows = [grid.rows[y][:count] for y in reading.roles.body[:_SAMPLE]]
    if not count or not rows:
        return False
    if reading.is_transposed or any(reading.declared) or any(grid.is_header(row[0]) for row in rows):
        return True
    cells = {cell for row in rows for cell in row if grid.texts[cell]}
    if not has_header(reading) or not cells or not all(_is_label(grid.cells[cell], grid.texts[cell]) for cell in cells):
        return False
    # A label that spans several rows is one label.
    labels = [tuple(grid.texts[cell] for cell in row) for row in dict.fromkeys(map(tuple, rows))]
    filled = [label for label in labels if any(label)]
    return 2 * len(filled) >= len(labels) and 10 * len(set(filled)) >= 9 * len(filled)


def _is_label(cell: Element, text: str) -> bool:
    is_short = len(text) <= _LONGEST_LABEL and text.count("\n") < 3 and NESTED_TABLE not in text
    return is_short and cell.select_one(_NOT_IN_LABEL) is None


def unsettled_columns(reading: Reading) -> dict[int, str]:
    """By position, the typed columns that a person must look at before they are declared, each with the reason."""
    typed, found = reading.typed, {}
    for diagnostic in typed.diagnostics:
        column = typed.columns[diagnostic.column]
        if diagnostic.code in _NOT_SETTLED or (diagnostic.code == "not-a-number" and _has_typo(column)):
            found[diagnostic.column] = diagnostic.reason
        elif diagnostic.code == "stray-cells":
            # A word may stand for a value, as DNF does, but digits that fit no form are a value that is lost.
            strays = (each for row, each in column.body.annotations.items() if stands_for_value(column[row], each))
            texts = (each.text for each in strays if each.low is None and each.numerator is None)
            if typo := next(filter(_has_digit, texts), None):
                found[diagnostic.column] = f"{quoted(typo)} is unlike its other values"
    return found


def has_worded_values(reading: Reading) -> bool:
    """Whether a word such as DNF stands among numbers or dates. Only its own cell can declare that."""
    return any(diagnostic.code == "stray-cells" for diagnostic in reading.typed.diagnostics)


def _has_typo(column: Column) -> bool:
    """Whether a column of text is numbers or dates but for some cells. Codes that are all alike have no typo."""
    texts = [text for text in column.body.values if type(text) is str and text not in MISSING_SIGNS]
    if len(texts) == 1:
        return is_date_like(texts[0]) or _is_number_but_for_a_slip(texts[0])
    forms = Counter(map(_form, texts))
    values = [form for form in forms if form in _PLAIN_FORMS or (form.count("9") == 1 and is_amount(form))]
    usual = max(values, key=lambda form: (forms[form], form in _PLAIN_FORMS), default="")
    if not usual or 2 * forms[usual] < len(texts):
        return False
    return any("9" in form for form in forms if form != usual) or (len(forms) == 1 and usual in _PLAIN_FORMS)


def _is_number_but_for_a_slip(text: str) -> bool:
    """`4..5` or `1O2 kg`."""
    number, _, unit = text.partition(" ")
    slips = (at for at, sign in enumerate(number[:20]) if sign.isalpha() or sign in ".,")
    return len(unit) < 6 and not _has_digit(unit) and any(is_number(number[:at] + number[at + 1 :]) for at in slips)


def _form(text: str) -> str:
    """A text with a 9 for each number."""
    return _DATE if is_date_like(text) else _NUMBER.sub("9", text.lstrip("+-−"))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def may_be_filled_later(reading: Reading) -> bool:
    """Whether a table that shows too little to be data looks like one that waits for a script."""
    grid, table = reading.written, reading.element
    if any(not group.rows or group.tag == "thead" for group in grid.groups):
        return True
    if not grid.cells or grid.nested:
        return False
    if len(grid.rows) == 1 and _is_placeholder(reading):
        return True
    if grid.width < 2:
        return False
    # As written: finding what is visible would read the style sheets for every bar of links on a site.
    first = [text for cell in grid.own_cells(0) if (text := grid.cells[cell].text.split())]
    has_titles = len(first) > 1 and all(len(" ".join(text)) < 40 for text in first)
    if len(grid.rows) == 1:
        return has_titles and table.attr("id") is not None and table.select_one("a,img,input") is None
    if has_titles and len(first) >= grid.width - 1:
        rest = grid.cells[grid.row_starts[1] :]
        blank = sum(not cell.text.strip() and cell.select_one("img,input,iframe") is None for cell in rest)
        if 2 * blank >= len(rest):
            return True
    waiting = [each for each in table.select(_WAITS_FOR_VALUE) if not each.text.strip() and not each.select_one("img")]
    return len(waiting) > 1 and any(grid.texts)


def _is_placeholder(reading: Reading) -> bool:
    """Whether a table's one row is blank or a short notice, such as `Loading…`, and a script has a hold on it."""
    table = reading.element
    texts = [text for cell in reading.written.cells if (text := cell.text.strip())]
    if len(texts) > 1 or (texts and len(texts[0]) > _LONGEST_LABEL) or table.select_one("a,input,iframe,form"):
        return False
    if (texts and texts[0].endswith(("…", "..."))) or table.select_one("tbody[id]"):
        return True
    if any(name.startswith("data-") and name.endswith(("url", "src", "source")) for name in table.attrs):
        return True
    # A script may be in a file of its own, so any id will do.
    return table.attr("id") is not None and table.select_one("img") is None


def is_only_a_link(element: Element) -> bool:
    """Whether a heading or a title leads elsewhere, rather than naming what follows. A link to itself does not."""
    own = {f"#{named.attr('id') or named.attr('name')}" for named in (element, *element.select("[id],[name]"))}
    if type(element.parent) is Element:
        own.add(f"#{element.parent.attr('id')}")
    links = [link for link in (element.closest("a[href]"), *element.select("a[href]")) if link]
    linked = sum(len("".join(link.text.split())) for link in links if link.attr("href") not in own)
    return 4 * linked >= 3 * len("".join(element.text.split()))
