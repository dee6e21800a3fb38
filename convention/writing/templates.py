"""The body of a table that has no data yet."""

from collections.abc import Sequence
from json import dumps

from ..model.table import Column
from .rows import tags

_CELL_MACRO = (
    "{% macro cell(row, position, name) %}"
    "{% set value = row[position] if row is sequence and row is not mapping else row[name] %}"
    '{{ "" if value is none else value|e }}'
    "{% endmacro -%}\n"
)
# Stands for the loop until the text around it has been made inert. No escaped text holds it.
LOOP = "\0"


def _row(columns: Sequence[Column], contents: Sequence[str]) -> list[str]:
    cells = (f"      {content.join(tags(column))}" for column, content in zip(columns, contents, strict=True))
    return ["    <tr>", *cells, "    </tr>"]


def blank_body(columns: Sequence[Column]) -> list[str]:
    """One row, to copy and fill in."""
    return ["  <tbody>", *_row(columns, [""] * len(columns)), "  </tbody>"]


def jinja_template(html: str, columns: Sequence[Column]) -> str:
    """The HTML with a loop over `rows` where LOOP is. A row is a mapping by column name, or a sequence."""
    # A caption's or a header's braces must not become code.
    inert = html.replace("{{", "&#123;&#123;").replace("{%", "&#123;%").replace("{#", "&#123;#")
    cells = [f"{{{{ cell(row, {x}, {dumps(column.name, ensure_ascii=False)}) }}}}" for x, column in enumerate(columns)]
    loop = ["  <tbody>", "    {%- for row in rows %}", *_row(columns, cells), "    {%- endfor %}", "  </tbody>"]
    return _CELL_MACRO + inert.replace(LOOP, "\n".join(loop))
