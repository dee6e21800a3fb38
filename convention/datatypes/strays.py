"""The few cells of a column that are not of its type: `DNF` among times, or a typo."""

from ...page.rich import RAISE, printed
from ...support.patterns import pattern
from ..model.diagnostics import Diagnostic, Remedy, quoted
from ..model.table import NUMBERS, Annotation, Value
from ..notes.legend import MISSING_SIGNS
from ..notes.marks import strip_marks, with_raised
from .number_formats import missing_marks
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn

_MOST_LISTED = 8
_REMARK = pattern(r"[^\W\d]{2,} [^\W\d]{2,} ")


def _refusal(raw: RawColumn, faults: dict[int, str], row: int) -> AmbiguousColumnError:
    remedy = Remedy(("types",), "to read the other cells")
    return AmbiguousColumnError(faults[row], remedy, cell=raw.body.rich[row], row=row, code="not-a-number")


def require_majority(raw: RawColumn, faults: dict[int, str], context: Context) -> None:
    """An undeclared column has a type if two thirds of its filled cells do, and a stub only if all do."""
    missing = context.legend.missing_signs
    filled = len(raw.body.rich) - sum(map(missing.__contains__, raw.body.rich))
    if faults and (raw.stub or 3 * len(faults) > filled):
        raise _refusal(raw, faults, min(faults))


def settle_strays(raw: RawColumn, parsed: ParsedColumn, context: Context) -> None:
    """Make each fault a misfit of a declared column, or a null with a warning; or refuse the column."""
    faults = dict(sorted(parsed.faults.items()))
    if faults and not raw.declaration:
        require_majority(raw, faults, context)
        typos = [row for row in faults if _may_be_code(raw.body.rich[row])]
        if typos and not parsed.tolerates_typos:
            raise _refusal(raw, faults, typos[0])
    for row in parsed.faults:
        parsed.body.values[row] = None
        parsed.body.annotations[row] = Annotation(printed(raw.body.rich[row]))
    if raw.declaration:
        reject(raw, parsed, faults)
    elif faults:
        marks = {row: strip_marks(raw.body.rich[row], context.legend.defined)[1] for row in faults}
        parsed.body.annotations |= context.annotate(raw.body, marks)
        parsed.diagnostics.append(_warning(raw, parsed, faults))


def _may_be_code(rich: str) -> bool:
    """Whether a cell has digits and is no remark, such as `not held in 2020`."""
    text = printed(rich.partition(RAISE)[0])
    return any(map(str.isdigit, text)) and not _REMARK.match(text)


def reject(raw: RawColumn, parsed: ParsedColumn, faults: dict[int, str]) -> None:
    """Make misfits of these rows."""
    for row, cause in faults.items():
        parsed.body.values[row] = None
        parsed.body.annotations[row] = Annotation(printed(raw.body.rich[row]), misfit=True)
        parsed.diagnostics.append(Diagnostic("misfit", cause, raw.body.rich[row], row))


def _warning(raw: RawColumn, parsed: ParsedColumn, faults: dict[int, str]) -> Diagnostic:
    texts = list(dict.fromkeys(raw.body.rich[row] for row in faults))
    listed = ", ".join(map(quoted, texts[:_MOST_LISTED]))
    more = f" and {len(texts) - _MOST_LISTED:,} more" if len(texts) > _MOST_LISTED else ""
    noun = "number" if parsed.type in NUMBERS else parsed.type
    cause = f"is null where a cell is not a {noun}: {listed}{more}"
    return Diagnostic(
        "stray-cells", cause, row=min(faults), remedy=Remedy(("missing",), "for a word that means no value")
    )


def stands_for_value(value: Value, annotation: Annotation) -> bool:
    """Whether a cell holds a word or a range in place of its column's type of value."""
    is_empty = value is None and not annotation.misfit
    return is_empty and missing_marks(with_raised(annotation.text), frozenset(annotation.marks), MISSING_SIGNS) is None
