"""Column names that say what their numbers are in, and never say something else."""

from collections.abc import Sequence

from ...support.patterns import pattern
from ..model.table import NUMBERS, PATH_SEPARATOR, Column
from .statements import header_measure
from .symbols import read_measure
from .units import conversion

_SCALE_WORDS = {10**3: "thousands", 10**6: "millions", 10**9: "billions", 10**12: "trillions"}
_BRACKETED = pattern(r" ?[(\[（【]([^()\[\]（）【】]{1,60})[)\]）】]")
_TRAILING = pattern(r"(?:, ?| / | in )([^,]{1,30})$")
_WORD_BREAK = pattern(r"[\s,()\[\]（）【】]+")


def measure_text(unit: str | None, scale: int | None) -> str:
    """`kg`, `USD millions`, `円 × 10000`; empty when there is neither."""
    words = scale and _SCALE_WORDS.get(scale, f"× {scale}")
    return " ".join(part for part in (unit, words) if part)


def bare_name(column: Column) -> str:
    """The column's name without the unit and scale that its headers state: `Mass` for `Mass (kg)`."""
    printed = PATH_SEPARATOR.join(column.path)
    if not column.name.startswith(printed):
        return column.name
    bare = PATH_SEPARATOR.join(_bare_path(column.path))
    return bare + column.name[len(printed) :] if bare else column.name


def _bare_path(path: Sequence[str]) -> list[str]:
    bare = []
    for level, header in enumerate(path):
        for place in (_BRACKETED, _TRAILING):
            header = place.sub(lambda found: "" if read_measure(found[1]) else found[0], header)
        if header and not (level and read_measure(header)):
            bare.append(header.strip())
    return bare


def measured_name(column: Column, *, always: bool = True) -> str:
    """The name, with the unit and scale that it lacks; or, if not `always`, only where it states others."""
    if not (column.unit or column.scale):
        # `Sales (in millions)` must not stand over values that have been multiplied, or have scales of their own.
        is_other = (
            column.type in NUMBERS
            and (column.is_rescaled or column.has_own_measures)
            and header_measure(column.path).scale
        )
        return bare_name(column) if is_other else column.name
    unit, scale = header_measure(column.path)
    has_unit = _is_same_unit(unit, column.unit) or (
        not unit
        and (column.unit or "").lower() in _WORD_BREAK.split(column.name.lower())
        and (len(column.unit or "") > 3 or str(column.unit) in column.name)
    )
    misleads = (unit and not has_unit) or scale not in (None, column.scale)
    if not misleads and (not always or (has_unit and scale == column.scale)):
        return column.name
    # Converted grams must not stand under `Mass (kg)`.
    name, measure = bare_name(column), measure_text(column.unit, column.scale)
    return f"{name} (values in {measure})" if misleads and name == column.name else f"{name} ({measure})"


def _is_same_unit(one: str | None, other: str | None) -> bool:
    if one == other or not one or not other:
        return one == other
    to = conversion(one, other)
    return to is not None and to.factor == 1 and not to.offset
