"""Times taken, as seconds: `3:35.1`, `1:02:03`, `2 h 15 min`."""

from decimal import Decimal

from ...spec.vocabulary import meanings
from ...support.patterns import pattern
from ...support.phrases import lowered, mentions
from ..measures.statements import header_measure
from ..measures.units import conversion
from ..model.diagnostics import Remedy
from ..model.table import Cells
from .base import BareCells
from .codes import refuse
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn, Texts

_COLONS = pattern(r"9{1,3}(?::99){1,2}(?:[.,]9{1,3})?")
_SECONDS = pattern(r"9{1,3}(?:[.,]9{1,3})?")
_WORDED_PART = pattern(r"(9+(?:[.,]9{1,2})?) ?([^\W\d_]+|''|['′″\"])\.?,? ?")
_WORDED_START = pattern(r"\d ?[^\W\d_]{1,8}\.?,? ?\d")
_FORMAT_IN_HEADER = pattern(r"(?i)(?<![a-z])(hh?|mm?|min)[:](?:mm?|ss?|sec|min)(?![a-z])")
_MINUTE, _HOUR = 60, 3600


def read_durations(raw: RawColumn, context: Context) -> ParsedColumn | None:
    """None if the column holds no times taken, though it may hold times of day."""
    if ":" not in raw.body.joined and not _WORDED_START.search(raw.body.joined, 0, 300):
        return None
    declared = raw.declaration
    if declared and declared.unit is not None and not conversion("s", declared.unit):
        return None
    bare = BareCells(raw.body, context)
    shapes = set(bare.shapes)
    with_colons = {shape for shape in shapes if _COLONS.fullmatch(shape)}
    worded = {shape for shape in shapes if len(_worded_parts(shape)) > 1}
    if not worded and (not with_colons or not (declared or _are_times_taken(raw, bare, with_colons, context))):
        return None
    timed = sum(shape in with_colons or bool(_worded_parts(shape)) for shape in bare.shapes)
    if not declared and 3 * timed < sum(map(bool, bare.shapes)) and not any("." in shape for shape in with_colons):
        return None
    first_field = _first_field(raw, with_colons, context)
    if any(shape.startswith("+") for shape in shapes) and not declared:
        refuse("the cells mix times with gaps to the leader")

    def seconds(text: str, shape: str) -> Decimal:
        if shape in with_colons:
            fields = [Decimal(field.replace(",", ".")) for field in text.split(":")]
            if any(field >= 60 for field in fields[1:]):
                raise ValueError(text)
            size = _HOUR if len(fields) == 3 else _MINUTE if shape[-3] != ":" else first_field
            return sum((field * (size // 60**at) for at, field in enumerate(fields)), Decimal(0))
        if with_colons and first_field == _MINUTE and _SECONDS.fullmatch(shape) and (declared or shape.strip("9")):
            return Decimal(text.replace(",", "."))
        if not (parts := _worded_parts(shape)):
            raise ValueError(text)
        return sum((Decimal(text[cut].replace(",", ".")) * size for cut, size in parts), Decimal(0))

    parsed = ParsedColumn("float", [], ["the cells are times taken"])
    parsed.faults = bare.read_into(parsed.body, seconds, lambda _: "is not a time taken")
    for row in BareCells(raw.summary, context).read_into(parsed.summary, seconds, str):
        parsed.summary.values[row] = raw.summary.rich[row]
    parsed.unit, parsed.tolerates_typos = declared.unit if declared and declared.unit else "s", True
    for cells, texts in ((parsed.body, raw.body), (parsed.summary, raw.summary)):
        _finish(cells, texts, parsed.unit, context)
    may_be_whole = not declared or declared.type == "integer"
    if may_be_whole and all(not isinstance(v, Decimal) or v.as_tuple().exponent == 0 for v in parsed.body.values):
        parsed.type = "integer"
        for cells in (parsed.body, parsed.summary):
            cells.values = [int(v) if isinstance(v, Decimal) and v == int(v) else v for v in cells.values]
    return parsed


def _finish(cells: Cells, texts: Texts, unit: str, context: Context) -> None:
    """Keep each printed text, which the value no longer resembles, and give the value in the declared unit."""
    rows = [row for row, value in enumerate(cells.values) if isinstance(value, Decimal)]
    cells.annotations = context.annotate(texts, dict.fromkeys(rows, ())) | cells.annotations
    if unit != "s" and (convert := conversion("s", unit)):
        cells.values = [convert(value) if isinstance(value, Decimal) else value for value in cells.values]


def _worded_parts(shape: str) -> list[tuple[slice, int]]:
    """Where each number of `2 h 15 min` is, and its unit in seconds."""
    matches = list(_WORDED_PART.finditer(shape)) if len(shape) < 50 else []
    sizes = [int(meanings("times.parts").get(lowered(match[2]), 0)) for match in matches]
    is_whole = sum(len(match[0]) for match in matches) == len(shape)
    # Without hours before them, ' and " are as often feet and inches.
    if (
        not is_whole
        or not shape.lstrip("9., ")[:1].isalpha()
        or 0 in sizes
        or sizes != sorted(set(sizes), reverse=True)
    ):
        return []
    return [(slice(*match.span(1)), size) for match, size in zip(matches, sizes, strict=True)]


def _are_times_taken(raw: RawColumn, bare: BareCells, shapes: set[str], context: Context) -> bool:
    header = " ".join(raw.path)[:200]
    if mentions(header, "times.not_times"):
        return False
    stated = header_measure(raw.path).unit
    if (fields := _FORMAT_IN_HEADER.search(header)) and not mentions(header, "times.of_day"):
        return fields[1][0] not in "hH" or mentions(header, "times.taken")
    if mentions(header, "times.taken") or (stated and conversion(stated, "s")):
        return not mentions(raw.path[-1], "times.of_day") or any("." in shape for shape in shapes)
    if mentions(header, "times.of_day"):
        return False
    if any(shape.count(":") == 1 and shape[-3] != ":" for shape in shapes):
        return True
    # No clock shows 25:10, or 1:02:03 beside 59:12.
    texts = [text for text, shape in zip(bare.texts, bare.shapes, strict=True) if shape in shapes]
    is_timed = mentions(header, "times.headers")
    is_unpadded = all(shape.startswith("9:99:") for shape in shapes)
    return is_timed and (
        is_unpadded or any(int(text.partition(":")[0]) > 24 for text in texts) or _is_in_minutes(context)
    )


def _is_in_minutes(context: Context) -> bool:
    """Whether the table is about things that take minutes, such as songs and laps, and none that take hours."""
    headers = (text for other in context.raw_columns[:30] for text in other.path)
    around = " ".join([context.legend.caption, *headers])[:1000]
    return mentions(around, "times.in_minutes") and not mentions(around, "times.in_hours")


def _first_field(raw: RawColumn, shapes: set[str], context: Context) -> int:
    """Whether `3:45` counts minutes or hours, in seconds."""
    is_open = {shape for shape in shapes if shape.count(":") == 1 and shape[-3] == ":"}
    header = " ".join(raw.path)[:200]
    unit = (raw.declaration and raw.declaration.unit) or header_measure(raw.path).unit
    if stated := _FORMAT_IN_HEADER.search(header):
        return _HOUR if stated[1][0] in "hH" and stated[0].count(":") == 1 and ":s" not in header.lower() else _MINUTE
    if unit and (to_seconds := conversion(unit, "s")):
        return _HOUR if to_seconds.factor >= _HOUR else _MINUTE
    if is_open != shapes or not shapes or _is_in_minutes(context):
        return _MINUTE
    remedy = Remedy(("types",), "with minute or hour, whichever stands before the colon")
    raise AmbiguousColumnError("nothing says whether the times are minutes and seconds, or hours and minutes", remedy)
