"""Nested tables. They are read from the page's tree, so no text is ever one."""

from typing import Any

from .base import Datatype
from .raw import Context, RawColumn


class NestedTable(Datatype):
    name = "table"
    json_schema = {"type": ["array", "null"]}

    def stored(self, value: Any) -> Any:
        return value

    def printed(self, value: Any, decimal_mark: str = ".") -> str:
        return f"(table {value.index})"

    def read(self, raw: RawColumn, context: Context) -> None:
        return None
