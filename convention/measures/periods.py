"""The period in a header such as `FY25 $m`, whose digits are no figure for the scale after them."""

from ...spec.vocabulary import alternatives, meanings, words
from ...support.patterns import pattern

YEAR = r"(?:19|20)\d\d"
_PERIOD_AT_END = pattern(
    lambda: (
        rf"(?i)(?:^|[ (])(?:{YEAR}(?:[-–/]\d\d(?:\d\d)?){{0,2}}|(?:\d\d?[./-]){{1,2}}{YEAR}|(?:\d\d?[./]){{2}}\d\d"
        rf"|[1-9]?(?:{'|'.join(words('dates.periods'))})(?:[1-4]?[ '’/-]?(?:19|20)?\d\d(?:/\d\d)?|[1-4])"
        rf"|(?:\d\d?[ -])?(?:{alternatives(meanings('dates.months'))})\.?[ '’-]\d\d)$"
    )
)


def ends_in_figure(text: str) -> bool:
    """In the header `5 mg/day` the unit is the figure's, but in `2024 £m` it is the column's."""
    text = text.rstrip()
    return text[-1:].isdigit() and not _PERIOD_AT_END.search(text[-24:])
