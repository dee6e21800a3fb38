"""Cutting a value's text down to what its concept's pattern and type ask for. The datatypes then read it."""

import re

from ...convention.columns import read_columns
from ...convention.datatypes.draft import Context, Draft, quoted, shape_of
from ...convention.datatypes.layouts import layout_of
from ...convention.declarations import Declaration
from ...convention.measures import read_measure, stated_measure
from ...convention.notes import MISSING_SIGNS
from ...convention.units import factors, is_currency
from ...page.patterns import pattern
from ...page.text import printed
from .model import Concept

_NUMBER = pattern(r"(?<![\w.,])(?<![^\W\d]-)(?:(?<![\w)] )[-−])?\d++(?:[.,']\d++| \d{3}(?!\d))*+")
_UNIT_WORD = pattern(r"[ -]?([^\s\d,;()\[\]–—+-][^\s,;()\[\]–—+]{0,15})")
_SIGN_BEFORE = pattern(r"([^\s\d(]{1,4}) ?$")
_ASIDE = pattern(r"\([^()]*+\)|\[[^\[\]]*+\]")
# A number joined to another is part of a range, a product or a fraction: 2–3 GHz, 2 × 4 GB.
_JOINED_BEFORE = pattern(r"\d ?(?:[-–—~x×х*/+:]|\.\.\.?|to|до|or|или) ?\W?$")
_JOINED_AFTER = pattern(r" ?(?:[-–—~x×х*/+:]|\.\.\.?|to|до|or|или) ?\W?\d| ?[x×х](?!\w)|[½¼¾]")
_QUALIFIER = pattern(
    r"(?i)(?:(?P<le>\b(?:up to|max\.?|at most|до|не более|bis(?: zu)?)|≤)|(?P<ge>\b(?:from|at least|от|не менее|ab)|≥)"
    r"|(?P<lt>\b(?:under|less than|менее)|<)|(?P<gt>\b(?:over|more than|более|свыше)|>)"
    r"|(?P<about>\b(?:about|around|approx\w*+\.?|около|примерно|ca\.)|[~≈])) ?$"
)
_QUALIFIER_SIGNS = {"le": "≤", "ge": "≥", "lt": "<", "gt": ">", "about": "~"}
_TOKEN = pattern(r"[^\s()\[\];|]++")
_MOST_DATE_WORDS = 7


class Narrowed:
    """The text to read. `fault` says why there is none; `doubt` is worth a warning; `unit` was left behind."""

    def __init__(self, text: str, fault: str = "", doubt: str = "", unit: str | None = None) -> None:
        self.text, self.fault, self.doubt, self.unit = text, fault, doubt, unit


class _Amount:
    """A number in a text, with the qualifier before it and the unit or scale on either side."""

    def __init__(self, text: str, number: re.Match[str]) -> None:
        self.number = number[0]
        before, after = text[: number.start()], text[number.end() :]
        sign = _SIGN_BEFORE.search(before[-6:])
        self.currency = sign[1] if sign and is_currency(sign[1]) else ""
        self.unit, length = _unit_at(after)
        self.is_joined = bool(
            _JOINED_BEFORE.search(before[-10:])
            or _JOINED_AFTER.match(after)
            or (length and after[length:][:2] in (" x", " ×"))
        )
        self.is_code = not length and after[:1].isalpha() and after[0].isascii()
        qualifier = _QUALIFIER.search(before[-30:].rstrip().removesuffix(self.currency))
        self.qualifier = _QUALIFIER_SIGNS[qualifier.lastgroup or ""] if qualifier else "≥" * after.startswith("+")

    def __str__(self) -> str:
        return f"{self.qualifier}{self.currency}{self.number} {self.unit}".strip()


def _unit_at(text: str) -> tuple[str, int]:
    """The unit or scale that a text starts with, and where it ends."""
    first = _UNIT_WORD.match(text)
    second = first and _UNIT_WORD.match(text, first.end())
    for match in filter(None, (second, first)):
        whole = text[: match.end()].lstrip(" -")
        for word in (whole, whole.rstrip("."), whole.partition("/")[0] if whole.endswith("/") else ""):
            if word and (read_measure(word) or (match is first and factors(word))) and not word.endswith(" in"):
                return word, match.end()
    return "", 0


class Narrower:
    def __init__(self, context: Context) -> None:
        self._context = context

    def narrow(self, rich: str, concept: Concept, label: str, unit: str = "") -> Narrowed:
        """`unit` is one that is printed apart from the value; failing that, the `label` may state one."""
        declared = concept.declaration
        if declared.type != "string" and rich in MISSING_SIGNS:
            return Narrowed(rich)
        if concept.pattern:
            text = printed(rich)
            match = concept.pattern.search(text)
            group = match and next((n for n, part in enumerate(match.groups(), 1) if part is not None), 0)
            if not match or not (rich := match[group or 0].strip()):
                return Narrowed("", "does not match its pattern")
            # A pattern that takes only the figures must not lose their unit.
            later = (
                _Amount(text, number) for number in _NUMBER.finditer(text) if number.end() > match.start(group or 0)
            )
            for amount in later:
                unit = amount.unit or amount.currency or unit
                if amount.unit or not amount.is_joined:
                    break
        if declared.type == "string":
            return Narrowed(rich)
        if declared.type in ("integer", "float"):
            return self._number(rich, declared, unit or _stated_unit(label))
        return self._moment(printed(rich), declared)

    def fault(self, text: str, declared: Declaration) -> str:
        """Why the datatype would refuse a text; empty if it would not."""
        doubts = read_columns([Draft(["value"], [text], declaration=declared)], self._context)[1]
        reasons = (doubt.message.removeprefix(quoted(text)).rpartition(" (")[0] for doubt in doubts if doubt.is_misfit)
        return next(reasons, "").strip()

    def _number(self, rich: str, declared: Declaration, stated: str) -> Narrowed:
        text = printed(rich)
        whole_fault = self.fault(rich, declared)
        amounts = _amounts(text)
        if not whole_fault and (not amounts or any(amount.unit or amount.currency for amount in amounts)):
            return Narrowed(rich)
        if not whole_fault:
            return self._bare(rich, declared, stated)
        for part in (_amounts(_ASIDE.sub(" ", text)), amounts):
            fitting = [a for a in part if (a.unit or a.currency) and not self.fault(str(a), declared)]
            if not declared.unit:
                fitting = [amount for amount in part if not amount.is_code]
            if len({str(amount) for amount in fitting}) > 1 or any(amount.is_joined for amount in fitting):
                return Narrowed("", "holds several numbers, so it needs a pattern")
            if fitting:
                return self._chosen(fitting[0], declared)
        lone = _amounts(_ASIDE.sub(" ", text))
        if stated and len(lone) == 1 and not (lone[0].unit or lone[0].currency or lone[0].is_joined or lone[0].is_code):
            return self._bare(str(lone[0]), declared, stated)
        return Narrowed("", whole_fault)

    def _chosen(self, amount: _Amount, declared: Declaration) -> Narrowed:
        unit, scale = read_measure(amount.unit) or (amount.unit, None)
        unit = amount.currency or unit
        if declared.unit or not unit:
            return Narrowed(str(amount), self.fault(str(amount), declared))
        text = amount.qualifier + amount.number
        if scale:
            return Narrowed("", f"has a scale and a unit, so its type must be a unit such as {unit}")
        doubt = f'is in {unit}, which {declared.name} does not keep; set type = "{unit}"'
        return Narrowed(text, self.fault(text, declared), doubt, unit)

    def _bare(self, text: str, declared: Declaration, stated: str) -> Narrowed:
        if not stated:
            return Narrowed(text, doubt=f"has no unit, and is taken to be in {declared.unit}" if declared.unit else "")
        amounts = _amounts(f"{printed(text)} {stated}")
        if declared.unit or len(amounts) != 1:
            return Narrowed(f"{text} {stated}", self.fault(f"{text} {stated}", declared))
        return self._chosen(amounts[0], declared)

    def _moment(self, text: str, declared: Declaration) -> Narrowed:
        tokens = list(_TOKEN.finditer(text))
        found: list[str] = []
        start = 0
        while start < len(tokens):
            ends = range(min(start + _MOST_DATE_WORDS, len(tokens)), start, -1)
            for end in ends:
                part = text[tokens[start].start() : tokens[end - 1].end()].rstrip(",.")
                layout = layout_of(shape_of(part), lambda: self._context.language, declared=True)
                is_tight = part[:1].isdigit() or end - start <= 3
                if layout and layout.type == declared.type and is_tight and not _has_leading_word(part, self._context):
                    found.append(part)
                    start = end - 1
                    break
            start += 1
        if len(set(found)) > 1:
            return Narrowed("", f"holds several {declared.type}s, so it needs a pattern")
        text = found[0] if found else text
        return Narrowed(text, self.fault(text, declared))


def _has_leading_word(part: str, context: Context) -> bool:
    """Whether the text is as much a date without its first word, as `on 3 May 2020` is."""
    first, _, rest = part.partition(" ")
    return first.isalpha() and layout_of(shape_of(rest), lambda: context.language, declared=True) is not None


def _amounts(text: str) -> list[_Amount]:
    return [_Amount(text, number) for number in _NUMBER.finditer(text)]


def _stated_unit(label: str) -> str:
    """The unit and scale of `Weight, kg` or `Sales (million USD)`, as they would follow a number."""
    unit, scale = stated_measure(label) or (None, None)
    if unit == label or not (unit or scale):
        return ""
    word = {10**3: "thousand", 10**4: "万", 10**6: "million", 10**8: "億", 10**9: "billion", 10**12: "trillion"}
    return f"{word[scale] if scale else ''} {unit or ''}".strip()
