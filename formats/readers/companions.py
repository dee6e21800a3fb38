"""Undoing our own flattening: `Lead [qualifier]` goes back into the cells of `Lead`."""

from ...convention.datatypes.declarations import parse_scale
from ...convention.datatypes.recognition import is_number
from ...convention.measures.symbols import Measure
from ...convention.model.table import PATH_SEPARATOR
from ...convention.writing.printing import raised
from ...support.patterns import pattern
from ..flat import COMPANIONS
from .data import Data, Series

_COMPANION = pattern(rf"(.+) \[({'|'.join(COMPANIONS)})\]")


def fold_companions(data: Data) -> None:
    """A companion follows its column, and is named after it."""
    kept: list[Series] = []
    companions: dict[int, dict[str, list[str]]] = {}
    for series in data.columns:
        named = _COMPANION.fullmatch(PATH_SEPARATOR.join(series.path))
        if named and kept and named[1].startswith(PATH_SEPARATOR.join(kept[-1].path).partition(" (")[0]):
            companions.setdefault(len(kept) - 1, {})[named[2]] = series.texts
        else:
            kept.append(series)
    for position, by_role in companions.items():
        _fold(kept[position], by_role)
    flags = [text.lower() for text in kept[-1].texts] if len(kept) > 1 and kept[-1].path == ["summary"] else []
    if set(flags) == {"false", "true"} and flags == sorted(flags):
        data.summary_rows = list(range(flags.index("true"), len(flags)))
        kept.pop()
    data.columns = kept


def _fold(series: Series, companions: dict[str, list[str]]) -> None:
    for row, text in enumerate(series.texts):
        own = {role: texts[row] for role, texts in companions.items() if texts[row]}
        if "links" in own:
            series.links[row] = tuple(own["links"].split())
        if "unit" in own or "scale" in own:
            series.measures[row] = Measure(own.get("unit", ""), parse_scale(own.get("scale", "1")))
        if own.get("spanned", "").lower() == "true":
            series.spanned.append(row)
        if own:
            series.texts[row] = own.get("text") or _whole_text(text, own)


def _whole_text(text: str, own: dict[str, str]) -> str:
    precision = own.get("precision")
    if precision and len(text) >= 10 and text[5:7].isdecimal():
        text = text[:4] + {"month": text[4:7], "quarter": f" Q{(int(text[5:7]) + 2) // 3}"}.get(precision, "")
    elif is_number(text) or (
        "e" in text.lower() and is_number(text.lower().partition("e")[0])
    ):  # a range holds its parts already
        text += f" ± {own['uncertainty']}" if "uncertainty" in own else ""
        if "low" in own and "high" in own:
            text += f" ({own['low']} – {own['high']})"
        elif "numerator" in own and "denominator" in own:
            text += f" ({own['numerator']}/{own['denominator']})"
        elif "secondary" in own:
            text += f" ({own['secondary']} {own.get('secondary_unit', '')}".rstrip() + ")"
    return own.get("qualifier", "") + text + (raised(own["marks"].split(",")) if "marks" in own else "")
