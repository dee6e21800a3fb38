"""Which of a page's columns is which of a schema's."""

from collections.abc import Callable, Mapping, Sequence
from unicodedata import normalize

from ...convention.measures.names import bare_name
from ...convention.model.table import Column, Table

_LEAST_LIKENESS = 60


def folded(text: str | None) -> str:
    """The text without its letter case and spacing."""
    return "".join(normalize("NFKC", text or "").casefold().split())


def header(column: Column) -> str:
    """The headers as printed, whatever name the schema gives the column."""
    return Column(column.path).name


def _without_measure(column: Column) -> str:
    return folded(bare_name(Column(column.path)))


_KEYS: tuple[Callable[[Column], str], ...] = (header, lambda column: folded(header(column)), _without_measure)


def pair_columns(expected: Sequence[Column], found: Sequence[Column]) -> dict[int, int]:
    """The position in `found` of each expected column that is there, trying the strictest likeness first."""
    pairs: dict[int, int] = {}
    for key in _KEYS:
        if len(pairs) in (len(expected), len(found)):
            break
        offered = _grouped(found, key, set(pairs.values()))
        for name, positions in _grouped(expected, key, set(pairs)).items():
            # Columns with one header are told apart only by their order, which holds while none comes or goes.
            if len(positions) == len(offered.get(name, ())):
                pairs.update(zip(positions, offered[name], strict=True))
    return pairs


def _grouped(columns: Sequence[Column], key: Callable[[Column], str], taken: set[int]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for position, column in enumerate(columns):
        if position not in taken:
            groups.setdefault(key(column), []).append(position)
    return groups


def has_same_headers(other: Table, table: Table) -> bool:
    """Whether `other` has every column of `table`."""
    return len(pair_columns(table.columns, other.columns)) == len(table.columns)


def likely_rename(gone: Column, added: Mapping[int, Column]) -> int | None:
    """The position of the added column whose name is close, or else of the only one with the same kind of value."""
    from rapidfuzz.fuzz import WRatio

    def likeness(at: int) -> float:
        return WRatio(_without_measure(gone), _without_measure(added[at]))

    alike = [at for at, column in added.items() if (column.type, column.unit) == (gone.type, gone.unit)]
    for candidates in (alike, list(added)):
        if candidates and likeness(best := max(candidates, key=likeness)) >= _LEAST_LIKENESS:
            return best
    return alike[0] if len(alike) == 1 else next(iter(added)) if len(added) == 1 else None
