"""A template: where a site's records are, and where each column is in them. docs/mining.md describes each setting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# In a column's selector, this stands for the element that opens the record.
SCOPE = ":scope"


@dataclass(frozen=True)
class RecordRule:
    selector: str
    siblings: int = 0
    rows_below: int = 0
    groups: Sequence[str] = ()
    levels: bool = False
    table: bool = False


@dataclass(frozen=True)
class ColumnRule:
    name: str
    header: str = ""
    selector: str = ""
    label: str = ""
    attribute: str = ""
    without: str = ""
    line: int = 0
    pattern: str = ""
    all: bool = False
    type: str = ""
    unit: str = ""
    decimal_mark: str | None = None
    day_first: bool | None = None
    # None, as in a column that a person has added, warns of a page on which it is empty.
    required: bool | None = None
    columns: Sequence[ColumnRule] = ()


@dataclass(frozen=True)
class Template:
    """`name` stands for it in messages."""

    records: RecordRule
    columns: Sequence[ColumnRule]
    name: str = "<template>"


class Learnt(NamedTuple):
    """The `warnings` say where the template reads its own pages otherwise than they were mined."""

    template: Template
    warnings: Sequence[str]
