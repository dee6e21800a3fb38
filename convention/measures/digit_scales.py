"""A scale in digits, such as `'000`, `10⁶` or `1,000 persons`, told from a figure such as `1000 mg`."""

from collections.abc import Iterable

from ...page.rich import SUPERSCRIPT_DIGITS
from ...spec.vocabulary import word_set, words
from ...support.patterns import pattern
from ...support.phrases import Found, lowered, phrases
from .periods import ends_in_figure
from .units import factors, is_currency

_SCALE = pattern(
    r"(?<![\d.,/])(?:[x×÷] ?|(?<![^\W\d]))"
    r"(?:['’]? ?(?P<one>1)?(?P<zeros>0{0,2}(?:[,.' ]?000)+|(?<=1)00(?=s))(?:['’]?(?P<plural>s))?(?![\d.,]?\d|[a-z])"
    rf"|(?:10\^|10?[eE]\+?(?=0?[369](?![\w.])))(?P<power>-?\d\d?)|10(?P<raised>⁻?[{SUPERSCRIPT_DIGITS}]{{1,2}}))"
)
# Figures `×100` may have been multiplied already, and the `00s` are a decade too.
_MAYBE_HUNDRED = pattern(r"(?:×|^x) ?100$|^['’]?00s$")
ROUND_FIGURE = r"10{0,2}(?:[,.' ]?000)+(?![.,]?\d)"
_ROUND_FIGURE = pattern(ROUND_FIGURE)
_FIGURE_AND_WORD = pattern(rf"(?<![\w.,])(\d++(?:[,.' ]\d++)*+[{SUPERSCRIPT_DIGITS}]*+) ?([^\W\d]*+)")
_FROM_SUPERSCRIPT = str.maketrans(SUPERSCRIPT_DIGITS + "⁻", "0123456789-")


def scales_in_digits(text: str) -> list[Found[tuple[int, bool]]]:
    """In the form of scale words. One that is unclear, such as `10⁻³`, has the scale 0."""
    hundred = _MAYBE_HUNDRED.search(text) if text.endswith(("100", "00s")) else None
    if hundred and not ends_in_figure(text[: hundred.start()]):
        return [Found(*hundred.span(), (0, True))]
    found = []
    for match in _SCALE.finditer(text) if "000" in text or "1" in text else ():
        before, after = text[: match.start()].rstrip(), text[match.end() :].strip()
        runs_on = before[-1:].isdigit() and match[0].lstrip()[0].isdigit()
        is_code = "e" in match[0].lower() and match[0][0] == "1" and before and not is_introduced(before)  # clone 1E3
        if runs_on or is_code or before[-1:] == "/" or ends_in_per(before) or ends_in_figure(before):
            continue
        if not match["zeros"]:
            power = int(match["power"] or match["raised"].translate(_FROM_SUPERSCRIPT))
            found.append(Found(*match.span(), (10**power if 0 < power < 30 else 0, True)))
            continue
        zeros = match["zeros"].count("0")
        if zeros == 2:
            is_scale = False  # a cricketer's 100s
        elif match[0].lstrip()[0] == "1" and not match["plural"]:
            is_scale = not before and (is_counted_in_thousands(after) if after else zeros % 3 == 0)
        else:
            is_scale = zeros % 3 == 0 or bool(match["one"] or match["plural"])
        if is_scale or is_introduced(before.rstrip("$€£ ")):
            found.append(Found(*match.span(), (10**zeros, True)))
    return found


def without_last_currency(text: str) -> str:
    last = text.rpartition(" ")[2].rpartition("/")[2]
    return text.removesuffix(last).rstrip() if is_currency(last) else text


def ends_in_per(text: str) -> bool:
    """Whether a scale after this text is that of a rate: `per million`, `per $000`."""
    lead = without_last_currency(text)
    return any(each.end == len(lead) for each in phrases("scales.per").find(lead))


def is_introduced(before: str) -> bool:
    last = lowered(before).rstrip(" :：").rpartition(" ")[2]
    return last in word_set("scales.introducers") or last.endswith(words("scales.unit_labels"))


def is_counted_in_thousands(name: str) -> bool:
    """Statistics count persons and tonnes so, but not milligrams or revolutions."""
    things = phrases("scales.counted", "quantities.count").find(name)
    return bool(things) and things[0].start == 0 and name.count(" ") < 2


def may_count_in_thousands(text: str) -> bool:
    """`1,000 ewes` may be a scale, as `1,000 trials` is not. `1,500 m` and `1000 mg` are plain figures."""
    figure = _ROUND_FIGURE.match(text)
    name = text[figure.end() :].strip() if figure else ""
    if parts := factors(name):
        return parts[0][0].isupper() and parts[0][1] != "m"
    return name.replace(" ", "", 1).isalpha() and len(name) > 2


def is_one_of_series(text: str, others: Iterable[str]) -> bool:
    """Whether the round figure in a header or label is only one among others: `1000 kg` beside `25 kg`."""
    if not ("000" in text or "10" in text) or not (own := _FIGURE_AND_WORD.search(text)) or own[1][0] != "1":
        return False
    if not own[2]:
        sign = text[: own.start()]
        alike = (other.removeprefix(sign) for other in others if other != text and other.startswith(sign))
        return len(sign) < 2 and own.end() == len(text) and any(map(_FIGURE_AND_WORD.fullmatch, alike))
    alike = (figure for other in others for figure, word in _FIGURE_AND_WORD.findall(other) if word == own[2])
    return not all(figure == own[1] or scales_in_digits(f"×{figure}") for figure in alike)
